"""An item as a row: each of its values under its path."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ingest.formats import _shipping
from ingest.formats._nested import names
from ingest.formats._nested.trees import (
    TEXT,
    Node,
    Number,
    Path,
    Tree,
    entries,
    key,
    objects,
    select,
    steps,
)
from ingest.prices import currencies
from warehouse.settings.feeds import FeedSettings

# A path has several values where it leads through a list.
Cells = dict[Path, list[str]]

_NAMES = ("name", "attributename", "attributecode", "paramname", "key", "label", "code", "nombre")
_VALUES = ("value", "values", "attributevalue", "val", "options", "valor", TEXT)
_CURRENCIES = ("currency", "currencycode", "currencyid", "pricecurrency", "moneda")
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


class Item(NamedTuple):
    cells: Cells
    # The paths of a variant's cells start with the name of its list.
    variants: list[Cells]


def flatten(node: Node, feed: FeedSettings, selections: Sequence[str] = ()) -> Item:
    """`selections` are the paths with brackets that the feed's `columns` name."""
    walk = _Walk(feed, [], selections)
    walk.add_object(node, ())
    for written in selections:
        if not _is_of_each_variant(written):
            walk.add_selected(node, written, ())
    return Item(walk.cells, walk.variants or [])


def from_cents(text: str, divisor: int = 100) -> str:
    """Anything but a whole number is left as it is."""
    number, space, unit = text.partition(" ")
    if not _WHOLE.fullmatch(number := number.removesuffix(".0")):
        return text
    return f"{Decimal(number) / divisor:.2f}{space}{unit}"


class _Walk:
    def __init__(
        self, feed: FeedSettings, variants: list[Cells] | None, selections: Sequence[str] = ()
    ) -> None:
        self._selections = selections
        self.cells: Cells = {}
        self.variants = variants
        self._feed = feed

    def add(self, tree: Tree, path: Path) -> None:
        kind = _kind(path)
        if isinstance(tree, str):
            self._add_text(tree, path, kind)
        elif kind == "variants" and self.variants is not None and (found := _variants(tree, path)):
            for variant in found:
                walk = _Walk(self._feed, None)
                walk.add_object(variant, path[-1:])
                for written in filter(_is_of_each_variant, self._selections):
                    walk.add_selected({path[-1]: variant}, written, path[-1:])
                self.variants.append(walk.cells)
        elif kind in ("rates", "thresholds") and (rates := _rates(tree)):
            cost = (
                _shipping.cheapest(rates, self._feed)
                if kind == "rates"
                else _shipping.threshold(rates, (), self._feed)
            )
            self.cells.setdefault(path, []).append(cost)
        elif isinstance(tree, list):
            self.cells.setdefault(path, [])
            for entry in tree:
                self.add(entry, path)
        elif kind == "properties" and (named := _property(tree)):
            name, value = named
            # XML wraps each `property` in `properties`.
            is_wrapped = len(path) > 1 and _kind(path[:-1]) == "properties"
            self.add(value, (*(path[:-1] if is_wrapped else path), name))
        else:
            self.add_object(tree, path)

    def add_object(self, node: Node, path: Path) -> None:
        if path and not names.is_section(path[-1]):
            node = _with_units(node, is_money=_is_money(path[-1]))
        for name, tree in node.items():
            self.add(tree, path if name == TEXT and path else (*path, name))

    def add_selected(self, node: Node, written: str, path: Path) -> None:
        *before, last = steps(written) or [("", [])]
        is_money = bool(before) and _is_money(before[-1][0])
        for parent in objects(select(node, before)):
            for found in select(_with_units(parent, is_money=is_money), [last]):
                self.add(found, (*path, written))

    def _add_text(self, text: str, path: Path, kind: str) -> None:
        if kind == "cents":
            # With decimals it is not in cents after all, and cannot be read for certain.
            text = from_cents(text) if not re.search("[.,]", text) else f"{text} cents"
        elif kind == "rates" and text.count(":") > 1:
            text = _shipping.cheapest(_shipping.unpack(text, ""), self._feed)
        elif isinstance(text, Number):
            text = _unmistakable(text) if any(map(_is_money, path[-2:])) else text[:]
        self.cells.setdefault(path, []).append(str(text))


@lru_cache(maxsize=4096)
def _is_money(name: str) -> bool:
    return bool(_MONEY.search(key(name))) and "stock" not in key(name)


