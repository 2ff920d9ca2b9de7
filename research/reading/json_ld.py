"""What a page's JSON-LD says of its own subject."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import json_repair

from research.pages import normalise

_SUBJECTS = re.compile(r"Product(Group|Model)?|\w*Article|BlogPosting")
_MAX_LENGTH = 200_000
_CODES = ("gtin", "gtin8", "gtin12", "gtin13", "gtin14", "mpn")


@dataclass(frozen=True)
class _Subject:
    """A product or an article: the publisher's lines, its customers', and its codes."""

    own: list[str]
    customers: list[str]
    codes: tuple[str, ...]


def json_ld_lines(script: str) -> tuple[list[str], list[str]]:
    """The publisher's lines, and those of its customers."""
    subjects = list(_structured_subjects(script))
    return (
        [line for subject in subjects for line in subject.own],
        [line for subject in subjects for line in subject.customers],
    )


def _structured_subjects(script: str) -> Iterator[_Subject]:
    """Shops' templates often break the JSON."""
    try:
        document = json_repair.loads(script[:_MAX_LENGTH])
    except (ValueError, RecursionError):
        return
    for node in _subjects(document):
        own = _texts(node, "name", "headline", "description", "articleBody")
        for detail in _nodes(node.get("additionalProperty")):
            own.append(": ".join(_texts(detail, "name", "value")) + _unit(detail))
        remarks = _nodes(node.get("review")) + _nodes(node.get("comment"))
        customers = [
            t for each in remarks for t in _texts(each, "reviewBody", "description", "text")
        ]
        codes = [
            code for each in [node, *_nodes(node.get("offers"))] for code in _texts(each, *_CODES)
        ]
        yield _Subject(
            own, customers, tuple(sorted({normalise(code)[:40] for code in codes} - {""}))[:20]
        )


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
        re.sub(r"<[^<>]*>|\0", " ", html.unescape(str(value)))
        for value in values
        if isinstance(value, str | int | float)
    ]


def _unit(detail: dict[str, Any]) -> str:
    return "".join(f" {unit}" for unit in _texts(detail, "unitText"))
