from typing import Annotated

import typer

from padelscout.options import FormatOption, WorkspaceOption


def runs(
    feed: Annotated[str | None, typer.Argument(metavar="[FEED]", help="Else every feed.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many of the latest.")] = 30,
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
) -> None:
    """List the feeds' runs, and how each ended."""
    from ingest.run_log import list_runs
    from ingest.runs import feed_named
    from padelscout.terminal import say, show_rows
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    header, rows = list_runs(workspace, feed, limit)
    if feed and not rows:
        feed_named(workspace.settings(), feed)
    if rows or output_format != "table":
        show_rows(header, rows, output_format)
    else:
        say("There are no runs yet. `padelscout ingest` makes one for each feed.")


def void(
    run_id: Annotated[
        int, typer.Argument(metavar="RUN", min=1, max=2**31 - 1, help="From `padelscout runs`.")
    ],
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Kept in the record.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Put a void run back in force.")] = False,
    folder: WorkspaceOption = None,
) -> None:
    """Leave a run that landed out of the catalogue and the price history."""
    from ingest.run_log import set_void
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    say(set_void(Workspace.find(folder), run_id, is_void=not undo, reason=reason))
