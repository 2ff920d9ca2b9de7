"""An XML feed or sitemap, without what a shop's plug-ins print before and after it."""

import re
from collections.abc import Iterable, Iterator

# How much stray output may stand on either side.
_LONGEST = 1 << 18
_ROOT = re.compile(r"<((?:\w+:)?(?:rss|feed|rdf|urlset|sitemapindex))(?=[\s/>])", re.IGNORECASE)
_DECLARATION = re.compile(r"<\?xml\s[^<>]*\?>")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PAGE_OR_DOCTYPE = re.compile(r"<(?:!doctype|html|head|body)\b", re.IGNORECASE)
_TAG = re.compile(r"<([A-Za-z][\w:.-]*)[\s/>]")
# What PHP's warnings and plug-ins' notices start with. Another tag is the root of other XML.
_NOTICE_TAG = re.compile(
    r"br|b|i|p|a|em|hr|h\d|div|span|pre|code|font|small|strong|center|table|ul|script|style|link"
    r"|meta|img",
    re.IGNORECASE,
)


def trim_chunks(chunks: Iterable[str]) -> Iterator[str]:
    """Anything but a feed or a sitemap passes unchanged, for its reader to refuse."""
    chunks = iter(chunks)
    held = ""
    while len(held) < _LONGEST and (chunk := next(chunks, "")):
        held += chunk
    held, root = _from_the_root(held.lstrip("\ufeff \t\r\n"))
    for chunk in chunks:
        held += chunk
        if len(held) > _LONGEST:
            yield held[:-_LONGEST]
            held = held[-_LONGEST:]
    yield _to_the_end_of(root, held) if root else held


def trim(body: bytes) -> bytes:
    # Latin-1 gives every byte back, whatever the real encoding.
    return "".join(trim_chunks([body.decode("latin-1")])).encode("latin-1")


def trim_start(head: bytes) -> bytes:
    # A workbook is a zip, whose packed bytes may spell anything.
    if head.startswith(b"PK\x03\x04"):
        return head
    return _from_the_root(head.decode("latin-1"))[0].encode("latin-1")


def _from_the_root(text: str) -> tuple[str, str | None]:
    head = _COMMENT.sub(lambda comment: " " * len(comment[0]), text[:_LONGEST])
    if head.lstrip().startswith("{") or not (root := _ROOT.search(head)):
        return text, None
    before = head[: root.start()]
    tag = _TAG.search(before)
    if _PAGE_OR_DOCTYPE.search(before) or (tag and not _NOTICE_TAG.fullmatch(tag[1])):
        return text, None
    # The declaration names the encoding, and a warning may stand on either side of it.
    declaration = _DECLARATION.search(before)
    mark = "\xef\xbb\xbf" if text.startswith("\xef\xbb\xbf") else ""
    return mark + (declaration[0] if declaration else "") + text[root.start() :], root[1]


def _to_the_end_of(root: str, text: str) -> str:
    """XML that is cut short has no such end, and a second document is no stray output."""
    end = max((found.end() for found in re.finditer(rf"</{root}\s*>", text)), default=None)
    return text if end is None or _ROOT.search(text, end) else text[:end]
