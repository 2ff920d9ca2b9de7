from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from padelscout._logged import logged
from padelscout.options import FormatOption, WorkspaceOption

app = typer.Typer(help="See and add evidence, and say who publishes it.", no_args_is_help=True)

_SUBMISSION_COLUMNS = ("racket", "claim_type", "attribute", "value", "url", "quote")


@app.command()
def show(
    racket: Annotated[str, typer.Argument(metavar="RACKET", help="Its id or its whole title.")],
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
) -> None:
    """Show every claim about a racket with its verdict, and what evidence is missing."""
    from desk.evidence.naming import named_racket
    from padelscout.terminal import say
    from research import verdicts
    from warehouse.builds import require_build
    from warehouse.workspace import Workspace

    with Workspace.find(folder).read() as connection:
        require_build(connection)
        found = named_racket(connection, racket)
        claims, coverage = verdicts.claims_and_coverage(connection, found["racket_id"])
    if output_format != "table":
        _show_claims(claims, output_format)
    elif not coverage:
        say(f"No evidence has been gathered for {found['racket_title']}.")
    else:
        _show_claims(claims, output_format)
        gaps = "; ".join(gap.replace("_", " ") for gap in coverage["gaps"]) or "none"
        maker, tester = (
            "present" if coverage[name] else "absent"
            for name in ("has_official_evidence", "has_testers_word")
        )
        say(f"\nFrom the maker: {maker}. From a tester: {tester}.")
        say(f"Gaps in the evidence for {found['racket_title']}: {gaps}.")


@app.command()
def submit(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
) -> None:
    """Fetch and judge the claims in a table: racket, claim_type, attribute, value, url, quote."""
    from desk.evidence import submissions
    from ingest.tables import read_rows
    from padelscout.terminal import progress
    from research.fetcher import Fetcher
    from warehouse.builds import require_build
    from warehouse.connections import rows
    from warehouse.errors import PadelScoutError
    from warehouse.spreadsheet import unescape
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    wanted = [
        submissions.Submission(
            **{name: unescape(cell or "") for name, cell in row.items()}, place=f"Row {number}"
        )
        for number, row in read_rows(
            file, columns=_SUBMISSION_COLUMNS, required=_SUBMISSION_COLUMNS
        )
    ]
    if not wanted:
        raise PadelScoutError(f"{file} has a header and no claims. Add a row for each claim.")
    with workspace.read() as connection:
        require_build(connection)
    with progress("Fetching the pages"):
        receipt = submissions.submit(workspace, wanted, Fetcher(), source="file")
    with workspace.read() as connection:
        judged = rows(connection, "from gates.claims where claim_id in ?", [receipt.claim_ids])
    by_id = {claim["claim_id"]: claim for claim in judged}
    _show_claims([by_id[claim_id] for claim_id in receipt.claim_ids], output_format)


@app.command()
@logged("evidence gather")
def gather(
    limit: Annotated[
        int | None, typer.Option("--limit", min=1, metavar="N", help="Take at most N rackets.")
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Read the shops' and makers' pages that are already known. It needs no model and no key."""
    from padelscout._gather_report import run_gather
    from research.fetcher import Fetcher
    from warehouse.workspace import Workspace

    if not run_gather(Workspace.find(folder), Fetcher(), limit):
        raise typer.Exit(1)


@app.command()
def register(
    site: Annotated[str, typer.Argument(metavar="SITE", help="A host, perhaps with a path.")],
    role: Annotated[
        Literal["maker", "tester", "reviewer", "shop", "other"],
        typer.Argument(metavar="maker|tester|reviewer|shop|other"),
    ],
    name: Annotated[str, typer.Option(help="What a reader sees.", show_default=False)] = "",
    family: Annotated[
        str, typer.Option(help="Sites with one owner share a family.", show_default=False)
    ] = "",
    brand: Annotated[
        list[str] | None, typer.Option(help="A brand that a maker speaks for; may be repeated.")
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Put a publisher in the registry, or change its role. Stored evidence is judged again."""
    from desk.evidence.publishers import register_publisher
    from padelscout.answering import answer

    answer(folder, register_publisher, site, role, name=name, family=family, brands=brand or [])


def _show_claims(claims: list[dict[str, Any]], output_format: str) -> None:
    from padelscout.terminal import show_rows

    columns = ["attribute", "value", "publisher", "verdict", "band", "reason"]
    if output_format != "table":
        columns = ["claim_id", "racket_id", "claim_type", *columns, "rule", "url", "quote"]
    show_rows(columns, [[claim[name] for name in columns] for claim in claims], output_format)
