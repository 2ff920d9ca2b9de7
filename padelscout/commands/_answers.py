"""Print a query's answer, or save it to a file: what `sql` and `analysis` share."""

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from padelscout.terminal import say, show_rows
from warehouse._record.tally import TALLY_FILE
from warehouse.errors import PadelScoutError
from warehouse.queries import _write_parquet, select
from warehouse.wording import counted
from warehouse.workspace import Workspace

_FORMATS = ("parquet", "csv", "json")


def answer(workspace: Workspace, query: str, output_format: str, output: Path | None) -> int:
    """Returns the number of rows."""
    if output is None:
        return _print(workspace, query, output_format)
    file_format = _format_of(output, output_format)
    _require_free_place(workspace, output)
    with _whole_or_not_at_all(output) as draft:
        if file_format == "parquet":
            with workspace.read() as connection:
                count = _write_parquet(connection, query, draft)
        else:
            with draft.open("w", encoding="utf-8", newline="") as file, redirect_stdout(file):
                count = _print(workspace, query, file_format)
    say(f"Wrote {counted(count, 'row')} to {output}.")
    return count


def _print(workspace: Workspace, query: str, output_format: str) -> int:
    with workspace.read() as connection:
        header, rows = select(connection, query)
    show_rows(header, rows, output_format)
    return len(rows)


def _format_of(output: Path, output_format: str) -> str:
    extension = output.suffix.lower().removeprefix(".")
    if extension not in _FORMATS:
        raise PadelScoutError(f"--output {output} must end in .parquet, .csv or .json.")
    if output_format not in ("table", extension):
        raise PadelScoutError(f"The name {output} sets the format. Leave out --format.")
    return extension


def _require_free_place(workspace: Workspace, output: Path) -> None:
    ours = (workspace.database, workspace.root / TALLY_FILE, workspace.promoted, workspace.public)
    if any(output.resolve().is_relative_to(path.resolve()) for path in ours):
        raise PadelScoutError(f"{output} is kept by PadelScout itself. Name a file elsewhere.")
    if output.is_dir():
        raise PadelScoutError(f"{output} is a folder. Name a file.")
    if not output.parent.is_dir():
        raise PadelScoutError(f"There is no folder {output.parent}. Make it, or name another.")


@contextmanager
def _whole_or_not_at_all(output: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=output.parent, prefix=".", suffix=".unfinished") as scratch:
        draft = Path(scratch, "draft").resolve()
        yield draft
        draft.replace(output)
