"""The sheets of an xlsx file, as rows of text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from ingest import bodies, limits
from ingest._number_cells import number_cells
from ingest.errors import FeedError

_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>"""
)
_SAVE_AS_CSV = "Save it as CSV, which may be much larger."


class Workbook:
    def __init__(self, body: bodies.Body) -> None:
        import fastexcel

        if body.size > limits.WORKBOOK_BYTES:
            raise limits.exceeded(limits.WORKBOOK_BYTES, "bytes in a workbook", hint=_SAVE_AS_CSV)
        with body.open() as stream:
            content = stream.read()
        _check_size(content)
        with _as_feed_error():
            self._reader = fastexcel.read_excel(content)
        self.sheets = self._reader.sheet_names
        self._content = content
        # By sheet, how many empty columns the reader left out on the left.
        self._margins: dict[str, int] = {}

    def rows(self, sheet: str) -> Iterator[tuple[int, list[str]]]:
        with _as_feed_error():
            loaded = self._reader.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string")
            cells = loaded.to_polars()
            self._margins[sheet] = min(
                (c.absolute_index for c in loaded.selected_columns), default=0
            )
        return enumerate(map(list, cells.fill_null("").iter_rows()), start=1)

    def _with_amounts(
        self, rows: Iterator[tuple[int, list[str]]], sheet: str, positions: Sequence[int]
    ) -> Iterator[tuple[int, list[str]]]:
        """Writes the number cells of these columns with their currency, and beyond doubt."""
        margin = self._margins[sheet]
        with _as_feed_error(), bodies.open_zip(io.BytesIO(self._content)) as archive:
            found = number_cells(archive, sheet, [position + margin for position in positions])
            units = (
                {(row, column - margin): unit for row, column, unit in found} if positions else {}
            )
        for number, row in rows:
            for position in set(positions):
                if row[position] and (unit := units.get((number, position))) is not None:
                    # With a fourth decimal, 179.955 cannot be taken for thousands.
                    amount = re.sub(r"\.[0-9]{3}$", r"\g<0>0", row[position])
                    row[position] = f"{amount} {unit}".strip()
            yield number, row


def _check_size(content: bytes) -> None:
    """The reader holds a sheet as one full rectangle, however few of its cells are filled."""
    with bodies.open_zip(io.BytesIO(content)) as archive:
        if not bodies.is_workbook(archive):
            raise FeedError("unreadable", "The feed is an archive in an archive. Unpack it once.")
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise limits.exceeded(limits.WORKBOOK_BYTES, "bytes in a workbook", hint=_SAVE_AS_CSV)
        for member in archive.infolist():
            try:
                with bodies.open_member(archive, member) as part:
                    cells = _rectangle(part)
            except bodies.DAMAGED:
                raise bodies.damaged() from None
            if cells > limits.WORKBOOK_CELLS:
                raise limits.exceeded(limits.WORKBOOK_CELLS, "cells in a sheet", hint=_SAVE_AS_CSV)


def _rectangle(part: IO[bytes]) -> int:
    height, columns, overlap = 0, set[bytes](), b""
    while chunk := part.read(bodies.CHUNK):
        if cells := _CELL.findall(overlap + chunk):
            letters, numbers = zip(*cells, strict=True)
            columns.update(letters)
            height = max(height, *map(int, set(numbers)))
        overlap = chunk[-200:]
    return height * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[::-1]))


@contextmanager
def _as_feed_error() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    # A panic in the reader's Rust code is no Exception.
    except BaseException:
        raise FeedError("unreadable", "The workbook is damaged. Save it again.") from None