def _is_of_each_variant(written: str) -> bool:
    return any(names.VARIANTS.fullmatch(name) and not picks for name, picks in steps(written)[:1])


@lru_cache(maxsize=4096)
def _kind(path: Path) -> str:
    last = key(path[-1])
    if names.VARIANTS.fullmatch(last) and all(map(names.is_section, path[:-1])):
        return "variants"
    if names.PROPERTIES.fullmatch(last):
        return "properties"
    if names.CENTS.search(last) and any(map(_is_money, path[-2:])):
        return "cents"
    header = key(names.name_of(path).header)
    return {"shipping": "rates", "freeshippingthreshold": "thresholds"}.get(header, "")


def _unmistakable(text: str) -> str:
    """1.249 could be read as over a thousand, and 1.2490 cannot."""
    return f"{text}0" if isinstance(text, Number) and re.search(r"\.[0-9]{3}$", text) else text


def _first(named: Node, wanted: Sequence[str]) -> str:
    found = (named.get(name) for name in wanted)
    return next((text for text in found if text and isinstance(text, str)), "")


def _by_key(node: Node) -> Node:
    return {key(name): tree for name, tree in node.items()}


def _with_units(money: Node, *, is_money: bool = True) -> Node:
    """An object's currency, and its word on minor units or tax, go with each amount in it."""
    if not is_money and not any(map(_is_money, money)):
        return money
    named = _by_key(money)
    unit = _first(named, _CURRENCIES)
    if not unit and len(code := _first(named, ("code", "unit"))) == 3 and currencies(code):
        unit = code
    digits, divisor = _first(named, _DIGITS), _first(named, ["divisor"])
    scale = 10 ** int(digits) if re.fullmatch("[0-4]", digits) else 0
    scale = int(divisor) if re.fullmatch("10{0,4}", divisor) else scale
    taxed = key(_first(named, ("taxincluded", "vatincluded", "valueaddedtaxincluded"))[:10])
    if taxed in ("false", "no", "0") or key(_first(named, ["type"])[:10]) == "net":
        unit += " without tax"

    def stated(name: str, text: Tree) -> Tree:
        is_amount = isinstance(text, str) and re.fullmatch(r"[0-9][0-9.,' ]{0,30}", text)
        if not isinstance(text, str) or not is_amount or key(name) in (*_DIGITS, "divisor"):
            return text
        if not is_money and not _is_money(name):
            return text
        if scale and not names.CENTS.search(key(name)):
            text = from_cents(text, scale)
        return f"{_unmistakable(text)} {unit.strip()}".strip()

    return {name: stated(name, tree) for name, tree in money.items()}


def _property(node: Node) -> tuple[str, Tree] | None:
    named = _by_key(node)
    name = _first(named, _NAMES)
    if not name or "price" in named or not (stated := [n for n in _VALUES if n in named]):
        return None
    value = named[stated[0]]
    if isinstance(value, str) and value and (unit := _first(named, ("unit", "currency"))):
        value = f"{value} {unit}"
    return name[:200], value


def _variants(tree: Tree, path: Path) -> list[Node]:
    found = objects(tree)
    # XML wraps each `variant` in `variants`, and GraphQL in `edges`.
    if len(found) == 1:
        inner = [child for name, child in found[0].items() if _holds_variants(name)]
        found = objects(inner[0]) if inner else found
    if key(path[-1]).startswith("offer"):
        # An offer with no price is a promotion.
        return [node for node in found if any(map(_is_money, node))]
    return [node for node in found if any(node.values())]


def _holds_variants(name: str) -> bool:
    return key(name) in ("variant", "variation", "combination", "offer", "item", "edges", "nodes")


def _rates(tree: Tree) -> list[dict[str, str]]:
    """Rates of shipping, with Google's names for their parts."""
    rates = []
    for entry in entries(tree):
        rate: dict[str, str] = {}
        for name, part in _with_units(entry).items() if isinstance(entry, dict) else ():
            if isinstance(part, dict):
                part = _first(_by_key(_with_units(part)), ("amount", "value", TEXT))
            if isinstance(part, str) and part and key(name) in _RATE_PARTS:
                rate.setdefault(_RATE_PARTS[key(name)], part)
        if "price" in rate:
            rates.append(rate)
    return rates
