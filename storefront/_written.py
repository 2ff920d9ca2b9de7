"""The pages that a site has, and the day on which each last changed.

The public database keeps them in `site.pages`, so that the next publish can tell what it changes.
"""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import duckdb
from selectolax.lexbor import LexborHTMLParser

from storefront.catalogue import Racket
from storefront.pages import Analysis, Pages
from warehouse import connections

_NO_INDEX = '<meta name="robots" content="noindex">'
# These move with the calendar while nothing else does: "seen on" days and verdicts' tags.
_DAILY_PARTS = "#old, time, .card .where, .card .tag, script"


class Written(NamedTuple):
    address: str
    path: str
    language: str
    is_indexed: bool = True
    digest: str = ""
    # The last change to its rackets' offers that the record dates.
    offers_changed_on: date | None = None
    modified_on: date | None = None


def describe(
    pages: Pages, path: str, html: str, racket_ids: Iterable[str], said: str | None = None
) -> Written:
    """`said` stands for what the page says. Without it, the page's own text does."""
    by_racket = pages.catalogue.rows_by("racket_pages", "racket_id")
    days = [row["changed_on"] for key in racket_ids for row in by_racket.get(key, ())]
    return Written(
        address=pages.language.address(path),
        path=path,
        language=pages.language.code,
        is_indexed=_NO_INDEX not in html,
        digest=hashlib.sha256((said or _lasting_text(html)).encode()).hexdigest()[:16],
        offers_changed_on=max(filter(None, days), default=None),
    )


def said_of(racket: Racket, analysis: Analysis | None, pages: Pages) -> str:
    """What a racket's page says of it. Its history grows daily, and its neighbours are not it."""
    offers = sorted(
        f"{offer.shop} {offer.title} {offer.price} {offer.shipping} {offer.in_stock} {offer.state} "
        f"{[(voucher.code, voucher.text) for voucher in offer.vouchers]}"
        for offer in racket.offers
    )
    facts = sorted(
        (name, [(said.value, list(said.sources)) for said in stated.statements])
        for name, stated in racket.specifications.items()
    )
    editorial, language = pages.editorial, pages.language
    notes = [
        str(editorial.html(note, language, ""))
        for note in editorial.notes(racket.path, pages.catalogue, language)
    ]
    return repr((language.title(racket), racket.image_url, offers, facts, analysis, notes))


def dated(written: Iterable[Written], live: Sequence[Written], today: date | None) -> list[Written]:
    """Each page with its `modified_on`, held against the pages of the `live` site."""
    before = {(page.path, page.language): page for page in live}
    latest = max(filter(None, (page.offers_changed_on for page in live)), default=date.min)

    def modified_on(page: Written) -> date | None:
        old, recorded = before.get((page.path, page.language)), page.offers_changed_on
        if not live:
            return recorded
        if old and old.digest == page.digest:
            return old.modified_on or recorded
        # The record dates this change only if it has news that the live site lacks.
        known = (
            max(old.offers_changed_on or date.min, old.modified_on or date.min) if old else latest
        )
        return recorded if recorded and recorded > known else today

    return sorted(page._replace(modified_on=modified_on(page)) for page in written)


def read_written(database: Path) -> list[Written]:
    """Empty for a site that an earlier release wrote."""
    if not database.exists():
        return []
    with connections.read(database) as connection:
        try:
            found = connection.execute(f"select {', '.join(Written._fields)} from site.pages")
        except duckdb.CatalogException:
            return []
        return list(map(Written._make, found.fetchall()))


def save_written(database: Path, written: Sequence[Written]) -> None:
    with duckdb.connect(database) as connection:
        connection.execute(
            """
            create schema if not exists site;
            create or replace table site.pages (
                address varchar, path varchar, language varchar, is_indexed boolean,
                digest varchar, offers_changed_on date, modified_on date
            )
            """
        )
        connections.append(connection, "site.pages", [page._asdict() for page in written])
        # Closing would do this too, but would hide a full disk.
        connection.execute("checkpoint")


def _lasting_text(html: str) -> str:
    page = LexborHTMLParser(html)
    for part in page.css(_DAILY_PARTS):
        part.remove(recursive=False)
    return " ".join(part.text() for part in page.css("title, main"))
