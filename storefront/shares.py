"""Share the rackets' pages out among the machine's cores, as they take most of a publish."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL

from storefront._editorial import read_editorial
from storefront.catalogue import Catalogue, read_catalogue
from storefront.release.documents import by_racket, load_releases
from storefront.site import write_rackets, write_site
from warehouse import connections
from warehouse.processes import child, collect_seldom, end_with_parent
from warehouse.workspace import Workspace

# Fewer pages than this take less time than starting a process.
SMALLEST_SHARE = 500
_MOST_SHARES = 4
# Every process holds the whole catalogue, and this many rackets take about 3 GB in all.
_MOST_RACKETS_HELD = 80_000


def write_site_in_shares(workspace: Workspace, database: Path, folder: Path) -> Catalogue:
    """Writes the site that the public `database` describes, and returns what it holds."""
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
        catalogue = _write_share(*places, 0, count)
        for number, process in others.items():
            # Doing a failed share here raises its real error, such as a full disk.
            if process.wait():
                _write_share(*places, number, count)
    return catalogue


def _write_share(root: Path, database: Path, folder: Path, number: int, count: int) -> Catalogue:
    """The first share also has every file that is no racket's page."""
    with connections.read(database) as connection:
        catalogue = read_catalogue(connection, share=slice(number, None, count))
        analyses = by_racket(load_releases(connection, "public.analyses"))
    write = write_rackets if number else write_site
    settings = Workspace(root).settings()
    write(catalogue, settings, folder, analyses, read_editorial(root, settings))
    return catalogue


if __name__ == "__main__":
    end_with_parent()
    collect_seldom()
    root, database, folder, number, count = sys.argv[1:]
    _write_share(Path(root), Path(database), Path(folder), int(number), int(count))
