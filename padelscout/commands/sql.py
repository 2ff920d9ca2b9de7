from typing import Annotated

import typer

from padelscout.options import FormatOption, WorkspaceOption


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    output_format: FormatOption = "table",
    folder: WorkspaceOption = None,
) -> None:
    """Run one read-only query on the warehouse."""
    from padelscout.terminal import show_rows, warn
    from warehouse.builds import last_build
    from warehouse.queries import select
    from warehouse.workspace import Workspace

    with Workspace.find(folder).read() as connection:
        if trouble := last_build(connection).trouble:
            warn(trouble)
        header, rows = select(connection, query)
    show_rows(header, rows, output_format)
