from pathlib import Path
from typing import Annotated, Literal

import typer

from padelscout.options import FormatOption, WorkspaceOption

app = typer.Typer(help="Import an affiliate network's transactions, and see what the site earned.")


@app.callback(invoke_without_command=True)
def report(context: typer.Context, folder: WorkspaceOption = None) -> None:
    if context.invoked_subcommand and folder:
        raise typer.BadParameter("Put it last.", param_hint="--workspace")
    if not context.invoked_subcommand:
        import_(folder=folder)


@app.command("import")
def import_(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="CSV or xlsx. Else only report.")
    ] = None,
    shop: Annotated[
        list[str] | None,
        typer.Option(metavar="[ADVERTISER=]FEED", help="An advertiser's feed; may be repeated."),
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="When the export was made, in ISO 8601.")
    ] = None,
    network: Annotated[
        str | None, typer.Option(metavar="NAME", help="Else known by the file's headers.")
    ] = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="Of amounts that state none.")
    ] = None,
    dates: Annotated[
        Literal["day-first", "month-first"] | None, typer.Option(help="If the file leaves a doubt.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="If the file leaves a doubt.")
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Import an export of transactions: all of it, or none. Nothing counts twice."""
    from ingest._earnings.imports import import_export
    from ingest._earnings.reading import Hints
    from ingest.prices import currencies
    from padelscout._earnings_report import show_import, show_totals
    from warehouse import clock
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    if file is None:
        if any((shop, at, network, currency, dates, decimal)):
            raise PadelScoutError("Those options describe a file. Name the file to import.")
        show_totals(workspace)
        return
    if currency and currencies(currency) != {currency.upper()}:
        raise PadelScoutError("--currency takes a three-letter code, such as EUR.")
    hints = Hints(
        network,
        currency and currency.upper(),
        decimal and ("." if decimal == "point" else ","),
        dates and ("day first" if dates == "day-first" else "month first"),
    )
    exported_at = clock.parse_time(at) if at else None
    show_import(workspace, import_export(workspace, file, hints, shop or [], exported_at))


@app.command()
def imports(output_format: FormatOption = "table", folder: WorkspaceOption = None) -> None:
    """List the imports."""
    from ingest._earnings.imports import list_imports
    from padelscout.terminal import show_rows
    from warehouse.workspace import Workspace

    show_rows(*list_imports(Workspace.find(folder)), output_format)


@app.command()
def undo(
    import_id: Annotated[
        int,
        typer.Argument(metavar="IMPORT", min=1, max=2**31 - 1, help="From `earnings imports`."),
    ],
    folder: WorkspaceOption = None,
) -> None:
    """Take an import back, as though it had never been made."""
    from ingest._earnings.imports import undo_import
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    say(undo_import(Workspace.find(folder), import_id))
