"""Amounts of money in objects, with the currency, minor units and tax that stand beside them."""

import re
from decimal import Decimal
from functools import lru_cache

from ingest.formats._nested import names
from ingest.formats._nested.trees import TEXT, Node, Number, Tree, by_key, entries, first_text, key
from ingest.prices import currencies

_CURRENCIES = ("currency", "currencycode", "currencyid", "pricecurrency", "moneda")
_MAY_BE_A_CURRENCY = re.compile(r"^cur|^(?:iso)?code$|unit|symbol|valuta|devise|wahrung|moeda")
_DIGITS = ("currencyminorunit", "fractiondigits")
_RATE_PARTS = {
    **dict.fromkeys(("price", "cost", "amount", "value", "rate", "fee", TEXT), "price"),
    **dict.fromkeys(("service", "name", "method", "type"), "service"),
    **dict.fromkeys(("country", "countrycode"), "country"),
    **dict.fromkeys(("region", "postalcode", "locationid", "locationgroupname"), "region"),
    "pricethreshold": "price",
}
_MONEY = re.compile(r"pric|precio|prix|prezzo|preco|preis|prijs|cost|amount|shipping|rrp")
_WHOLE = re.compile("[0-9]{1,12}")


def from_cents(text: str, divisor: int = 100) -> str:
    """Anything but a whole number is left as it is."""
    number, space, unit = text.partition(" ")
    if not _WHOLE.fullmatch(number := number.removesuffix(".0")):
        return text
    return f"{Decimal(number) / divisor:.2f}{space}{unit}"


@lru_cache(maxsize=4096)
def names_money(name: str) -> bool:
    return bool(_MONEY.search(key(name))) and "stock" not in key(name)


def unmistakable(text: str) -> str:
    """1.249 could be read as over a thousand, and 1.2490 cannot."""
    return f"{text}0" if isinstance(text, Number) and re.search(r"\.[0-9]{3}$", text) else text


def with_units(money: Node, *, is_money: bool = True) -> Node:
    """An object's currency, and its word on minor units or tax, go with each amount in it."""
    if not is_money and not any(map(names_money, money)):
        return money
    named = by_key(money)
    unit = first_text(named, _CURRENCIES) or _other_currency(named)
    digits, divisor = first_text(named, _DIGITS), first_text(named, ["divisor"])
    scale = 10 ** int(digits) if re.fullmatch("[0-4]", digits) else 0
    scale = int(divisor) if re.fullmatch("10{0,4}", divisor) else scale
    taxed = key(first_text(named, ("taxincluded", "vatincluded", "valueaddedtaxincluded"))[:10])
    if taxed in ("false", "no", "0") or key(first_text(named, ["type"])[:10]) == "net":
        unit += " without tax"

    def stated(name: str, text: Tree) -> Tree:
        is_amount = isinstance(text, str) and re.fullmatch(r"[0-9][0-9.,' ]{0,30}", text)
        if not isinstance(text, str) or not is_amount or key(name) in (*_DIGITS, "divisor"):
            return text
        if not is_money and not names_money(name):
            return text
        if scale and not names.CENTS.search(key(name)):
            text = from_cents(text, scale)
        # Some key their prices by currency.
        own = name if len(name) == 3 and currencies(name) else unit.strip()
        return f"{unmistakable(text)} {own}".strip()

    return {name: stated(name, tree) for name, tree in money.items()}


def _other_currency(named: Node) -> str:
    """A currency under a rarer name, or in an object of its own."""
    for name, tree in named.items():
        if _MAY_BE_A_CURRENCY.search(name):
            for text in tree.values() if isinstance(tree, dict) else [tree]:
                if isinstance(text, str) and len(text) <= 3 and currencies(text):
                    return text
    return ""


def shipping_rates(tree: Tree) -> list[dict[str, str]]:
    """Rates of shipping, with Google's names for their parts."""
    rates = []
    for entry in entries(tree):
        rate: dict[str, str] = {}
        for name, part in with_units(entry).items() if isinstance(entry, dict) else ():
            if isinstance(part, dict):
                part = first_text(by_key(with_units(part)), ("amount", "value", TEXT))
            if isinstance(part, str) and part and key(name) in _RATE_PARTS:
                rate.setdefault(_RATE_PARTS[key(name)], part)
        if "price" in rate:
            rates.append(rate)
    return rates
