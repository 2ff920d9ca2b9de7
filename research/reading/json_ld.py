"""What a page's structured data says of its own subject."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from ingest._web.structured_data import Node, Script, microdata, nodes, read_script, texts, types
from research.pages import normalise

_SUBJECTS = re.compile(r"product(group|model)?|\w*article|blogposting")
_CODES = ("gtin", "gtin8", "gtin12", "gtin13", "gtin14", "mpn")


@dataclass(frozen=True)
class _Subject:
    """A product or an article: the publisher's lines, its customers', and its codes."""

    own: list[str]
    customers: list[str]
    codes: tuple[str, ...]


def json_ld_lines(script: str) -> tuple[list[str], list[str]]:
    """The publisher's lines, and those of its customers."""
    subjects = list(_structured_subjects(read_script(script)))
    return (
        [line for subject in subjects for line in subject.own],
        [line for subject in subjects for line in subject.customers],
    )


def _structured_subjects(script: Script) -> Iterator[_Subject]:
    for node in script.nodes:
        if not any(map(_SUBJECTS.fullmatch, types(node))):
            continue
        own = _texts(node, "name", "headline", "description", "articlebody")
        for detail in nodes(node.get("additionalproperty")):
            own.append(": ".join(_texts(detail, "name", "value")) + _unit(detail))
        remarks = nodes(node.get("review")) + nodes(node.get("comment"))
        customers = [
            t for each in remarks for t in _texts(each, "reviewbody", "description", "text")
        ]
        yield _Subject(own, customers, _codes(node))


def _microdata_codes(tree: LexborHTMLParser) -> tuple[str, ...]:
    """Only of a page with one product, as a related one has codes too."""
    items = [n for top in microdata(tree) for n in (top, *nodes(top.get("mainentity")))]
    products = [item for item in items if "product" in types(item)]
    return _codes(products[0]) if len(products) == 1 else ()


def _codes(node: Node) -> tuple[str, ...]:
    codes = (code for each in [node, *nodes(node.get("offers"))] for code in _texts(each, *_CODES))
    return tuple(sorted({normalise(code)[:40] for code in codes} - {""}))[:20]


def _texts(node: Node, *keys: str) -> list[str]:
    return [re.sub(r"<[^<>]*>|\0", " ", html.unescape(text)) for text in texts(node, *keys)]


def _unit(detail: Node) -> str:
    return "".join(f" {unit}" for unit in _texts(detail, "unittext"))
