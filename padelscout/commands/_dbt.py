from collections.abc import Iterator
from typing import Annotated

import typer

from padelscout.options import WorkspaceOption

PASS_THROUGH = {"ignore_unknown_options": True}

_BUILDING_COMMANDS = {"build", "run", "seed"}
_SELECTING_COMMANDS = _BUILDING_COMMANDS | {"list", "ls", "test"}
_SELECTING_FLAGS = {"-s", "-m", "--select", "--model", "--models"}


def dbt(
    arguments: Annotated[list[str], typer.Argument(metavar="ARGUMENTS...")],
    folder: WorkspaceOption = None,
) -> None:
    """Run a dbt command on your own models, such as `run -s MODEL --full-refresh`."""
    from contextlib import ExitStack

    from warehouse._own_project import SELECT_ALL, run_with_package
    from warehouse.dbt import BUILD_PATIENCE_SECONDS, DbtError
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    command = next((word for word in arguments if word in _SELECTING_COMMANDS), None)
    if command and not any(word.partition("=")[0] in _SELECTING_FLAGS for word in arguments):
        arguments = [*arguments, "--select", SELECT_ALL]
    elif command in _BUILDING_COMMANDS:
        arguments = list(_selecting_only_own(arguments))
    with ExitStack() as stack:
        # `docs serve` runs until it is stopped, and must not hold back the daily job.
        if "serve" not in arguments:
            stack.enter_context(workspace.lock("build", patience=BUILD_PATIENCE_SECONDS))
        try:
            run_with_package(workspace, arguments, verbose=True)
        except DbtError:
            # dbt has said why.
            raise typer.Exit(1) from None


def _selecting_only_own(arguments: list[str]) -> Iterator[str]:
    """Building some of our models would leave a mixture, which `publish` refuses."""
    from warehouse._own_project import held_to_own

    is_selecting = False
    for word in arguments:
        if word.startswith("-"):
            flag, _, value = word.partition("=")
            is_selecting = flag in _SELECTING_FLAGS
            yield from [flag, *held_to_own(value)] if is_selecting else [word]
        else:
            yield from held_to_own(word) if is_selecting else [word]
