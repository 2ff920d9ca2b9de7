import typer

from padelscout.options import VerboseOption, WorkspaceOption


def daily(verbose: VerboseOption = False, folder: WorkspaceOption = None) -> None:
    """Land every feed, build, and publish. Exits non-zero if any part failed."""
    from padelscout.daily import run_daily
    from warehouse.workspace import Workspace

    if not run_daily(Workspace.locate(folder), verbose=verbose):
        raise typer.Exit(1)
