from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    accept_loss: Annotated[
        bool,
        typer.Option(
            "--accept-loss",
            help="Go on with a smaller record, or start afresh if it is missing or damaged.",
        ),
    ] = False,
) -> None:
    """Make a workspace. Whatever the folder already holds is kept."""
    from padelscout.terminal import say
    from warehouse import _accept_loss
    from warehouse.workspace import Workspace

    if accept_loss:
        for file in _accept_loss.accept_loss(Workspace(folder.resolve())):
            say(f"What could not be used is kept as {file}.")
    workspace = Workspace.create(folder)
    say(f"The workspace is ready: {workspace.root}")
    say(f"Add a feed to {workspace.settings_file.name}, then run `padelscout daily` there.")
