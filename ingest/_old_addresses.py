"""An old site's addresses, from a table, a bare list, a sitemap or Search Console's export."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ingest._page_views.files import tables_in
from ingest._web.addresses import FetchError
from ingest._web.sitemaps import MAX_SITEMAP_BYTES, parse_sitemap
from ingest.bodies import Body
from ingest.decoding import open_text, opening
from ingest.delimited import SEPARATORS, Rows
from ingest.values import fold
from ingest.workbook import Workbook
from warehouse.errors import PadelScoutError
from warehouse.spreadsheet import unescape

MOST_ADDRESSES = 20_000

Row = tuple[int, list[str]]

_ROWS_ABOVE_THE_HEADER = 30
# A comment, and the fence around a table that was copied from a chat.
_NO_DATA = ("#", "```")
_ADDRESS = re.compile(r"(?:https?:)?/|[\w.-]{1,200}\.[a-z]{2,20}/", re.IGNORECASE)
_BARE_PATH = re.compile(r"[^\s/]+(/\S*|\.(html?|php|aspx?))", re.IGNORECASE)
# A line of a `_redirects` file, or Apache's "Redirect 301 /old /new".
_RULE = re.compile(
    r"(?:redirect\w* +(?:\w+ +)?)?((?:/|https?:)\S*) +((?:/|https?:)\S*)(?: +30\d!?)?",
    re.IGNORECASE,
)
_NOUNS = "(?:url|address|path|page|link|direccion|ruta|pagina|enlace)?"
_OLD = re.compile(
    f"(?:redirect)?{_NOUNS}(?:de)?(?:old|from|source|antigu[ao]|viej[ao]|origen|desde){_NOUNS}"
)
_NEW = re.compile(
    f"(?:redirects?)?{_NOUNS}(?:de)?"
    f"(?:new|to|target|destination|nuev[ao]|destino|hacia|racket|pala){_NOUNS}|redirect(?:url)?"
)


@dataclass(frozen=True)
class OldAddress:
    """As it was written."""

    old: str
    new: str = ""


def read_old_addresses(file: Path) -> list[OldAddress]:
    found = [address for _, table in tables_in(file, _in_file) for address in table]
    if not found:
        raise PadelScoutError(
            f"{file.name} holds no address. Give one a line, as /old/page.html or as a whole URL, "
            "or a table with the columns old and new."
        )
    if len(found) > MOST_ADDRESSES:
        raise _too_many(file.name)
    return found


def _in_file(file: Path, name: str) -> Iterator[tuple[str, list[OldAddress]]]:
    body = Body.of(file)
    if body.size > MAX_SITEMAP_BYTES:
        raise _too_many(name)
    if body.is_workbook:
        workbook = Workbook(body)
        for sheet in workbook.sheets:
            yield sheet, _in_rows(workbook.rows(sheet), name)
    elif opening(body).startswith("<"):
        yield name, _in_sitemap(body, name)
    else:
        with open_text(body, None) as text:
            separator = _separator(list(islice(text, _ROWS_ABOVE_THE_HEADER)))
            text.seek(0)
            yield name, _in_rows(Rows(text, separator), name)


def _in_sitemap(body: Body, name: str) -> list[OldAddress]:
    try:
        with body.open() as stream:
            sitemap = parse_sitemap(stream.read(), "")
    except FetchError as error:
        why = "It is no sitemap." if error.cause == "wrong_format" else str(error)
        raise PadelScoutError(
            f"{name} could not be read. {why} Save the old site's sitemap.xml again."
        ) from None
    if sitemap.sitemaps:
        raise PadelScoutError(
            f"{name} only lists other sitemaps, such as {sitemap.sitemaps[0].url}. "
            "Save each of those, and import it."
        )
    return [OldAddress(entry.url) for entry in sitemap.entries]


def _separator(lines: Sequence[str]) -> str:
    """The first in the header, or else in the first row of addresses that has one."""
    marks = f"[{''.join(SEPARATORS)}]"
    tables = [(line, re.split(marks, line.replace('"', "").strip())) for line in lines]
    headers = [line for line, cells in tables if any(_OLD.fullmatch(fold(c)) for c in cells)]
    data = [line for line, cells in tables if any(_ADDRESS.match(c.strip()) for c in cells)]
    for line in headers[:1] or data:
        if found := re.search(marks, re.sub(r'"[^"]*"', "", line)):
            return found[0]
    # One column, so a comma is part of its address.
    return "\t"


def _in_rows(numbered: Iterable[Row], name: str) -> list[OldAddress]:
    filled = (_cells(row) for _, row in numbered if any(map(str.strip, row)))
    rows = list(
        islice((row for row in filled if not row[0].startswith(_NO_DATA)), 2 * MOST_ADDRESSES)
    )
    if not (layout := _layout(rows[:_ROWS_ABOVE_THE_HEADER], name)):
        return []
    start, old_at, new_at = layout
    header = rows[start - 1] if start else None
    return [
        OldAddress(row[old_at], row[new_at] if new_at is not None and new_at < len(row) else "")
        for row in rows[start:]
        if old_at < len(row) and row[old_at] and row != header
    ]


def _cells(row: list[str]) -> list[str]:
    cells = [unescape(cell.strip().strip("\u200b\ufeff")) for cell in row]
    rule = not any(cells[1:]) and _RULE.fullmatch(cells[0])
    return list(rule.groups()) if rule else cells


def _layout(rows: Sequence[list[str]], name: str) -> tuple[int, int, int | None] | None:
    """The first row of addresses, their column, and the column of their targets."""
    for number, row in enumerate(rows):
        if (old_at := _headed(row, _OLD)) is not None and not any(map(_ADDRESS.match, row)):
            return number + 1, old_at, _headed(row, _NEW)
    for shape in (_ADDRESS.match, _BARE_PATH.fullmatch):
        for number, row in enumerate(rows):
            if places := [at for at, cell in enumerate(row) if shape(cell)]:
                return _layout_by_cells(rows, number, places, name)
    return None


def _layout_by_cells(
    rows: Sequence[list[str]], start: int, places: list[int], name: str
) -> tuple[int, int, int | None] | None:
    old_at, header = places[0], rows[start - 1] if start else []
    # Search Console's sheet of filters names a page too.
    if fold(rows[0][0]).startswith("filt"):
        return None
    if sum(map(bool, header)) < 2:
        while (
            start
            and old_at < len(rows[start - 1])
            and _BARE_PATH.fullmatch(rows[start - 1][old_at])
        ):
            start -= 1
        return start, old_at, old_at + 1
    new_at = _headed(header, _NEW)
    if new_at == old_at or (new_at is None and len(places) > 1):
        raise PadelScoutError(
            f"{name} does not say which column holds the old addresses and which their targets. "
            "Head them old and new."
        )
    return start, old_at, new_at


def _headed(row: Sequence[str], headers: re.Pattern[str]) -> int | None:
    return next((at for at, cell in enumerate(row) if headers.fullmatch(fold(cell[:200]))), None)


def _too_many(name: str) -> PadelScoutError:
    return PadelScoutError(
        f"{name} is too large: a site keeps at most {MOST_ADDRESSES:,} old addresses. Keep those "
        "that have readers or links, such as Search Console's pages."
    )
