"""Share the pages of rackets, lists and pairs out among the machine's cores."""

import os
import pickle
import sys
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from subprocess import DEVNULL

from storefront._editorial import read_editorial
from storefront._writing import write_share, write_sitemap
from storefront._written import Written, dated, read_written, save_written
from storefront.catalogue import Catalogue, read_catalogue
from storefront.database import DATABASE_FILE
from storefront.release.documents import by_racket, load_releases
from warehouse import clock, connections
from warehouse.processes import child, end_with_parent, reduce_garbage_collection
from warehouse.workspace import Workspace

# Fewer pages than this take less time than starting a process.
SMALLEST_SHARE = 500
_MOST_SHARES = 4
# Every process holds the whole catalogue, and this many rackets take about 3 GB in all.
_MOST_RACKETS_HELD = 70_000


def write_site_in_shares(workspace: Workspace, database: Path, folder: Path) -> Catalogue:
    """Writes the site that the public `database` describes, and returns what it holds."""
    return _write_site(workspace, database, folder)[0]


def _write_site(
    workspace: Workspace, database: Path, folder: Path
) -> tuple[Catalogue, list[Written]]:
    with connections.read(database) as connection:
        [(racket_count,)] = connection.execute("select count(*) from public.rackets").fetchall()
    useful, affordable = racket_count // SMALLEST_SHARE, _MOST_RACKETS_HELD // (racket_count or 1)
    count = max(1, min(os.cpu_count() or 1, _MOST_SHARES, useful, affordable))
    places = workspace.root, database, folder
    with ExitStack() as stack:
        others = {
            number: stack.enter_context(child(__name__, *places, number, count, stderr=DEVNULL))
            for number in range(1, count)
        }
        catalogue, written = _write_share(*places, 0, count)
        for number, process in others.items():
            if process.wait():
                # Doing a failed share here raises its real error, such as a full disk.
                written += _write_share(*places, number, count)[1]
            else:
                written += pickle.loads(_report(database, number).read_bytes())
    live = workspace.public / DATABASE_FILE
    written = dated(written, read_written(live), _day_of_changes(catalogue, live))
    write_sitemap(written, workspace.settings(), folder)
    save_written(database, written)
    return catalogue, written


def _write_share(
    root: Path, database: Path, folder: Path, number: int, count: int
) -> tuple[Catalogue, list[Written]]:
    with connections.read(database) as connection:
        catalogue = read_catalogue(connection, share=slice(number, None, count))
        analyses = by_racket(load_releases(connection, "public.analyses"))
    workspace = Workspace(root)
    settings, compiled = workspace.settings(), workspace.cache / "templates"
    editorial = read_editorial(root, settings)
    return catalogue, write_share(
        catalogue, settings, folder, analyses, editorial, is_first=not number, cache_folder=compiled
    )


def _report(database: Path, number: int) -> Path:
    """Where another process leaves the list of the pages that it wrote."""
    return database.with_name(f"share-{number}.pickle")


def _day_of_changes(catalogue: Catalogue, live: Path) -> date:
    """The day of the build, unless the live site has it already: then the change is today's."""
    as_of = catalogue.edition.as_of
    if live.exists():
        with connections.read(live) as connection:
            if connection.execute("from public.edition where as_of >= ?", [as_of]).fetchall():
                return clock.now().date()
    return as_of.date()


if __name__ == "__main__":
    end_with_parent()
    reduce_garbage_collection()
    root, database, folder, number, count = sys.argv[1:]
    _, pages = _write_share(Path(root), Path(database), Path(folder), int(number), int(count))
    _report(Path(database), int(number)).write_bytes(pickle.dumps(pages))
