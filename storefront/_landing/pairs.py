"""An "A or B" page. It compares the values that it prints, which research may have verified."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from storefront import cards
from storefront._files import Page
from storefront.catalogue import Racket, Specification
from storefront.pages import Pages


@dataclass(frozen=True)
class _Saving:
    cheaper: Racket
    amount: Decimal
    has_shipping: bool


def pair_page(row: dict[str, Any], pages: Pages) -> Page:
    ids = row["first_id"], row["second_id"]
    first, second = rackets = [pages.catalogue.rackets[racket_id] for racket_id in ids]
    broader = {
        (found["attribute"], found["value"]): found["broader"]
        for found in pages.catalogue.rows("broader_values")
    }
    groups: dict[str, list[str]] = {"different": [], "close": [], "same": [], "unknown": []}
    for name in pages.language.words["attributes"]:
        one, other = first.specifications.get(name), second.specifications.get(name)
        groups[_compared(one, other, broader)].append(name)
    values = {
        "rackets": rackets,
        "photos": [cards.photo(racket, pages.settings) for racket in rackets],
        "groups": groups,
        "saving": _saving(first, second),
        "newer": pages.catalogue.rackets.get(row["newer_id"]),
    }
    return Page(row["path"], "landing/pair.html", values, racket_ids=ids)


def _compared(
    one: Specification | None, other: Specification | None, broader: dict[tuple[str, str], str]
) -> str:
    """Values are close when both could be true of one racket, as "carbon" and "carbon 12K"."""
    if not (one and one.value and other and other.value):
        return "unknown"
    if one.value == other.value:
        return "same"
    if one.min_grams and one.max_grams and other.min_grams and other.max_grams:
        is_close = one.min_grams <= other.max_grams and other.min_grams <= one.max_grams
    else:
        is_close = (
            broader.get((one.attribute, one.value)) == other.value
            or broader.get((one.attribute, other.value)) == one.value
        )
    return "close" if is_close else "different"


def _saving(first: Racket, second: Racket) -> _Saving | None:
    """Shipping counts only where both shops state it."""
    if not (one := first.best) or not (other := second.best):
        return None
    gap, has_shipping = other.price - one.price, False
    if one.shipping is not None and other.shipping is not None:
        gap, has_shipping = gap + other.shipping - one.shipping, True
    return _Saving(first if gap > 0 else second, abs(gap), has_shipping)
