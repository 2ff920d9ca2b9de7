"""Tell the operator which rackets' pages leave the site, and why."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

from storefront.database import DATABASE_FILE
from warehouse import connections
from warehouse.connections import Connection
from warehouse.wording import counted

_MOST_NAMED = 25


@dataclass(frozen=True)
class WithdrawnPage:
    path: str
    title: str
    reason: str
    listing_id: str


def find_withdrawn(connection: Connection, site: Path) -> list[WithdrawnPage]:
    """The pages of the site in this folder that the last build no longer has."""
    try:
        query = "select path, reason, founder_listing_id from catalogue.withdrawn_pages"
        gone = {path: why for path, *why in connection.execute(query).fetchall()}
        if not gone or not (site / DATABASE_FILE).exists():
            return []
        with connections.read(site / DATABASE_FILE) as published:
            pages = published.execute(
                "select path, concat_ws(' ', brand, name, model_year) as title "
                "from public.rackets order by title, path"
            ).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        # The last build is missing or from another release, which has an alarm of its own.
        return []
    return [WithdrawnPage(path, title, *gone[path]) for path, title in pages if path in gone]


def describe(pages: list[WithdrawnPage], lead: str) -> list[str]:
    """Lines for a summary, which begin with `lead` and the number of pages."""
    if not pages:
        return []
    lines = [f"{lead} {counted(len(pages), 'page')}:"]
    lines += [
        f"  {page.title} (listing {page.listing_id}): {page.reason}" for page in pages[:_MOST_NAMED]
    ]
    if more := pages[_MOST_NAMED:]:
        lines.append(f"  And {len(more):,} more, in the table `catalogue.withdrawn_pages`.")
    return [*lines, "  `padelscout explain LISTING` says more, and the desk can place a listing."]
