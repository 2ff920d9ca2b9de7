"""Stream XML, and the items of RSS or Atom. ElementTree would bound neither text nor depth."""

import re
from collections.abc import Iterator
from typing import Protocol
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ingest import limits
from ingest._stray_output import trim_chunks
from ingest.bodies import CHUNK, Body
from ingest.decoding import open_text
from ingest.errors import FeedError
from ingest.findings import quoted

_GOOGLE = "base.google.com/ns/1.0"
_CONTAINERS = {"rss", "channel", "feed", "rdf:rdf"}
_NOT_ALLOWED_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class _Handler(Protocol):
    def start(self, name: str, attributes: dict[str, str]) -> None: ...
    def text(self, text: str) -> None: ...
    def end(self, name: str) -> None: ...


def elements(body: Body, encoding: str | None) -> Iterator[Element]:
    """Each child of the channel or the feed. Tags are in lower case, and Google's start "g:"."""
    builder, unfinished = _Builder(), 0
    for length in _parse(body, encoding, builder):
        unfinished = 0 if builder.finished else unfinished + length
        if unfinished > limits.ITEM_CHARACTERS:
            raise limits.exceeded(limits.ITEM_CHARACTERS, "characters in one item")
        yield from builder.take()


def _parse(
    body: Body, encoding: str | None, handler: _Handler, *, allows_plain_doctype: bool = False
) -> Iterator[int]:
    """Pauses after each chunk, and gives its length."""

    def check_doctype(name: str, system: object, public: object, has_definitions: int) -> None:
        if has_definitions or not allows_plain_doctype:
            _refuse_doctype()

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = handler.start
    parser.EndElementHandler = handler.end
    parser.CharacterDataHandler = handler.text
    parser.StartDoctypeDeclHandler = check_doctype
    # The file that a DOCTYPE names is never read, so its entities would be dropped in silence.
    parser.SkippedEntityHandler = _refuse_doctype
    with open_text(body, encoding) as text:
        try:
            for chunk in trim_chunks(iter(lambda: text.read(CHUNK), "")):
                parser.Parse(_NOT_ALLOWED_IN_XML.sub(" ", chunk), False)
                yield len(chunk)
            parser.Parse("", True)
        except expat.ExpatError as error:
            raise FeedError(
                "unreadable",
                f"The XML is broken or cut short: {error}. If this lasts, tell the shop.",
            ) from None
    yield 0


def _refuse_doctype(*declaration: object) -> None:
    raise FeedError(
        "over_limit", "The XML has a DOCTYPE, which may define entities. A feed needs neither."
    )


class _Builder:
    def __init__(self) -> None:
        self.finished: list[Element] = []
        self._tree: TreeBuilder | None = None
        self._google_prefixes = {"g"}
        self._tags: dict[str, str] = {}
        self._depth = self._tree_depth = self._tree_size = self._count = 0

    def take(self) -> list[Element]:
        finished, self.finished = self.finished, []
        return finished

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.XML_DEPTH:
            raise limits.exceeded(limits.XML_DEPTH, "levels of XML")
        for key, value in attributes.items():
            if key.startswith("xmlns:") and _GOOGLE in value:
                self._google_prefixes.add(key.removeprefix("xmlns:"))
        tag = self._tags.get(name) or self._tag(name)
        if self._tree is None:
            if (count := self._count + 1) > 2 * limits.ITEMS:
                raise limits.exceeded(limits.ITEMS, "items")
            self._count = count
            if tag in _CONTAINERS:
                return
            if self._depth == 1:
                raise FeedError(
                    "unreadable", f"The XML starts with {quoted(name)}, so it is not RSS or Atom."
                )
            self._tree, self._tree_depth, self._tree_size = TreeBuilder(), self._depth, 0
        self._tree_size += 1
        if self._tree_size > limits.XML_ELEMENTS_IN_AN_ITEM:
            raise limits.exceeded(limits.XML_ELEMENTS_IN_AN_ITEM, "elements in one item")
        self._tree.start(tag, attributes)

    def text(self, text: str) -> None:
        if self._tree is not None:
            self._tree.data(text)

    def end(self, name: str) -> None:
        if self._tree is not None:
            element = self._tree.end(self._tags[name])
            if self._depth == self._tree_depth:
                self.finished.append(element)
                self._tree = None
        self._depth -= 1

    def _tag(self, name: str) -> str:
        if len(self._tags) >= limits.COLUMNS:
            raise limits.exceeded(limits.COLUMNS, "different XML tags")
        prefix, _, local = name.rpartition(":")
        self._tags[name] = (f"g:{local}" if prefix in self._google_prefixes else name).lower()
        return self._tags[name]
