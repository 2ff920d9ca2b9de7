from pathlib import Path
from typing import Annotated

import typer

from padelscout.options import FormatOption, WorkspaceOption

_OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Save the rows as .parquet, .csv or .json."
    ),
]


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
    output: _OutputOption = None,
) -> None:
    """Run one read-only query on the warehouse."""
    from padelscout.commands._answers import answer
    from padelscout.terminal import warn
    from warehouse.builds import last_build
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    with workspace.read() as connection:
        if trouble := last_build(connection).trouble:
            warn(trouble)
    answer(workspace, query, output_format, output)
