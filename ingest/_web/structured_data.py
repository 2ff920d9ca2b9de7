"""A page's schema.org data, from JSON-LD and from microdata, as the same plain nodes.

Keys and types are in lower case and have no namespace, as templates spell them in every way.
Numbers stay text, as a float would round a price.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

import json_repair
from selectolax.lexbor import LexborHTMLParser, LexborNode

Node = dict[str, Any]

# The key under which microdata keeps a price that the page shows struck out.
STRUCK_PRICE = "@struckprice"

_MAX_SCRIPT_LENGTH = 2_000_000
# Mending takes time by the square of the length, so a page's broken blocks share this much.
_MAX_MENDED_LENGTH = 30_000
_MAX_SCRIPTS = 200
_MAX_MICRODATA_LENGTH = 5_000_000
_MAX_DEPTH = 32
_MAX_PROPERTIES = 5_000
_MAX_VALUE_LENGTH = 20_000
_WRAPPING = re.compile(r"\A(?:\s|\ufeff|<!--|//|/\*|\*/|<!\[CDATA\[)*")
_VALUE_ATTRIBUTES = {"a": "href", "link": "href", "img": "src", "time": "datetime", "data": "value"}
_OF_OTHER_PRODUCTS = re.compile(
    r"(?<![\w-])(?:(?:block|products?)[-_])?(?:related|up-?sell|cross-?sell|similar|recommend)",
    re.IGNORECASE,
)
_STRUCK_TAGS = ("del", "s", "strike")
_STRUCK_STYLE = re.compile(
    r"line-through|strike|(?:old|was|compare(?:.at)?)[-_]?price|price[-_]+(?:old|was|compare)"
    r"|list-price-price",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Script:
    """One block of JSON-LD."""

    text: str
    # Its top nodes, with those of its @graph.
    nodes: list[Node]
    # It was not valid JSON, so the nodes are a guess.
    is_mended: bool = False


def scripts(tree: LexborHTMLParser) -> list[Script]:
    found, room = [], _MAX_MENDED_LENGTH
    for element in tree.css('script[type*="ld+json" i]')[:_MAX_SCRIPTS]:
        found.append(script := read_script(element.text(), room))
        room = max(0, room - len(script.text) * script.is_mended)
    return found


def read_script(text: str, most_mended: int = _MAX_MENDED_LENGTH) -> Script:
    """Shops' templates often break the JSON."""
    bare = _WRAPPING.sub("", text[:_MAX_SCRIPT_LENGTH])
    try:
        decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
        document, end = decoder.raw_decode(bare)
        is_mended = "{" in bare[end:]
    except (ValueError, RecursionError):
        is_mended = True
    if is_mended:
        try:
            document = json_repair.loads(bare[:most_mended])
        except (ValueError, RecursionError):
            document = None
    tops = nodes(_plain(document, _MAX_DEPTH))
    return Script(text, [n for top in tops for n in (top, *nodes(top.get("@graph")))], is_mended)


def microdata(tree: LexborHTMLParser) -> list[Node]:
    """The items that are no other item's property. A box of related products is left out."""
    items: list[Node] = []
    room, length = _MAX_PROPERTIES, 0
    if not tree.root or not tree.css_first("[itemscope], [itemtype]"):
        return items
    # A stack of its own, as a page may nest deeper than Python recurses.
    stack: list[tuple[LexborNode, Node | None, int, bool]] = [(tree.root, None, 0, False)]
    while stack and room and length < _MAX_MICRODATA_LENGTH:
        element, scope, depth, is_struck = stack.pop()
        stated = element.attributes
        if element.tag not in ("html", "body") and _OF_OTHER_PRODUCTS.search(
            stated.get("class") or ""
        ):
            continue
        is_struck = is_struck or strikes_out(element)
        names = [_name(name) for name in (stated.get("itemprop") or "").split()] if scope else []
        item: Node | None = None
        if "itemscope" in stated or "itemtype" in stated:
            item = {"@type": (stated.get("itemtype") or "").split() or [""]}
            items += [] if names else [item]
        value = _value(element) if names and not item else ""
        length += len(value)
        for name in names[:5]:
            assert scope
            key = STRUCK_PRICE if name == "price" and is_struck else name
            scope.setdefault(key, []).append(item or value.strip()[:_MAX_VALUE_LENGTH])
        room -= bool(names or item)
        if depth < _MAX_DEPTH:
            inner = (item, depth + 1) if item else (scope, depth)
            children = [child for child in element.iter() if child.is_element_node]
            stack += [(child, *inner, is_struck) for child in reversed(children)]
    # Half of an item may say something other than the whole.
    return [] if stack else items


def strikes_out(element: LexborNode) -> bool:
    stated = element.attributes
    style = f"{stated.get('class')} {stated.get('id')} {stated.get('style')}"
    # Shops mark a whole box that has an old price as "has-old-price" and the like.
    style = re.sub(r"\b(?:has|with|no|show|hide)[-_]\S+", "", style)
    return element.tag in _STRUCK_TAGS or bool(_STRUCK_STYLE.search(style))


def nodes(value: object) -> list[Node]:
    return [node for node in _listed(value) if isinstance(node, dict)]


def texts(node: Node, *keys: str) -> list[str]:
    values = (value for key in keys for value in _listed(node.get(key)))
    found = (value.get("@value") if isinstance(value, dict) else value for value in values)
    return [str(value) for value in found if isinstance(value, str | int | float)]


def types(node: Node) -> set[str]:
    return {term(kind) for kind in texts(node, "@type")}


def term(text: str) -> str:
    """The name of a type or an enumerated value: https://schema.org/InStock is `instock`."""
    return _name(text.strip().rstrip("/"))


def _name(text: str) -> str:
    return re.split("[/:#]", text)[-1].lower()


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _plain(value: object, depth: int) -> object:
    if isinstance(value, dict):
        return {_name(key): _plain(part, depth - 1) for key, part in value.items() if depth}
    if isinstance(value, list):
        parts = (_plain(part, depth - 1) for part in value if depth)
        return [each for part in parts for each in _listed(part)]
    return value


def _value(element: LexborNode) -> str:
    stated = element.attributes
    value = stated.get("content") or stated.get(_VALUE_ATTRIBUTES.get(element.tag or "", ""))
    # WooCommerce once put a sale's two prices in one property, the new one in <ins>.
    new_price = stated.get("itemprop") == "price" and element.css_first("del ~ ins")
    return value or (new_price or element).text(separator=" ")
