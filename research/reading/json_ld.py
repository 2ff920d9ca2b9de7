"""What a page's JSON-LD says of its own subject."""

import html
import re
from collections.abc import Iterator
from typing import Any

import json_repair

_SUBJECTS = re.compile(r"Product(Group|Model)?|\w*Article|BlogPosting")
_MAX_LENGTH = 200_000


def json_ld_lines(script: str) -> tuple[list[str], list[str]]:
    """The publisher's lines, and those of its customers. Shops' templates often break the JSON."""
    try:
        document = json_repair.loads(script[:_MAX_LENGTH])
    except (ValueError, RecursionError):
        return [], []
    own: list[str] = []
    customers: list[str] = []
    for node in _subjects(document):
        own += _texts(node, "name", "headline", "description", "articleBody")
        for detail in _nodes(node.get("additionalProperty")):
            own.append(": ".join(_texts(detail, "name", "value")) + _unit(detail))
        for remark in _nodes(node.get("review")) + _nodes(node.get("comment")):
            customers += _texts(remark, "reviewBody", "description", "text")
    return own, customers


def _subjects(document: object) -> Iterator[dict[str, Any]]:
    for top in _nodes(document):
        for node in [top, *_nodes(top.get("@graph"))]:
            kinds = node.get("@type")
            kinds = kinds if isinstance(kinds, list) else [kinds]
            if any(_SUBJECTS.fullmatch(str(kind).rpartition("/")[2]) for kind in kinds):
                yield node


def _nodes(value: object) -> list[dict[str, Any]]:
    values = value if isinstance(value, list) else [value]
    return [node for node in values if isinstance(node, dict)]


def _texts(node: dict[str, Any], *keys: str) -> list[str]:
    values = [node.get(key) for key in keys]
    return [
        re.sub(r"<[^<>]*>", " ", html.unescape(str(value)))
        for value in values
        if isinstance(value, str | int | float)
    ]


def _unit(detail: dict[str, Any]) -> str:
    return "".join(f" {unit}" for unit in _texts(detail, "unitText"))
