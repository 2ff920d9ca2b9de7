from pathlib import Path
from typing import Annotated

import typer


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a workspace. Whatever the folder already holds is kept."""
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    workspace = Workspace.create(folder)
    say(f"The workspace is ready: {workspace.root}")
    say(f"Add a feed to {workspace.settings_file.name}, then run `padelscout daily` there.")
