"""The objects of a JSON document, which is read whole, or of JSON Lines, which is streamed."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ingest import limits
from ingest.bodies import Body
from ingest.decoding import open_text
from ingest.errors import FeedError
from ingest.findings import Findings, quoted
from ingest.formats._nested.trees import (
    PATHS,
    SAMPLE,
    Node,
    Number,
    Path,
    Tree,
    entries,
    key,
    objects,
)

_BLANKS = re.compile(r"\s*")
_WORDS: dict[object, str] = {True: "true", False: "false", None: ""}


class JsonSource:
    def __init__(self, body: Body, encoding: str | None, findings: Findings) -> None:
        self._body, self._encoding, self._findings = body, encoding, findings
        is_lines = self._is_lines()
        self.name = "JSON Lines" if is_lines else "JSON"
        self._whole = None if is_lines else self._read_whole()
        first = self._whole or list(islice(self._lines(Findings()), SAMPLE))
        # The start of each list, and all that stands around the lists.
        self.outline = _outline(first[0] if len(first) == 1 else first, (), Counter())

    def items(self, paths: Sequence[Path]) -> Iterator[Node]:
        for document in self._whole or self._lines(self._findings):
            for path in paths:
                yield from self._at(document, path)

    def _at(self, tree: Tree, path: Path) -> Iterator[Node]:
        for entry in entries(tree):
            if isinstance(entry, list):
                yield from self._at(entry, path)
            elif isinstance(entry, str):
                if entry and not path:
                    self._findings.put_aside("malformed", 1, [f"{quoted(entry)} is no item"])
            elif not path:
                yield entry
            else:
                for name, child in entry.items():
                    if key(name) == key(path[0]):
                        yield from self._at(child, path[1:])

    def _is_lines(self) -> bool:
        """Of the first two lines, one may be broken."""
        with open_text(self._body, self._encoding) as text:
            lines = iter(lambda: text.readline(limits.ITEM_CHARACTERS + 1), "")
            first = list(islice(filter(str.strip, islice(lines, 1_000)), 2))
        return (
            len(first) == 2
            and all(line.lstrip().startswith("{") for line in first)
            and any(_parsed(line) is not None for line in first)
        )

    def _lines(self, findings: Findings) -> Iterator[Tree]:
        broken = 0
        with open_text(self._body, self._encoding) as text:
            lines = iter(lambda: text.readline(limits.ITEM_CHARACTERS + 1), "")
            for number, line in enumerate(lines, start=1):
                if len(line) > limits.ITEM_CHARACTERS:
                    raise limits.exceeded(limits.ITEM_CHARACTERS, "characters in one item")
                if number > 2 * limits.ITEMS:
                    raise limits.exceeded(limits.ITEMS, "items")
                if line.isspace():
                    continue
                broken = number if (document := _parsed(line)) is None else 0
                if document is None:
                    findings.put_aside("malformed", 1, [f"line {number} is not valid JSON"])
                else:
                    yield _unless_an_error(document)
        if broken:
            raise FeedError(
                "unreadable",
                f"The feed is cut short: its last line, {broken:,}, is not valid JSON. "
                "Fetch it again.",
            )

    def _read_whole(self) -> list[Tree]:
        """Some programs print one object after another, each over many lines."""
        if self._body.size > limits.JSON_BYTES:
            mend = "Ask for JSON Lines, XML or CSV, which may be larger."
            raise limits.exceeded(limits.JSON_BYTES, "bytes in one page of JSON", hint=mend)
        with open_text(self._body, self._encoding) as stream:
            text = stream.read().strip()
        if text.count("{") + text.count("[") > limits.JSON_OBJECTS:
            raise limits.exceeded(limits.JSON_OBJECTS, "objects in one page of JSON")
        documents: list[Tree] = []
        at = 0
        while at < len(text) or not documents:
            try:
                document, at = _decode(text, at)
            except ValueError as error:
                raise FeedError(
                    "unreadable",
                    f"The feed is not valid JSON, or is cut short: {error}. "
                    "If this lasts, tell the shop.",
                ) from None
            documents.append(_unless_an_error(document))
            at = blanks.end() if (blanks := _BLANKS.match(text, at)) else at
        return documents


def _object(pairs: list[tuple[str, Any]]) -> Any:
    found = dict(pairs)
    if len(found) < len(pairs):
        # Of a key that stands twice, neither value is taken for the true one.
        found = {name: [] for name in found}
        for name, value in pairs:
            found[name].append(value)
    elif pairs and all(isinstance(value, dict) and _is_an_id(name) for name, value in pairs):
        # PHP writes a list with gaps as an object, and some shops key their items by SKU.
        return [{"id": name} | value for name, value in pairs]
    return found


def _is_an_id(name: str) -> bool:
    return bool(re.search("[0-9]", name)) and not re.fullmatch("[a-z_]{3,}[0-9]", name)


# A float would round a price, and drop a barcode's digits.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=Number, parse_int=str, parse_constant=str, strict=False
)


def _decode(text: str, at: int) -> tuple[Tree, int]:
    try:
        value, end = _DECODER.raw_decode(text, at)
    except RecursionError:
        raise limits.exceeded(limits.XML_DEPTH, "levels of JSON") from None
    if not isinstance(value, dict | list):
        raise json.JSONDecodeError("Expecting an object or a list", text, at)
    return _as_tree(value, 1), end


def _parsed(line: str) -> "Tree | None":
    try:
        document, end = _decode(line := line.strip(), 0)
    except ValueError:
        return None
    return document if end == len(line) else None


def _as_tree(value: Any, depth: int) -> Tree:
    if isinstance(value, str):
        return _encodable(value)
    if not isinstance(value, dict | list):
        return _WORDS[value]
    if depth > limits.XML_DEPTH:
        raise limits.exceeded(limits.XML_DEPTH, "levels of JSON")
    if isinstance(value, list):
        return [_as_tree(entry, depth + 1) for entry in value]
    return {_encodable(name): _as_tree(part, depth + 1) for name, part in value.items()}


def _encodable(text: str) -> str:
    """JSON can spell half a character, which no table can hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _unless_an_error(document: Tree) -> Tree:
    """A server that fails after it has answered 200 can say so only in the body, as Awin's does."""
    if isinstance(document, dict):
        named = {key(name): tree for name, tree in document.items()}
        error = named.get("error") or named.get("errors")
        is_an_item = named.keys() & {"id", "sku", "price"}
        if error and error not in ("false", "0") and not is_an_item:
            details = [named, *objects(error)]
            said = next((each["message"] for each in details if each.get("message")), error)
            raise FeedError(
                "unreadable",
                f"The feed reports an error, so it may not be whole: {quoted(said, 200)}. "
                "Fetch it again.",
            )
    return document


def _outline(tree: Tree, path: Path, seen: Counter[Path]) -> Tree:
    seen.setdefault(path, 0)
    if len(seen) > PATHS:
        raise limits.exceeded(limits.COLUMNS, "columns")
    if isinstance(tree, str):
        return tree
    if isinstance(tree, list):
        kept = tree[: max(1, SAMPLE - seen[path])]
        seen[path] += len(kept)
        return [_outline(entry, path, seen) for entry in kept]
    return {name: _outline(child, (*path, name), seen) for name, child in tree.items()}
