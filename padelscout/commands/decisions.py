from pathlib import Path
from typing import Annotated

import typer

from padelscout.options import WorkspaceOption

app = typer.Typer(help="Your decisions and words, as CSV.", no_args_is_help=True)


@app.command()
def export(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Else standard output.")
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Write every decision and word that is in force."""
    from desk.decision_files import COLUMNS, export_rows
    from padelscout.terminal import say, show_rows
    from warehouse.errors import PadelScoutError
    from warehouse.spreadsheet import write_csv
    from warehouse.workspace import Workspace

    if file and file.suffix.lower() != ".csv":
        raise PadelScoutError(f"{file} would be written as CSV. Give a name that ends in .csv.")
    rows = export_rows(Workspace.find(folder))
    if file is None:
        show_rows(COLUMNS, rows, "csv")
        return
    # Without the byte order mark, Excel garbles accents.
    with file.open("w", encoding="utf-8-sig", newline="") as opened:
        write_csv(opened, COLUMNS, rows)
    say(f"Rows written to {file}: {len(rows):,}.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV or xlsx.")],
    folder: WorkspaceOption = None,
) -> None:
    """Add a file's decisions and words as one answer: all of them, or none."""
    from desk.decision_files import import_file
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    imported = import_file(Workspace.find(folder), file)
    say(f"Rows added: {imported.added:,}. Already in force or overruled: {imported.left_out:,}.")
    if imported.answer_id:
        say(
            f"They are answer {imported.answer_id}, which the desk's history can undo. "
            "Run `padelscout build` to apply them."
        )
