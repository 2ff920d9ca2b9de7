"""A shop's page as a buyer sees it, by which its structured data is checked."""

import re
from functools import cached_property
from urllib.parse import unquote, urljoin, urlsplit

from ingest._printed_prices import PrintedPrices
from ingest._stock_words import read_stock_phrase
from ingest._web.markup import base_url, parse
from ingest.batches import tidy
from ingest.values import fold

_MOST_HEADINGS = 5
_TITLE_PARTS = re.compile(r" [|–—·:-] ")
# Where the common platforms print a product's stock.
_STOCK = (
    '[property$=":availability"], .stock, .availability, #availability_value, #product-availability'
)


class ShopPage:
    def __init__(self, markup: str, url: str) -> None:
        self.tree = parse(markup)
        self.url = url
        self._base = base_url(self.tree, url)
        self.language = ((self.tree.root and self.tree.root.attributes.get("lang")) or "").lower()
        self.headings = [
            words(heading.text(separator=" ")) for heading in self.tree.css("h1")[:_MOST_HEADINGS]
        ]
        # A heading's first word is often the brand, which the markup's name may leave out.
        unbranded = [
            h.text(separator=" ").strip().partition(" ")[2] for h in self.tree.css("h1")[:1]
        ]
        title = self.tree.css_first("title")
        titles = [
            *unbranded,
            title.text() if title else "",
            self._stated('[property="og:title"]', "content"),
        ]
        self.titles = [
            words(part) for title in titles for part in (title, *_TITLE_PARTS.split(title[:500]))
        ]
        canonical = self.link(self._stated('link[rel="canonical" i]', "href"))
        self._addresses = {_address(url), _address(canonical or url)}

    def link(self, stated: str) -> str:
        try:
            return urljoin(self._base, stated.strip()) if stated.strip() else ""
        except ValueError:
            return ""

    def is_at(self, stated: str) -> bool:
        """Whether a link leads to this page, perhaps with a variant chosen."""
        place, query = _address(self.link(stated))
        return any(place == own and asked <= query for own, asked in self._addresses)

    @cached_property
    def printed(self) -> PrintedPrices:
        return PrintedPrices(self.tree)

    @cached_property
    def stock(self) -> str:
        """Yes, no, or nothing if the page does not say so plainly."""
        element = self.tree.css_first(_STOCK)
        said = element and (element.attributes.get("content") or element.text(separator=" "))
        return {True: "yes", False: "no", None: ""}[read_stock_phrase(tidy((said or "")[:2000]))]

    def _stated(self, selector: str, attribute: str) -> str:
        element = self.tree.css_first(selector)
        return (element and element.attributes.get(attribute)) or ""


def words(text: str) -> frozenset[str]:
    return frozenset(map(fold, re.findall(r"\w+", tidy(text[:1000]))))


def _address(url: str) -> tuple[str, frozenset[str]]:
    """The host is left out, as markup often names the shop's other domain, or none."""
    parts = urlsplit(url)
    return unquote(parts.path).rstrip("/").lower(), frozenset(filter(None, parts.query.split("&")))
