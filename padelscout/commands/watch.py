from pathlib import Path
from typing import Annotated

import typer

from padelscout._logged import logged
from padelscout.options import AtOption, WorkspaceOption


@logged("watch", unless=("show", "check", "run_id"))
def watch(
    at: AtOption = None,
    show: Annotated[
        bool, typer.Option("--show", help="Print a run's digest again, and read nothing.")
    ] = False,
    check: Annotated[
        Path | None,
        typer.Option(
            "--check",
            metavar="FILE",
            help="Lay URLs that you found by hand beside a run, and read nothing.",
        ),
    ] = None,
    run_id: Annotated[
        int | None,
        typer.Option("--run", metavar="N", help="The run to show or check. Else the latest."),
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Report what changed in the market. Exits non-zero if an input or the model failed."""
    from padelscout import watch_report as report
    from padelscout.terminal import progress, say
    from research.fetcher import Fetcher
    from research.watch.digest import finished_runs, read_digest
    from research.watch.hand_check import hand_check
    from research.watch.morning import require_rules, run_watch
    from warehouse import clock
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    if show or check or run_id is not None:
        if at:
            raise PadelScoutError("--at is for a new run. Name a past one with --run.")
        urls = report.read_urls(check) if check else []
        with workspace.read() as connection:
            require_rules(connection)
            digest = read_digest(connection, run_id)
            if check:
                report.show_hand_check(digest, hand_check(connection, digest, urls))
            else:
                report.show_digest(digest)
        return

    settings, moment = workspace.settings(), clock.parse_time(at) if at else None
    with progress("Reading the publishers and the catalogue"):
        run_id = run_watch(workspace, Fetcher(), at=moment)
    with workspace.read() as connection:
        digest = read_digest(connection, run_id)
        earlier = [run["run_id"] for run in finished_runs(connection) if run["run_id"] < run_id]
        previous = read_digest(connection, earlier[0]) if earlier else None
    report.show_digest(digest)
    if not settings.watch.inputs:
        say("No publisher is watched. Add a [watch.inputs.NAME] section to padelscout.toml.")
    report.send_digest(settings, digest, previous)
    if digest.run["has_judge_failed"] or digest.failed_parts:
        raise typer.Exit(1)
