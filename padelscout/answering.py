"""Record one of the operator's answers from the command line."""

from collections.abc import Callable
from pathlib import Path

from padelscout.terminal import say
from warehouse.builds import require_build
from warehouse.workspace import Workspace


def answer(
    folder: Path | None, record: Callable[..., tuple[int, str]], *given: object, **named: object
) -> None:
    with Workspace.find(folder).write() as connection:
        require_build(connection)
        _, summary = record(connection, *given, **named, source="command")
    say(f"{summary}. It counts from now on; the desk's history can undo it.")
