"""What `padelscout research topics` does and prints."""

import json
from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from zipfile import is_zipfile

from ingest._page_views.queries import find_queries
from ingest._queries import LoadedQueries, load_queries, read_queries
from padelscout._topics_text import brief_lines
from padelscout.terminal import _text, _to_json, progress, say, show_rows, warn
from research._topics.brief import read_brief, read_opportunities
from research._topics.looking import Outing, look
from research._topics.plan import means, plan, worst_cost_of
from research.fetcher import Fetcher
from research.planning import total
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

BRIEF_FILE = "topics-brief.txt"


def load(workspace: Workspace, file: Path, *, at: datetime | None, is_aside: bool) -> None:
    report = read_queries(file)
    with workspace.write() as connection:
        loaded = load_queries(connection, report, file.name, at=at)
    (warn if is_aside else say)(_in_words(loaded))


def load_any_queries(workspace: Workspace, file: Path, *, at: datetime | None) -> None:
    """Those that came in one zip or workbook with a report of pages. They cannot fail that."""
    try:
        if is_zipfile(file) and (report := find_queries(file)) and report.figures:
            with workspace.write() as connection:
                loaded = load_queries(connection, report, file.name, at=at)
            say(f"{_in_words(loaded)} `padelscout research topics` reads them.")
    except PadelScoutError as error:
        warn(f"No queries were loaded. {error}")


def write_brief(
    workspace: Workspace,
    *,
    limit: int | None = None,
    as_json: bool = False,
    fetcher: Fetcher | None = None,
) -> Outing:
    settings = workspace.settings()
    with workspace.lock("topics"):
        with workspace.read() as connection:
            opportunities = read_opportunities(connection)
            tasks = plan(connection, settings, opportunities, limit)
        with progress("Reading result pages") if tasks else nullcontext():
            outing = look(workspace, tasks, fetcher)
        with workspace.read() as connection:
            brief = read_brief(connection, settings, opportunities)
        if outing.stopped_because:
            stop = {"subject": "The other intents' results", "reason": outing.stopped_because}
            brief = replace(brief, missing=[*brief.missing, stop])
        lines = list(brief_lines(brief, settings.currency))
        file = workspace.root / BRIEF_FILE
        file.write_text("".join(f"{_text(line).plain}\n" for line, _ in lines), encoding="utf-8")
    if as_json:
        print(json.dumps(asdict(brief), default=_to_json, ensure_ascii=False, indent=1))
        return outing
    for line, style in lines:
        say(line, style=style)
    if calls := outing.spent.calls:
        cost = "an unknown sum" if outing.spent.cost is None else f"{outing.spent.cost:.4f}"
        say(f"\nCalls to the search and the model: {calls}, for {cost}.")
    say(f"\nThe brief is in {file}. Choose a guide at `padelscout desk`.")
    return outing


def show_dry_run(
    workspace: Workspace, file: Path | None, *, at: datetime | None, limit: int | None
) -> None:
    settings, report = workspace.settings(), read_queries(file) if file else None
    with workspace.write() if report else workspace.read() as connection:
        if file and report:
            load_queries(connection, report, file.name, at=at)
        tasks = plan(connection, settings, read_opportunities(connection), limit)
        if report:
            # The views read the record, so the queries had to be there for a moment.
            connection.rollback()
            connection.begin()
    costs = [worst_cost_of(task, settings) for task in tasks]
    if tasks:
        show_rows(
            ["query", "search", "cost at most"],
            [
                [task.query, "made before" if task.search_id else "new", _money(cost)]
                for task, cost in zip(tasks, costs, strict=True)
            ],
        )
        budget = settings.research.max_cost
        held = "" if budget is None else f" It stops before it could pass max_cost ({budget})."
        say(f"\nThe most that these can cost is {_money(total(costs))}.{held}")
    else:
        say("No result page is due to be read, so the brief would cost nothing.")
    for lack in dict.fromkeys(filter(None, asdict(means(settings)).values())):
        say(lack)
    say("Nothing was stored, and no call was made.")


def _money(cost: Decimal | None) -> str:
    return "unknown" if cost is None else f"{cost:.4f}"


def _in_words(loaded: LoadedQueries) -> str:
    verb = "Loaded" if loaded.is_new else "Nothing changed. Loaded before:"
    queries = f"{loaded.query_count:,} {'query' if loaded.query_count == 1 else 'queries'}"
    return (
        f"{verb} {queries} with {loaded.impressions:,} impressions, "
        f"dated {loaded.dated_at:%Y-%m-%d}."
        + " The period that the file compares with is left out." * loaded.is_compared
        + " A later file of queries is loaded too, and that one counts." * (not loaded.is_latest)
    )
