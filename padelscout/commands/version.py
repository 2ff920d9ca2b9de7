from typing import Annotated

import typer


def _show(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        from warehouse.migrations import MIGRATIONS

        print(f"padelscout {version('padelscout')}, workspace format {len(MIGRATIONS)}")
        raise typer.Exit


def version_option(
    _: Annotated[
        bool, typer.Option("--version", callback=_show, is_eager=True, help="Show the release.")
    ] = False,
) -> None:
    """Typer takes the program's own options from a function such as this."""
