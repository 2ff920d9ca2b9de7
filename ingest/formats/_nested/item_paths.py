"""Where the items stand in a document."""

import re
from collections.abc import Iterator

from ingest.errors import FeedError
from ingest.findings import quoted
from ingest.formats._nested import names
from ingest.formats._nested.cells import flatten
from ingest.formats._nested.columns import names_a_product
from ingest.formats._nested.trees import Node, Path, Tree, entries, key, keys, shown
from warehouse.settings.feeds import FeedSettings

# Lists that may have names and prices, and are not the shop's range.
_BESIDE_THE_RANGE = re.compile(
    r"shipping|delivery|payment|related|featured|recommend|upsell|crosssell|facet|filter|currenc"
)


class _Place:
    """The objects at one path."""

    def __init__(self, path: Path, trees: list[Tree]) -> None:
        self.path = path
        self.is_listed = any(isinstance(tree, list) for tree in trees)
        self.nodes = list(_nodes(trees))
        below: dict[str, tuple[str, list[Tree]]] = {}
        for node in self.nodes:
            for name, tree in node.items():
                if not isinstance(tree, str):
                    below.setdefault(key(name), (name, []))[1].append(tree)
        places = (_Place((*path, name), found) for name, found in below.values())
        self.children = [place for place in places if place.nodes]

    def walk(self) -> Iterator["_Place"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return bool(self.path and pattern.fullmatch(key(self.path[-1])))


def find(outline: Tree, feed: FeedSettings) -> list[Path]:
    root = _Place((), [outline])
    if feed.item_path is not None:
        return [place.path for place in _chosen(root, feed.item_path, feed)]
    found = _products(root, feed)
    if len(found) > 1:
        raise FeedError(
            "ambiguous",
            f"The items could be at {_listed(found, ' or ')}. Name the right place in the feed's "
            f'settings, as in item_path = "{shown(found[0].path)[:200]}".',
        )
    # The longest list is the likeliest, and the message on its columns is the most help.
    lists = [place for place in root.walk() if place.is_listed and place.nodes]
    if not (found := found or sorted(lists, key=lambda place: -len(place.nodes))):
        raise FeedError(
            "unreadable",
            "The feed holds no list of items. Check the location, or say where the items stand "
            'in the feed\'s settings, as in item_path = "data.products".',
        )
    return [found[0].path]


def _products(place: _Place, feed: FeedSettings) -> list[_Place]:
    """The outermost places whose objects have a title and a price."""
    inner = [
        found
        for child in place.children
        if not _BESIDE_THE_RANGE.search(key(child.path[-1]))
        for found in _products(child, feed)
    ]
    # A shop has a name too, and seems to have the price of the `products` or `offers` in it.
    holds_the_range = any(
        (found.is_listed or not place.is_listed) and _is_held_as_a_range(place, found)
        for found in inner
    )
    items = (flatten(node, feed) for node in place.nodes)
    if holds_the_range or not any(names_a_product(item, feed) for item in items):
        return inner
    return [place]


def _is_held_as_a_range(place: _Place, found: _Place) -> bool:
    between = [key(name) for name in found.path[len(place.path) :]]
    if between[0].startswith("offer"):
        return not place.is_listed
    has_own_price = any(key(name) == "price" for node in place.nodes for name in node)
    return not has_own_price and all(map(names.WRAPPER.fullmatch, between))


def _chosen(root: _Place, written: str, feed: FeedSettings) -> list[_Place]:
    """The path may leave out its start, and may name the element around the items."""
    wanted = keys(written)
    places = {tuple(map(key, place.path)): place for place in root.walk()}
    ending = [path for path in places if wanted and path[-len(wanted) :] == wanted]
    outermost = [p for p in ending if not any(p[:n] in ending for n in range(len(p)))]
    if not (paths := [wanted] if wanted in places else outermost):
        lists = [place for place in places.values() if place.is_listed] or list(places.values())
        raise FeedError(
            "unreadable",
            f"item_path names {quoted(written, 200)}, but the feed has objects only at "
            f"{_listed(_products(root, feed) or lists, ', ')}.",
        )
    return [_meant(path, places, feed) for path in paths]


def _meant(path: Path, places: dict[Path, _Place], feed: FeedSettings) -> _Place:
    place = places[path]
    is_a_variant = path and re.fullmatch(r"variants?|variations?", path[-1])
    if is_a_variant and (len(path) > 1 or places[()].is_listed):
        # A variant is read with its product, which has its title.
        return _meant(path[:-1], places, feed)
    if place.is_listed or len(place.children) != 1:
        return place
    [child] = place.children
    is_wrapper = child.is_listed or child.is_named(names.WRAPPER)
    return child if is_wrapper and _products(place, feed) != [place] else place


def _nodes(trees: list[Tree]) -> Iterator[Node]:
    for tree in trees:
        for entry in entries(tree):
            if isinstance(entry, list):
                yield from _nodes(entry)
            elif isinstance(entry, dict):
                yield entry


def _listed(places: list[_Place], joint: str) -> str:
    return joint.join(quoted(shown(place.path), 200) for place in places[:10])
