"""What a shop's page shows a buyer, by which its structured data is checked."""

import re
from functools import cached_property
from urllib.parse import unquote, urljoin, urlsplit

from ingest._web.markup import base_url, parse
from ingest._web.structured_data import strikes_out
from ingest.batches import tidy
from ingest.prices import read_price
from ingest.values import fold

_UNSHOWN = {"script", "style", "template", "noscript", "svg"}
_AMOUNT = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]?\d{3})?(?:[.,]\d{1,2})?(?![\d.,]*\d)")
# As in 199<sup>,95</sup> and 199€95.
_PARTED_CENTS = re.compile(r"(?<=\d) ?[.,'€] ?(?=\d\d(?!\d))")
_MOST_HEADINGS = 5
# The standard rates of value added tax in Europe's padel markets.
_TAX_PERCENTS = (19, 20, 21, 22, 23, 25)


class ShopPage:
    def __init__(self, markup: str, url: str) -> None:
        self.tree = parse(markup)
        self.url = url
        self._base = base_url(self.tree, url)
        self.language = ((self.tree.root and self.tree.root.attributes.get("lang")) or "").lower()
        self.headings = [
            words(heading.text(separator=" ")) for heading in self.tree.css("h1")[:_MOST_HEADINGS]
        ]
        title = self.tree.css_first("title")
        titles = [title.text() if title else "", self._stated('[property="og:title"]', "content")]
        self.titles = [words(title) for title in titles]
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

    def shows(self, cents: int) -> bool:
        return cents in self._amounts[False]

    def only_strikes_out(self, cents: int) -> bool:
        return cents in self._amounts[True] and not self.shows(cents)

    def only_shows_with_tax(self, cents: int) -> bool:
        taxed = (round(cents * (100 + rate) / 100) for rate in _TAX_PERCENTS)
        near = (each + rounding for each in taxed for rounding in (-1, 0, 1))
        return not self.shows(cents) and any(map(self.shows, near))

    @cached_property
    def _amounts(self) -> dict[bool, set[int | None]]:
        """The numbers in its text, in cents, by whether they are struck out."""
        pieces: dict[bool, list[str]] = {False: [], True: []}
        stack = [(self.tree.body, False)] if self.tree.body else []
        while stack:
            node, is_struck = stack.pop()
            if node.is_text_node:
                pieces[is_struck].append(node.text_content or "")
            elif node.is_element_node and node.tag not in _UNSHOWN:
                is_struck = is_struck or strikes_out(node)
                stack += [(child, is_struck) for child in node.iter(include_text=True)][::-1]
        return {is_struck: _cents_in(" ".join(parts)) for is_struck, parts in pieces.items()}

    def _stated(self, selector: str, attribute: str) -> str:
        element = self.tree.css_first(selector)
        return (element and element.attributes.get(attribute)) or ""


def words(text: str) -> frozenset[str]:
    return frozenset(map(fold, re.findall(r"\w+", tidy(text[:1000]))))


def _cents_in(text: str) -> set[int | None]:
    text = " ".join(text.split())
    numbers = set(_AMOUNT.findall(f"{text} {_PARTED_CENTS.sub('.', text)}"))
    prices = filter(None, map(read_price, numbers))
    return {cents for price in prices for cents in (price.with_point, price.with_comma)}


def _address(url: str) -> tuple[str, frozenset[str]]:
    """The host is left out, as markup often names the shop's other domain, or none."""
    parts = urlsplit(url)
    return unquote(parts.path).rstrip("/").lower(), frozenset(filter(None, parts.query.split("&")))
