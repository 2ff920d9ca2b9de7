"""JSON and XML in one shape: text, lists, and objects."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from ingest import limits
from ingest.values import fold

Tree: TypeAlias = "str | list[Tree] | dict[str, Tree]"
Node: TypeAlias = "dict[str, Tree]"
Path = tuple[str, ...]

# The key of an XML element's own text, where it also has attributes.
TEXT = ""
# How many entries at one path are looked at to guess the items' path.
SAMPLE = 50
# How many different paths a whole document may have.
PATHS = 5 * limits.COLUMNS

_STEP = re.compile(r"([^./\[\]]+)((?:\[[^\]]*\])*)")


class Number(str):
    """A JSON number as it was written. Its point is never a mark for thousands."""


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without its namespace, case or punctuation."""
    return fold(local(name))


def local(name: str) -> str:
    return re.sub(r"^[\w-]{1,20}:(?=\w)", "", name)


def entries(tree: Tree) -> list[Tree]:
    """XML cannot show a list of one, so anything counts as a list."""
    return tree if isinstance(tree, list) else [tree]


def objects(tree: Tree) -> list[Node]:
    return [entry for entry in entries(tree) if isinstance(entry, dict)]


def by_key(node: Node) -> Node:
    return {key(name): tree for name, tree in node.items()}


def first_text(named: Node, wanted: Sequence[str]) -> str:
    found = (named.get(name) for name in wanted)
    return next((text for text in found if text and isinstance(text, str)), "")


def shown(path: Path) -> str:
    return ".".join(path) or "."


def steps(written: str) -> list[tuple[str, list[str]]]:
    """Each name in a path that a person wrote, with what stands in brackets after it."""
    return [
        (key(name), re.findall(r"\[([^\]]*)\]", brackets))
        for name, brackets in _STEP.findall(written)
        if key(name)
    ]


def keys(written: str) -> Path:
    return tuple(name for name, _ in steps(written))


def select(node: Node, route: list[tuple[str, list[str]]]) -> list[Tree]:
    """What the steps of a path such as `prices[currency=EUR].amount` or `images[0]` lead to."""
    found: list[Tree] = [node]
    for name, conditions in route:
        found = [entry for parent in objects(found) for entry in _under(parent, name)]
        for condition in conditions:
            wanted, equals, value = condition.partition("=")
            if equals:
                found = [each for each in objects(found) if _has(each, key(wanted), fold(value))]
            elif re.fullmatch("[0-9]{1,6}", wanted):
                found = found[int(wanted) : int(wanted) + 1]
    return found


def _under(node: Node, name: str) -> list[Tree]:
    return [entry for own, tree in node.items() if key(own) == name for entry in entries(tree)]


def _has(node: Node, name: str, value: str) -> bool:
    return any(isinstance(text, str) and fold(text[:200]) == value for text in _under(node, name))
