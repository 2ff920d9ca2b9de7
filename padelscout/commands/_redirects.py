from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from padelscout.options import WorkspaceOption

if TYPE_CHECKING:
    from desk._redirects.importing import Declined, Plan

app = typer.Typer(help="Lead an old site's addresses to this site's pages.", no_args_is_help=True)

_MOST_SHOWN = 20
_NEXT = "The next publish applies it."


@app.command("import")
def import_(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A table of old and new, a list of URLs, a sitemap or Search Console's export.",
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show every redirect, and save none.")
    ] = False,
    declined: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the declined rows here, to fill in and import."),
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Save the redirects that are certain, and list the addresses that were declined."""
    from desk._redirects import record
    from desk._redirects.importing import plan_import
    from ingest._old_addresses import read_old_addresses
    from padelscout.terminal import say
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    workspace, rows = Workspace.find(folder), read_old_addresses(file)
    if declined and declined.exists() and declined.samefile(file):
        raise PadelScoutError(f"--declined would overwrite {file}. Name another file.")
    plan = plan_import(workspace, rows)
    if declined:
        _write_declined(declined, plan.declined)
    if plan.new and not dry_run:
        with workspace.write() as connection:
            record.save(connection, {each.address: each.target for each in plan.new}, file.name)
    _show(plan, most=None if dry_run else _MOST_SHOWN)
    say(_summary(plan, dry_run))
    if plan.declined and declined:
        say(f"Fill in the column `new` of {declined}, and import that.")
    elif plan.declined:
        say("Add `--declined FILE` to get those as a table to fill in and import.")
    if not plan.new and not plan.settled_count:
        raise typer.Exit(1)


@app.command("list")
def list_(folder: WorkspaceOption = None) -> None:
    """Print every redirect with today's target, in the form that `import` reads."""
    from urllib.parse import quote, urlsplit

    from desk._redirects.record import standing_redirects
    from desk._redirects.targets import Targets
    from padelscout.terminal import show_rows
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    with workspace.read() as connection:
        standing, targets = standing_redirects(connection), Targets(workspace, connection)
    base = urlsplit(targets.site_url or "/").path
    listed = [
        (base + quote(address), target and base + quote(targets.address(target)[1:]))
        for address, target in standing.values()
    ]
    show_rows(("old", "new"), listed, "csv")


@app.command()
def remove(
    addresses: Annotated[list[str], typer.Argument(metavar="ADDRESS...")],
    folder: WorkspaceOption = None,
) -> None:
    """Take back the redirects of these old addresses."""
    from desk._redirects import record
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    site_url = workspace.settings().site.url
    with workspace.write() as connection:
        summary = record.remove(connection, addresses, site_url)
    say(f"{summary}. {_NEXT}")


@app.command()
def undo(folder: WorkspaceOption = None) -> None:
    """Undo the last import or removal. The desk's history can undo any, or put it back."""
    from desk._redirects import record
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    with Workspace.find(folder).write() as connection:
        told = record.undo_last(connection)
    say(f"{told} {_NEXT}")


def _show(plan: "Plan", most: int | None) -> None:
    from padelscout.terminal import say

    found = [
        f"/{each.address} -> {each.target_address}{' (matched)' * each.is_matched}"
        for each in plan.new
    ]
    declined = [
        f"Declined {each.row.old[:200]}: {each.reason}"
        + (f" Nearest: {'; '.join(each.candidates)}." if each.candidates else "")
        for each in plan.declined
    ]
    for lines in filter(None, (found, declined)):
        more = [f"… and {len(lines) - most:,} more."] if most and lines[most:] else []
        say("\n".join([*lines[:most], *more]))


def _summary(plan: "Plan", is_dry_run: bool) -> str:
    from warehouse.wording import counted

    parts = [f"{'Would save' if is_dry_run else 'Saved'} {counted(len(plan.new), 'redirect')}"]
    if plan.settled_count:
        parts.append(f"{plan.settled_count:,} in force or a page of the site already")
    if plan.declined:
        parts.append(f"{len(plan.declined):,} declined")
    return "; ".join(parts) + "." + (f" {_NEXT}" if plan.new and not is_dry_run else "")


def _write_declined(file: Path, declined: Sequence["Declined"]) -> None:
    from desk._redirects.targets import MOST_CANDIDATES
    from warehouse.spreadsheet import write_csv

    header = ["old", "new", "reason", *(f"candidate {n + 1}" for n in range(MOST_CANDIDATES))]
    rows = [[each.row.old, each.row.new, each.reason, *each.candidates] for each in declined]
    # Excel reads accents only after a byte order mark.
    with file.open("w", encoding="utf-8-sig", newline="") as stream:
        write_csv(stream, header, (row + [""] * (len(header) - len(row)) for row in rows))
