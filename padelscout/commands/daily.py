import typer

from padelscout._logged import logged
from padelscout.options import VerboseOption, WorkspaceOption


@logged("daily")
def daily(verbose: VerboseOption = False, folder: WorkspaceOption = None) -> None:
    """Land every feed, build, publish and upload. Exits non-zero if any part failed."""
    from padelscout.daily import run_daily
    from warehouse.workspace import Workspace

    if not run_daily(Workspace.locate(folder), verbose=verbose):
        raise typer.Exit(1)
