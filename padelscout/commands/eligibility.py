from pathlib import Path
from typing import Annotated, Literal

import typer

from padelscout.options import AtOption, FormatOption, WorkspaceOption

app = typer.Typer(help="See and steer which rackets are worth researching.", no_args_is_help=True)

RacketsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[RACKET]...", help="Ids, or whole titles in quotes.")
]


@app.command()
def rank(
    limit: Annotated[int, typer.Option(min=0, help="How many to show; 0 shows all.")] = 20,
    decision: Annotated[
        Literal["research", "deferred", "refused"] | None, typer.Option(help="Show only these.")
    ] = None,
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
) -> None:
    """Show the ranking, each part of each score, and the reason for each decision."""
    from collections import Counter

    from padelscout.terminal import say, show_rows, warn
    from research._failures import last_failures
    from warehouse.builds import require_build
    from warehouse.connections import rows
    from warehouse.workspace import Workspace

    with Workspace.find(folder).read() as connection:
        require_build(connection)
        failures = last_failures(connection)
        scores = rows(connection, "from eligibility.scores order by rank")
        header = [column[0] for column in connection.description]
    shown = [row for row in scores if decision in (None, row["decision"])][: limit or None]
    if output_format != "table":
        show_rows(header, [list(row.values()) for row in shown], output_format)
        return
    parts = [name for name in header if name.endswith("_points")]
    columns = ["rank", "racket_title", "score", *parts, "decision", "reason"]
    names = [name.removesuffix("_points").removesuffix("_title") for name in columns]
    show_rows(names, [[row[name] for name in columns] for row in shown])
    for row in shown:
        if failure := failures.get(row["racket_id"]):
            warn(f"{row['racket_title']}: {failure}")
    counts = Counter(row["decision"] for row in scores)
    say(
        f"\nShowing {len(shown)} of {len(scores)} rackets: {counts['research']} to research, "
        f"{counts['deferred']} deferred, {counts['refused']} refused."
    )


@app.command()
def demand(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    at: AtOption = None,
    folder: WorkspaceOption = None,
) -> None:
    """Load page views from a Search Console, Plausible or GA4 export."""
    from ingest.demand import load_demand
    from padelscout._topics_report import load_any_queries
    from padelscout.terminal import say
    from warehouse import clock
    from warehouse.builds import last_build
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    dated_at = clock.parse_time(at) if at else None
    loaded = load_demand(workspace, file, at=dated_at)
    figures = f"{loaded.views:,} views of {loaded.page_count:,} pages"
    verb = "Loaded" if loaded.is_new else "Nothing changed. Loaded before:"
    say(f"{verb} {figures}, dated {loaded.dated_at:%Y-%m-%d}.")
    if loaded.left_out:
        say(f"Left out of {file.name}: {loaded.left_out}.")
    load_any_queries(workspace, file, at=dated_at)
    if not loaded.is_latest:
        say("A later file is loaded too, and that one counts.")
        return
    with workspace.read() as connection:
        if last_build(connection).state in ("passed", "partial"):
            [(rackets, views)] = connection.execute(
                "select count(*), coalesce(sum(views), 0) from eligibility.demand where views > 0"
            ).fetchall()
            say(f"{views:,} of the views are of {rackets:,} rackets' pages.")


@app.command()
def priority(
    level: Annotated[Literal["high", "normal", "low"], typer.Argument(metavar="high|normal|low")],
    rackets: RacketsArgument = None,
    brand: Annotated[list[str] | None, typer.Option(help="A whole brand; may be repeated.")] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Set the priority of rackets or brands. A racket's own beats its brand's."""
    from desk.evidence.choices import set_priority
    from padelscout.answering import answer

    answer(folder, set_priority, level, rackets=rackets or [], brands=brand or [])


@app.command()
def cohort(
    rackets: RacketsArgument = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take them out instead.")] = False,
    folder: WorkspaceOption = None,
) -> None:
    """Pick rackets to be researched first, whatever their score."""
    from desk.evidence.choices import pick_cohort
    from padelscout.answering import answer

    answer(folder, pick_cohort, rackets or [], is_picked=not remove)


@app.command()
def weights(
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
) -> None:
    """Show the weights and the threshold, or change some."""
    from desk.evidence.choices import set_weights
    from padelscout.answering import answer
    from padelscout.terminal import show_rows
    from warehouse.builds import require_build
    from warehouse.queries import select
    from warehouse.workspace import Workspace

    if changes:
        answer(folder, set_weights, dict(change.partition("=")[::2] for change in changes))
        return
    with Workspace.find(folder).read() as connection:
        require_build(connection)
        query = "select name, value, default_value, meaning from eligibility.weights order by name"
        show_rows(*select(connection, query), output_format)
