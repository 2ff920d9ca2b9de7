from pathlib import Path
from typing import Annotated

import typer

from padelscout.options import WorkspaceOption

app = typer.Typer(
    help="The specifications, years and photos that you state yourself, as CSV.",
    no_args_is_help=True,
)


@app.command()
def export(folder: WorkspaceOption = None) -> None:
    """Print every fact that is in force, in the form that `import` reads."""
    from desk._facts import COLUMNS, stated_facts
    from padelscout.terminal import show_rows
    from warehouse.builds import require_build
    from warehouse.workspace import Workspace

    with Workspace.find(folder).read() as connection:
        require_build(connection)
        facts = stated_facts(connection)
    show_rows(COLUMNS, [[f["racket_title"], f["attribute"], f["value"]] for f in facts], "csv")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV or xlsx.")],
    folder: WorkspaceOption = None,
) -> None:
    """State the facts in a table of racket, attribute and value: all of them, or none."""
    from desk._facts import read_facts, state_facts
    from padelscout.terminal import say
    from warehouse.builds import require_build
    from warehouse.workspace import Workspace

    workspace, facts = Workspace.find(folder), read_facts(file)
    with workspace.write() as connection:
        require_build(connection)
        answer = state_facts(connection, facts, source="file")
    if answer is None:
        say("Nothing was changed: every one of them is in force already.")
    else:
        say(f"{answer[1]}. The next build applies it; the desk's history can undo it.")
