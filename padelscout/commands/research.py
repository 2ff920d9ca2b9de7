from typing import Annotated

import typer

from padelscout._logged import logged
from padelscout.options import WorkspaceOption


@logged("research", unless=("dry_run", "run_id"))
def research(
    rackets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RACKET]...", help="An id, or a name in quotes. Else the queue."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the queue and its worst-case cost.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=1, metavar="N", help="Take at most N rackets.")
    ] = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Take the rackets whose last run failed, now.")
    ] = False,
    run_id: Annotated[
        int | None,
        typer.Option("--replay", metavar="RUN", help="Replay a run from the record, offline."),
    ] = None,
    folder: WorkspaceOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Try each role's model, and search, with a small call.")
    ] = False,
) -> None:
    """Research the rackets that are worth it. Nothing is published until you promote it."""
    from desk.evidence.naming import named_racket
    from padelscout import research_report as report
    from research.evidence import require_unambiguous
    from research.replay import replay
    from research.worker import work
    from warehouse.builds import require_passed_build
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    if check and (rackets or dry_run or limit or retry or run_id is not None):
        raise PadelScoutError("--check tries the settings on no racket, and takes nothing else.")
    if run_id is not None and (rackets or dry_run or limit or retry):
        raise PadelScoutError("--replay takes a run's number, and nothing else.")
    if retry and rackets:
        raise PadelScoutError("Give --retry or name rackets, not both. A named one runs at once.")
    workspace = Workspace.find(folder)
    if check:
        raise typer.Exit(0 if report._show_check(workspace) else 1)
    if run_id is not None:
        report.show_replay(replay(workspace, run_id))
        return
    with workspace.read() as connection:
        require_passed_build(connection)
        named = [named_racket(connection, text) for text in rackets or []]
    for racket in named:
        require_unambiguous(racket)
    racket_ids = [racket["racket_id"] for racket in named]
    if dry_run:
        report.show_dry_run(workspace, racket_ids, retry=retry, limit=limit)
        return
    shift = work(
        workspace,
        racket_ids,
        retry=retry,
        limit=limit,
        on_start=report.show_start,
        on_finish=report.show_finish,
    )
    report.show_shift(workspace, shift)
    if any(one.ending.outcome == "failed" for one in shift.finished):
        raise typer.Exit(1)
