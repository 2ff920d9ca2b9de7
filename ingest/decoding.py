"""A feed's bytes as text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ingest.bodies import Body
from ingest.errors import FeedError
from warehouse import _text

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")


@contextmanager
def open_text(body: Body, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    """Every kind of line end reads as a newline."""
    if body.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise FeedError("unreadable", "This is an old or a locked Excel file. Save it as xlsx.")
    chosen = _encoding_of(body, encoding)
    with body.open() as stream:
        try:
            yield io.TextIOWrapper(stream, *_text.mixed(_text.required(chosen)))
        except UnicodeError:
            tried = "UTF-8 or Windows-1252" if chosen in (_text.WESTERN, None) else chosen
            raise FeedError(
                "ambiguous",
                f"The feed is not text in {tried}. Save it as UTF-8, or name its encoding in the "
                'feed\'s settings, as in encoding = "windows-1250".',
            ) from None


def opening(body: Body) -> str:
    """The first characters, read well enough to tell the format by."""
    text = body.head.decode(*_text.mixed(body._detected or _text.WESTERN, "replace"))
    return text.lstrip("\ufeff \t\r\n")


def _unusual_encoding(body: Body, configured: str | None) -> str | None:
    """The name that people know it by, unless the feed is read as UTF-8."""
    name = _encoding_of(body, configured)
    if not name or name.startswith("utf-8") or body.is_workbook:
        return None
    return re.sub(r"^(CP|WINDOWS-)(?=125)", "Windows-", name.upper()).replace("ISO8", "ISO-8")


def _encoding_of(body: Body, configured: str | None) -> str | None:
    declared = _DECLARED.match(body.head)
    return _text.choose(body._detected, configured, declared[1].decode() if declared else None)
