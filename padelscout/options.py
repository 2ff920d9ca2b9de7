"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        metavar="DIR",
        help="The workspace. Else PADELSCOUT_WORKSPACE, else the current folder.",
    ),
]
AtOption = Annotated[
    str | None,
    typer.Option("--at", metavar="TIME", help="ISO 8601; UTC unless it says otherwise."),
]
VerboseOption = Annotated[bool, typer.Option("--verbose", "-v", help="Show dbt's own output.")]
FormatOption = Annotated[
    Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")
]
