"""The prices that a shop prints for buyers, by which a price that it gives programs is checked."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from selectolax.lexbor import LexborHTMLParser

from ingest._web.structured_data import strikes_out
from ingest.prices import read_price

Doubt = Literal["struck_out", "without_tax", "starting_price"]

_UNSHOWN = {"script", "style", "template", "noscript", "svg"}
# Text for screen readers repeats a struck-out price, and is not struck out itself.
_FOR_SCREEN_READERS = re.compile("screen-reader-text|sr-only|visually-?hidden")
# The cents may stand apart, as in 199<sup>,95</sup> and 199€95.
_AMOUNT = re.compile(
    r"(?<![\d.,])(?>(\d{1,3}(?:[.,]?\d{3})?)(?: ?[.,'€] ?(\d\d)(?!\d| ?%)|[.,](\d))?)"
    r"(?![.,]?\d| ?%)"
)
_TAX = r"(?:vat|tax(?:es)?|i\.?v\.?a|impuestos|tva|tasse|mwst|ust|btw|moms)\b"
_WITHOUT_TAX = (
    r"(?:\+ ?|\bs/ ?|\b(?:ex|excl\w*|plus|más|mais|sin|sem|hors|zzgl|exkl|ohne|senza)\b\.? ?)"
    rf"(?:\d+ ?% ?)?{_TAX}|(?-i:\bHT\b)|\bnetto\b"
    rf"|\b{_TAX}\.? (?:no incl|não incl|non incl|not incl|escl|excl)"
)
_MONEY = re.compile(r"[€£$]|\b(?:EUR|GBP|kr)\b|\d[.,]\d\d\b")
_LABEL_LENGTH = 30
_ENDS_WITHOUT_TAX = re.compile(rf"(?:{_WITHOUT_TAX})\w*\W{{0,5}}$", re.IGNORECASE)
_STARTS_WITHOUT_TAX = re.compile(rf".{{0,15}}?(?:{_WITHOUT_TAX})", re.IGNORECASE)
_NAMES_TAX = re.compile(rf"\b{_TAX}|\b(?:HT|TTC|netto|brutto)\b", re.IGNORECASE)
_ENDS_AS_OLD = re.compile(r"\b(?:antes|was|avant|prima|statt|voorheen)\W{0,5}$", re.IGNORECASE)
_ENDS_AS_FROM = re.compile(
    r"\b(?:from|as low as|desde|a partir d[ea]|à partir de|a partire da|ab|vanaf|från)\W{0,5}$",
    re.IGNORECASE,
)
# The standard rates of value added tax in Europe's padel markets.
_TAX_PERCENTS = (19, 20, 21, 22, 23, 25)
# Prices within so many characters of each other are one product's.
_NEAR = 80


@dataclass(frozen=True, slots=True)
class _Print:
    start: int
    end: int
    is_struck: bool


class PrintedPrices:
    """Amounts are in cents."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._text, struck, self._heading_at = _shown_text(tree)
        self._prints: dict[int, list[_Print]] = defaultdict(list)
        # Of the amounts that are not struck out.
        self._starts: list[int] = []
        for found in _AMOUNT.finditer(self._text):
            is_old = _ENDS_AS_OLD.search(self._before(found.start()))
            printed = _Print(*found.span(), bool(struck[found.start()] or is_old))
            self._starts += [] if printed.is_struck else [printed.start]
            whole = int(re.sub(r"\D", "", found[1])) * 100
            cents = {whole + int((found[2] or found[3] or "").ljust(2, "0"))}
            # 199.950 may have three decimals, and in "199 € 24 h" the 24 is no cents.
            if (price := read_price(found[0])) and price.is_ambiguous:
                cents |= {price.with_point or 0, price.with_comma or 0}
            for each in cents | ({whole} if "€" in found[0] else set()):
                self._prints[each].append(printed)

    def shows(self, cents: int) -> bool:
        return any(not printed.is_struck for printed in self._prints.get(cents, ()))

    def doubt(self, cents: int) -> Doubt | None:
        """Why a buyer would not pay this. A price that is not printed at all is believed."""
        prints = self._prints.get(cents, [])
        if not prints:
            taxed = (each for gross in _with_tax(cents) for each in self._prints.get(gross, ()))
            return "without_tax" if any(map(self._is_a_price, taxed)) else None
        # The product's own price comes first after its heading. Related products follow.
        own = next((each for each in prints if each.start >= self._heading_at), prints[0])
        # Some themes strike a price out, and then print the same one.
        following = bisect_left(self._starts, own.start)
        starts = self._starts[following : following + 1]
        if not (plain := next((each for each in prints if each.start in starts), None)):
            return "struck_out"
        if self._lacks_tax(plain, cents):
            return "without_tax"
        return "starting_price" if _ENDS_AS_FROM.search(self._before(plain.start)) else None

    def _is_a_price(self, printed: _Print) -> bool:
        """A bare number may be anything: 300 with tax is a racket's weight."""
        around = self._text[max(0, printed.start - 4) : printed.end + 4]
        return not printed.is_struck and bool(_MONEY.search(around))

    def _lacks_tax(self, own: _Print, cents: int) -> bool:
        around = self._text[max(0, own.start - _NEAR) : own.end + _NEAR]
        if not _NAMES_TAX.search(around) or self._near(own, _without_tax(cents)):
            return False
        following = bisect_left(self._starts, own.end)
        end = min([own.end + _NEAR, *self._starts[following : following + 1]])
        # The label may follow a struck-out price that stands between.
        after = _AMOUNT.sub("", self._text[own.end : end])
        return bool(
            self._near(own, _with_tax(cents))
            or _STARTS_WITHOUT_TAX.match(after)
            or _ENDS_WITHOUT_TAX.search(self._before(own.start))
        )

    def _near(self, own: _Print, amounts: list[int]) -> list[_Print]:
        prints = (each for cents in amounts for each in self._prints.get(cents, ()))
        return [p for p in prints if not p.is_struck and abs(p.start - own.start) <= _NEAR]

    def _before(self, start: int) -> str:
        return self._text[max(0, start - _LABEL_LENGTH) : start]


def _with_tax(cents: int) -> list[int]:
    return [round(cents * (1 + rate / 100)) + off for rate in _TAX_PERCENTS for off in (-1, 0, 1)]


def _without_tax(cents: int) -> list[int]:
    return [round(cents / (1 + rate / 100)) + off for rate in _TAX_PERCENTS for off in (-1, 0, 1)]


def _shown_text(tree: LexborHTMLParser) -> tuple[str, bytearray, int]:
    """The text, whether each character is struck out, and where the first main heading stands."""
    # PrestaShop calls the old price the regular one. Elsewhere that class is the price to pay.
    old_class = "regular-price" if tree.css_first(".current-price") else None
    pieces, struck, heading_at = [], bytearray(), None
    stack = [(tree.body, False)] if tree.body else []
    while stack:
        node, is_struck = stack.pop()
        if node.is_text_node and (words := (node.text_content or "").split()):
            pieces.append(" ".join(words) + " ")
            struck += bytes([is_struck]) * len(pieces[-1])
        elif node.is_element_node and node.tag not in _UNSHOWN:
            classes = node.attributes.get("class") or ""
            if node.tag == "h1" and heading_at is None:
                heading_at = len(struck)
            if not _FOR_SCREEN_READERS.search(classes):
                is_struck = is_struck or strikes_out(node) or old_class in classes.split()
                stack += [(child, is_struck) for child in node.iter(include_text=True)][::-1]
    return "".join(pieces), struck, heading_at or 0
