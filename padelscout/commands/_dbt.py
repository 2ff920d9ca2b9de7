from typing import Annotated

import typer

from padelscout.options import WorkspaceOption

PASS_THROUGH = {"ignore_unknown_options": True}

_SELECTING_COMMANDS = {"build", "compile", "list", "ls", "run", "seed", "test"}
_SELECTING_FLAGS = ("-s", "-m", "--select", "--model", "--inline")


def dbt(
    arguments: Annotated[list[str], typer.Argument(metavar="ARGUMENTS...")],
    folder: WorkspaceOption = None,
) -> None:
    """Run any dbt command. With no --select, it covers the workspace's own models."""
    from contextlib import nullcontext

    from warehouse._own_project import SELECT_ALL, run_with_package
    from warehouse.dbt import BUILD_PATIENCE_SECONDS, DbtError
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    has_selection = any(word.startswith(_SELECTING_FLAGS) for word in arguments)
    if _SELECTING_COMMANDS.intersection(arguments) and not has_selection:
        arguments = [*arguments, "--select", SELECT_ALL]
    # `docs serve` runs until it is stopped, and must not hold back the daily job.
    is_serving = arguments[:2] == ["docs", "serve"]
    try:
        with (
            nullcontext()
            if is_serving
            else workspace.lock("build", patience=BUILD_PATIENCE_SECONDS)
        ):
            run_with_package(workspace, arguments, verbose=True)
    except DbtError:
        # dbt has said why.
        raise typer.Exit(1) from None
