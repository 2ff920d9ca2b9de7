from pathlib import Path
from typing import Annotated, Literal

import typer

from padelscout.options import AtOption, WorkspaceOption


def topics(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="Search Console's zip, xlsx or Queries.csv. Else the latest."
        ),
    ] = None,
    queries: Annotated[
        Path | None, typer.Option("--queries", metavar="FILE", help="The same as FILE.")
    ] = None,
    at: AtOption = None,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run", help="List the searches and their worst-case cost. Store nothing."
        ),
    ] = False,
    limit: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Look at results for the first N intents, not 5."),
    ] = None,
    output_format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print the brief.")
    ] = "text",
    folder: WorkspaceOption = None,
) -> None:
    """Write the brief for guides, from what readers ask Google."""
    from padelscout import _topics_report as report
    from warehouse import clock
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    if file and queries:
        raise PadelScoutError("Give the file of queries once: as FILE, or with --queries.")
    file, dated_at = file or queries, clock.parse_time(at) if at else None
    if dated_at and not file:
        raise PadelScoutError("--at dates a file of queries. Give that file too.")
    workspace = Workspace.find(folder)
    if dry_run:
        report.show_dry_run(workspace, file, at=dated_at, limit=limit)
        return
    if file:
        report.load(workspace, file, at=dated_at, is_aside=output_format == "json")
    if report.write_brief(workspace, limit=limit, as_json=output_format == "json").has_failed:
        raise typer.Exit(1)
