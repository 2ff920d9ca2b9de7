from pathlib import Path
from typing import Annotated

import typer

from padelscout.options import AtOption, WorkspaceOption


def ingest(
    feeds: Annotated[
        list[str] | None, typer.Argument(metavar="[FEED]...", help="Else every feed.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--file",
            metavar="PATH",
            help="Land this file as FEED, or a folder of files named YYYY-MM-DD.* in date order.",
        ),
    ] = None,
    at: AtOption = None,
    accept: Annotated[
        bool,
        typer.Option(
            "--accept",
            help="Take a change from the last good run as the new normal. The minimum still holds.",
        ),
    ] = False,
    folder: WorkspaceOption = None,
    trust_clock: Annotated[
        bool,
        typer.Option(
            "--trust-clock",
            help="The clock is right now, and was once ahead: void the runs that it dated ahead.",
        ),
    ] = False,
) -> None:
    """Land feeds in the record. Exits non-zero if a run failed."""
    from ingest.run_log import _void_runs_dated_ahead
    from ingest.runs import Run, dated_files, ingest_feeds, ingest_files
    from padelscout.terminal import say, warn
    from warehouse import clock
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    def report(run: Run) -> None:
        day = f"{run.looked_at:%Y-%m-%d} " if file and file.is_dir() else ""
        (warn if run.status == "failed" else say)(day + run.summary)

    looked_at = clock.parse_time(at) if at else None
    workspace = Workspace.find(folder)
    if trust_clock and (voided := _void_runs_dated_ahead(workspace)):
        say(f"Voided the runs that were dated ahead: {', '.join(map(str, voided))}.")
    if file is None:
        runs = ingest_feeds(
            workspace,
            feeds or (),
            at=looked_at,
            accept=accept,
            trust_clock=trust_clock,
            report=report,
        )
    elif feeds and len(feeds) == 1:
        runs = ingest_files(
            workspace,
            feeds[0],
            file,
            at=looked_at,
            accept=accept,
            trust_clock=trust_clock,
            report=report,
        )
        others = set(file.glob("[!.]*")) - set(dated_files(file)) if file.is_dir() else ()
        if others:
            names = ", ".join(sorted(other.name for other in others)[:5])
            warn(f"Left out {len(others)} not named YYYY-MM-DD.*: {names}")
    else:
        raise PadelScoutError("--file needs the one feed it belongs to: ingest FEED --file PATH.")
    for run in runs:
        if run.status != "failed" and run.looked_at > clock.now():
            warn(
                f"Run {run.run_id} is dated {run.looked_at:%Y-%m-%d %H:%M} UTC, and counts only "
                f"from then. If that is a mistake, run `padelscout void {run.run_id}`."
            )
    if not runs:
        say(f"There are no feeds yet. Add a [feeds.NAME] section to {workspace.settings_file}.")
    if any(run.status == "failed" for run in runs):
        raise typer.Exit(1)
