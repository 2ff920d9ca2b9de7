"""Keep a racket's page light, by moving what few readers open to a page of its own."""

import re
from typing import NamedTuple

from storefront.assets import assets
from storefront.catalogue import Racket
from storefront.pages import Analysis, Pages

DETAILS = "details/"
# With its styles and scripts, uncompressed, and without photos.
_MOST_BYTES = 60_000
_ASSET = re.compile(r"assets/[\w.-]+")
# In the order that they go: the specifications' quotes, all of a fact's but the first, the table of
# past prices, the proofs of measured lines, and the remaining quotes.
_MOVABLE = ("sources", "quotes", "table", "proofs", "evidence")


class RacketPage(NamedTuple):
    text: str
    is_whole: bool


def racket_page(pages: Pages, racket: Racket, analysis: Analysis | None) -> RacketPage:
    values = pages.racket_values(racket, analysis)
    text = pages.render("racket.html", racket.path, moved=(), **values)
    if _is_light(text):
        return RacketPage(text, is_whole=True)
    for count in range(1 if analysis else _MOVABLE.index("table") + 1, len(_MOVABLE) + 1):
        text = pages.render("racket.html", racket.path, moved=_MOVABLE[:count], **values)
        if _is_light(text):
            break
    return RacketPage(text, is_whole=False)


def details_page(pages: Pages, racket: Racket, analysis: Analysis | None) -> str:
    values = pages.racket_values(racket, analysis)
    path = racket.path + DETAILS
    return pages.render("racket/details.html", path, moved=(), is_indexed=False, **values)


def _is_light(page: str) -> bool:
    named = set(_ASSET.findall(page, 0, page.index("</head>")))
    loaded = sum(len(assets().get(path, b"")) for path in named)
    return len(page.encode()) + loaded < _MOST_BYTES
