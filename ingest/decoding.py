"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ingest.bodies import Body
from ingest.errors import FeedError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")
# Shops declare one of these and send another, so the bytes decide.
_OFTEN_MISDECLARED = {"utf-8", "utf-16", "iso8859-1", "cp1252", "ascii"}
# What another code page looks like when it is read as Windows-1252: a run of accented letters, a
# symbol that no shop uses, or a symbol or a capital in the middle of a word.
_NOT_WESTERN = re.compile(
    rb"[\xc0-\xff]{4}|[\x81-\x83\x86-\x89\x8d-\x90\x98\x9d\xa4\xa6\xac\xaf\xb8]"
    rb"|[A-Za-z][\xa1-\xa3\xa5\xa7\xb1\xb3\xb6\xb9\xbc-\xbf][a-z]|[a-z][\xc0-\xd6][a-z]"
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are taken for Windows-1252, so long as the result is plausible."""
    assert isinstance(error, UnicodeDecodeError)
    if _NOT_WESTERN.search(error.object, max(0, error.start - 1), error.end + 3):
        raise error
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


@contextmanager
def open_text(body: Body, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    """Every kind of line end reads as a newline."""
    if body.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise FeedError("unreadable", "This is an old or a locked Excel file. Save it as xlsx.")
    name = _marked(body.head) or encoding or _declared(body.head) or "utf-8"
    errors = "windows-1252" if name.startswith("utf-8") and not encoding else "strict"
    with body.open() as stream:
        try:
            yield io.TextIOWrapper(stream, name, errors)
        except UnicodeError:
            tried = encoding or ("UTF-8 or Windows-1252" if name.startswith("utf-8") else name)
            raise FeedError(
                "ambiguous",
                f"The feed is not text in {tried}. Save it as UTF-8, or name its encoding in the "
                'feed\'s settings, as in encoding = "windows-1250".',
            ) from None


def opening(body: Body) -> str:
    """The first characters, read well enough to tell the format by."""
    return body.head.decode(_marked(body.head) or "utf-8", "ignore").lstrip("\ufeff \t\r\n")


def _marked(head: bytes) -> str | None:
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name
    # UTF-16 without a mark shows in the zero half of each Latin letter.
    for offset, name in enumerate(("utf-16-be", "utf-16-le")):
        if head[offset:200:2].count(0) > len(head[:200]) / 4:
            return name
    return None


def _declared(head: bytes) -> str | None:
    if not (match := _DECLARED.match(head)):
        return None
    try:
        name = codecs.lookup(io.TextIOWrapper(io.BytesIO(), match[1].decode()).encoding).name
    except LookupError:
        return None
    return None if name in _OFTEN_MISDECLARED else name
