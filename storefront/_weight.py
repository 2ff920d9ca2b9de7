"""Keep a racket's page light, by moving what few readers open to a page of its own."""

from functools import cache
from typing import NamedTuple

from storefront.assets import assets
from storefront.catalogue import Racket
from storefront.pages import Analysis, Pages

DETAILS = "details/"
# With its styles and scripts, uncompressed, and without photos.
_MOST_BYTES = 60_000
# In the order that they go: the specifications' quotes and all of a fact's but the first, the table
# of past prices, the proofs of measured lines, and the remaining quotes.
_MOVABLE = ("quotes", "table", "proofs", "evidence")


class RacketPages(NamedTuple):
    page: str
    # Only where the page had no room for everything.
    details: str | None = None


def racket_pages(pages: Pages, racket: Racket, analysis: Analysis | None) -> RacketPages:
    values = pages.racket_values(racket, analysis)
    page = pages.render("racket.html", racket.path, moved=(), **values)
    if _is_light(page):
        return RacketPages(page)
    for count in range(1 if analysis else 2, len(_MOVABLE) + 1):
        page = pages.render("racket.html", racket.path, moved=_MOVABLE[:count], **values)
        if _is_light(page):
            break
    # Another language's page may have had room, so a change of language leads to the racket's.
    values["translations"] = {
        one.code: one.address(racket.path) for one in pages.editorial.languages
    }
    details = pages.render("racket/details.html", racket.path + DETAILS, moved=(), **values)
    return RacketPages(page, details)


def _is_light(page: str) -> bool:
    head = page[: page.index("</head>")]
    loaded = sum(size for path, size in _asset_sizes() if path in head)
    return len(page.encode()) + loaded < _MOST_BYTES


@cache
def _asset_sizes() -> list[tuple[str, int]]:
    return [(path, len(body)) for path, body in assets().items()]
