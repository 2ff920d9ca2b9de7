"""The objects of any XML. It is streamed twice: for its outline, and then for its items."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, TreeBuilder

from ingest import limits
from ingest.bodies import Body
from ingest.formats._nested.trees import PATHS, SAMPLE, TEXT, Node, Path, Tree, key
from ingest.xml_feeds import _parse

_OUTLINE_ELEMENTS = 100_000
_OUTLINE_TEXT = 1_000


class XmlSource:
    name = "XML"

    def __init__(self, body: Body, encoding: str | None) -> None:
        self._body, self._encoding = body, encoding
        outline = _Outline()
        for length in _parse(body, encoding, outline, allows_plain_doctype=True):
            outline.check(length)
        root = outline.builder.close()
        # The start of each list, and all that stands around the lists.
        self.outline: Tree = {root.tag: _as_tree(root)}

    def items(self, paths: Sequence[Path]) -> Iterator[Node]:
        found = _Items(paths)
        for length in _parse(self._body, self._encoding, found, allows_plain_doctype=True):
            found.check(length)
            finished, found.finished = found.finished, []
            yield from (tree for tree in map(_as_tree, finished) if isinstance(tree, dict))


class _Outline:
    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self._path: Path = ()
        self._seen: Counter[Path] = Counter()
        self._tags: set[str] = set()
        # For each open element, how many children it has so far.
        self._children = [0]
        self._skipped_depth = self._size = self._since_a_tag = self._text = 0

    def check(self, length: int) -> None:
        self._since_a_tag += length
        if self._since_a_tag > limits.ITEM_CHARACTERS + length:
            raise limits.exceeded(limits.ITEM_CHARACTERS, "characters in one item")
        if len(self._tags) > limits.COLUMNS:
            raise limits.exceeded(limits.COLUMNS, "different XML tags")
        if len(self._seen) > PATHS:
            raise limits.exceeded(limits.COLUMNS, "columns")
        if max(self._children) > 2 * limits.ITEMS:
            raise limits.exceeded(limits.ITEMS, "items")

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._children[-1] += 1
        self._children.append(0)
        self._tags.add(name)
        self._since_a_tag = self._text = 0
        if len(self._children) > limits.XML_DEPTH + 1:
            raise limits.exceeded(limits.XML_DEPTH, "levels of XML")
        if self._skipped_depth or self._seen[path := (*self._path, name)] >= SAMPLE:
            self._skipped_depth += 1
            return
        if (size := self._size + 1 + len(attributes)) > _OUTLINE_ELEMENTS:
            raise limits.exceeded(limits.COLUMNS, "columns")
        self._path, self._size = path, size
        self._seen[path] += 1
        self.builder.start(name, {k: text[:_OUTLINE_TEXT] for k, text in attributes.items()})

    def text(self, text: str) -> None:
        if not self._skipped_depth and self._text < _OUTLINE_TEXT:
            self._text += len(text)
            self.builder.data(text[:_OUTLINE_TEXT])

    def end(self, name: str) -> None:
        self._children.pop()
        if self._skipped_depth:
            self._skipped_depth -= 1
        else:
            self._path = self._path[:-1]
            self.builder.end(name)


class _Items:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.finished: list[Element] = []
        self._wanted = {tuple(map(key, path)) for path in paths}
        self._path: Path = ()
        self._item: TreeBuilder | None = None
        self._depth = self._elements = self._length = 0

    def check(self, length: int) -> None:
        self._length += length
        if self._item and self._length > limits.ITEM_CHARACTERS + length:
            raise limits.exceeded(limits.ITEM_CHARACTERS, "characters in one item")

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if self._item is None:
            self._path = (*self._path, key(name))
            if self._path not in self._wanted:
                return
            self._item, self._elements, self._length = TreeBuilder(), 0, 0
        self._depth += 1
        self._elements += 1
        if self._elements > limits.XML_ELEMENTS_IN_AN_ITEM:
            raise limits.exceeded(limits.XML_ELEMENTS_IN_AN_ITEM, "elements in one item")
        self._item.start(name, attributes)

    def text(self, text: str) -> None:
        if self._item is not None:
            self._item.data(text)

    def end(self, name: str) -> None:
        if self._item is not None:
            element = self._item.end(name)
            self._depth -= 1
            if self._depth:
                return
            self.finished.append(element)
            self._item = None
        self._path = self._path[:-1]


def _as_tree(element: Element) -> Tree:
    """An attribute is read as a child is."""
    text = (element.text or "").strip()
    if not len(element) and not element.attrib:
        return text
    if len(element) and _is_prose(element):
        return " ".join(element.itertext())
    children: dict[str, list[Tree]] = {
        name: [value]
        for name, value in element.items()
        if not name.startswith(("xmlns", "xsi:", "xml:"))
    }
    if not children and not len(element):
        return text
    for child in element:
        children.setdefault(child.tag, []).append(_as_tree(child))
    if text or not len(element):
        children[TEXT] = [text]
    return {name: found[0] if len(found) == 1 else found for name, found in children.items()}


def _is_prose(element: Element) -> bool:
    """Shops leave a description's HTML unescaped."""
    markup = ("p", "b", "i", "u", "br", "ul", "ol", "em", "div", "span", "strong", "h2", "h3")
    is_text = (element.text or "").strip() or key(element.tag).startswith(("desc", "beschr"))
    return bool(is_text) and any(child.tag.lower() in markup for child in element)
