"""Amounts of money, read exactly or not at all."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

from babel.numbers import is_currency

from warehouse.feed_choices import DecimalMark

_LONGEST = 40
_LARGEST = Decimal(10**9)
_SIGNS = {
    "€": "EUR",
    "EURO": "EUR",
    "EUROS": "EUR",
    "£": "GBP",
    "$": "USD CAD AUD NZD MXN ARS CLP COP UYU SGD HKD",
    "US$": "USD",
    "R$": "BRL",
    "KR": "SEK NOK DKK ISK",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "FT": "HUF",
    "LEI": "RON",
    "FR": "CHF",
    "¥": "JPY CNY",
    "₹": "INR",
}
# The point of "kr.50" ends a word, and that of "€.50" starts the cents.
_UNIT = r"([^\d\s.,+\-−–()]{1,5}(?:\.(?!\d)|(?<=[KF]R)\.)?)?"
_AMOUNT = r"[0-9](?:[0-9.,'’ ]*[0-9])?(?:E[+-]?[0-9]{1,2})?|(?<![A-Z])[.,][0-9]{1,2}"
_PRICE = re.compile(rf"{_UNIT} ?({_AMOUNT})(?:[.,]-)? ?{_UNIT}")
_NUMBERS: dict[str, re.Pattern[str]] = {
    mark: re.compile(
        rf"(?P<whole>\d+|[1-9]\d{{0,2}}(?P<gap>[{other}'’ ])\d{{3}}(?:(?P=gap)\d{{3}})*)"
        rf"(?:[{mark}](?P<part>\d+)(?P<power>E[+-]?\d+)?)?"
    )
    for mark, other in ((".", ","), (",", "."))
}


class Price(NamedTuple):
    """The cents under each decimal mark, or None where the text cannot be using that mark."""

    with_point: int | None
    with_comma: int | None
    unit: str | None

    @property
    def is_ambiguous(self) -> bool:
        return None not in (self.with_point, self.with_comma) and self.with_point != self.with_comma

    def cents(self, mark: DecimalMark | None) -> int | None:
        if self.is_ambiguous:
            return {".": self.with_point, ",": self.with_comma, None: None}[mark]
        return self.with_comma if self.with_point is None else self.with_point


def read_price(text: str) -> Price | None:
    return _read_price(text) if len(text) <= _LONGEST else None


@lru_cache(maxsize=1 << 16)
def _read_price(text: str) -> Price | None:
    match = _PRICE.fullmatch(unicodedata.normalize("NFKC", text).upper().strip())
    if not match:
        return None
    units = [unit for unit in (match[1], match[3]) if unit]
    if not all(currencies(unit) for unit in units):
        return None
    # Of "$199 CAD", the code says more. Of "€199 USD", nothing can be said.
    unit = min(units, key=lambda unit: len(currencies(unit)), default=None)
    if unit and not all(currencies(unit) <= currencies(other) for other in units):
        return None
    number = match[2] if match[2][0].isdigit() else f"0{match[2]}"
    price = Price(_cents(number, "."), _cents(number, ","), unit)
    return None if price.cents(".") is None else price


def currencies(unit: str) -> set[str]:
    """The currencies that a sign or an ISO 4217 code can stand for."""
    unit = unicodedata.normalize("NFKC", unit).upper().rstrip(". ")
    return set(_SIGNS.get(unit, unit if _is_a_code(unit) else "").split())


@lru_cache(maxsize=1024)
def _is_a_code(unit: str) -> bool:
    return is_currency(unit)


def decimal_mark(prices: Iterable[Price]) -> DecimalMark | None:
    """The mark that these prices show they use. None if they show neither, or both."""
    marks: set[DecimalMark] = {
        "," if price.with_point is None else "."
        for price in prices
        if None in (price.with_point, price.with_comma)
    }
    return marks.pop() if len(marks) == 1 else None


def _cents(number: str, mark: DecimalMark) -> int | None:
    if not (match := _NUMBERS[mark].fullmatch(number)):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    amount = Decimal(f"{whole}.{match['part'] or 0}{match['power'] or ''}")
    return int((amount * 100).to_integral_value(ROUND_HALF_UP)) if amount < _LARGEST else None
