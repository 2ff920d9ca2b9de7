"""An item as a row: each of its values under its path."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ingest.formats import _shipping
from ingest.formats._nested import names
from ingest.formats._nested.amounts import (
    from_cents,
    names_money,
    shipping_rates,
    unmistakable,
    with_units,
)
from ingest.formats._nested.trees import (
    TEXT,
    Node,
    Number,
    Path,
    Tree,
    by_key,
    first_text,
    key,
    objects,
    select,
    steps,
)
from warehouse.settings.feeds import FeedSettings

# A path has several values where it leads through a list.
Cells = dict[Path, list[str]]

_NAMES = ("name", "attributename", "attributecode", "paramname", "key", "label", "code", "nombre")
_VALUES = ("value", "values", "attributevalue", "val", "options", "valor", TEXT)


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
        elif kind in ("rates", "thresholds") and (rates := shipping_rates(tree)):
            cost = (
                _shipping.cheapest(rates, self._feed)
                if kind == "rates"
                else _shipping.threshold(rates, (), self._feed)
            )
            self.cells.setdefault(path, []).append(cost)
        elif isinstance(tree, list):
            self.cells.setdefault(path, [])
            for entry in sorted(tree, key=_is_not_the_default):
                self.add(entry, path)
        elif kind == "categories" and all(_ends_in(*each) for each in tree.items()):
            # TradeTracker keys each category by its path.
            self.add(list(tree), path)
        elif kind == "properties" and (named := _property(tree)):
            name, value = named
            # XML wraps each `property` in `properties`.
            is_wrapped = len(path) > 1 and _kind(path[:-1]) == "properties"
            self.add(value, (*(path[:-1] if is_wrapped else path), name))
        else:
            self.add_object(tree, path)

    def add_object(self, node: Node, path: Path) -> None:
        if path and not names.is_section(path[-1]):
            node = with_units(node, is_money=names_money(path[-1]))
            node = node if names_money(path[-1]) else _with_measure(node)
        for name, tree in node.items():
            self.add(tree, path if name == TEXT and path else (*path, name))

    def add_selected(self, node: Node, written: str, path: Path) -> None:
        *before, last = steps(written) or [("", [])]
        is_money = bool(before) and names_money(before[-1][0])
        for parent in objects(select(node, before)):
            for found in select(with_units(parent, is_money=is_money), [last]):
                self.add(found, (*path, written))

    def _add_text(self, text: str, path: Path, kind: str) -> None:
        if kind == "cents":
            # With decimals it is not in cents after all, and cannot be read for certain.
            text = from_cents(text) if not re.search("[.,]", text) else f"{text} cents"
        elif kind == "rates" and text.count(":") > 1:
            text = _shipping.cheapest(_shipping.unpack(text, ""), self._feed)
        elif isinstance(text, Number):
            text = unmistakable(text) if any(map(names_money, path[-2:])) else text[:]
        self.cells.setdefault(path, []).append(str(text))


def _is_of_each_variant(written: str) -> bool:
    return any(names.VARIANTS.fullmatch(name) and not picks for name, picks in steps(written)[:1])


@lru_cache(maxsize=4096)
def _kind(path: Path) -> str:
    last = key(path[-1])
    if names.VARIANTS.fullmatch(last) and all(map(names.is_section, path[:-1])):
        return "variants"
    if names.PROPERTIES.fullmatch(last):
        return "properties"
    if names.CENTS.search(last) and any(map(names_money, path[-2:])):
        return "cents"
    header = key(names.name_of(path).header)
    kinds = {"shipping": "rates", "freeshippingthreshold": "thresholds", "categories": "categories"}
    return kinds.get(header, "")


def _is_not_the_default(entry: Tree) -> bool:
    """Daisycon tags the main picture, which need not be the first."""
    return not isinstance(entry, dict) or by_key(entry).get("tag") != "default"


def _ends_in(name: str, tree: Tree) -> bool:
    return isinstance(tree, str) and tree != "" and name.endswith(tree)


def _with_measure(node: Node) -> Node:
    """A weight of 365 in the unit "g" is "365 g"."""
    if not (unit := first_text(by_key(node), ["unit"])) or len(node) != 2:
        return node
    return {
        name: f"{text} {unit}" if text and isinstance(text, str) and key(name) in _VALUES else text
        for name, text in node.items()
    }


def _property(node: Node) -> tuple[str, Tree] | None:
    named = by_key(node)
    name = first_text(named, _NAMES)
    if not name or "price" in named or not (stated := [n for n in _VALUES if n in named]):
        return None
    value = named[stated[0]]
    if isinstance(value, str) and value and (unit := first_text(named, ("unit", "currency"))):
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
        return [node for node in found if any(map(names_money, node))]
    return [node for node in found if any(node.values())]


def _holds_variants(name: str) -> bool:
    return key(name) in ("variant", "variation", "combination", "offer", "item", "edges", "nodes")
