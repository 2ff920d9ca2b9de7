"""Finds the report of pages in a text file, a workbook, or a zip of many reports."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import TypeVar
from zipfile import ZipFile, is_zipfile

from ingest import bodies, limits
from ingest._page_views.reports import Report, read_report
from ingest.decoding import open_text, opening
from ingest.delimited import SEPARATORS, Rows
from ingest.findings import quoted
from ingest.workbook import Workbook
from warehouse.errors import PadelScoutError

_Table = TypeVar("_Table")
# Gives the tables of one file, each with its name. It is told the file's own name.
_Reader = Callable[[Path, str], Iterator[tuple[str, _Table]]]
# Of a zip's members or a workbook's sheets, those worth reading.
_Choice = Callable[[Sequence[str]], list[str]]

_MOST_REPORTS = 100
# Plausible's entry and exit pages look just like its pages, so there only the name tells.
_PAGES = re.compile(r"(imported_)?(pages|p.{1,2}ginas|seiten|pagine)(_\d+)*(\.csv)?", re.I)
_OTHER_PAGES = re.compile(r"(imported_)?(entry_pages|exit_pages|referrers|custom_\w+)[_.]", re.I)


def read_export(file: Path) -> Report:
    if not (found := dict(tables_in(file, _in_file))):
        raise PadelScoutError(
            f"{file.name} has no column for pages with one for their views or clicks, or it names "
            "no page by its path or URL. Export the report of pages, not of titles. If its "
            'language is not known here, head the column of views "views".'
        )
    if len(found) > 1:
        raise PadelScoutError(
            f"{file.name} holds several reports of pages: {', '.join(map(quoted, found))}. "
            "Save the right one as a file of its own, and load that."
        )
    return found.popitem()[1]


def tables_in(
    file: Path, read: _Reader[_Table], likely: _Choice | None = None
) -> Iterator[tuple[str, _Table]]:
    """What `read` finds in a file, or in each likely member of a zip."""
    if is_zipfile(file):
        with file.open("rb") as stream, bodies.open_zip(stream) as archive:
            if not bodies.is_workbook(archive):
                yield from _in_archive(archive, file.name, read, likely or _likely)
                return
    yield from read(file, file.name)


def _in_archive(
    archive: ZipFile, name: str, read: _Reader[_Table], likely: _Choice
) -> Iterator[tuple[str, _Table]]:
    tables = [each for each in archive.namelist() if re.search(r"\.(.sv|txt|xlsx)$", each, re.I)]
    members = [archive.getinfo(each) for each in likely(tables)]
    size = sum(member.file_size for member in members)
    if len(members) > _MOST_REPORTS or size > limits.UNPACKED_BYTES:
        raise PadelScoutError(f"{name} is too large. Unpack it, and load the one report.")
    with TemporaryDirectory() as folder:
        unpacked = Path(folder) / "report"
        for member in members:
            try:
                with bodies.open_member(archive, member) as source, unpacked.open("wb") as target:
                    copyfileobj(source, target)
            except bodies.DAMAGED:
                raise bodies.damaged() from None
            if member.file_size:
                yield from read(unpacked, member.filename)


def _in_file(file: Path, name: str) -> Iterator[tuple[str, Report]]:
    return sheets_in(file, name, read_report, _likely)


def sheets_in(
    file: Path,
    name: str,
    read: Callable[[Iterable[tuple[int, list[str]]], str], _Table | None],
    likely: _Choice,
) -> Iterator[tuple[str, _Table]]:
    """What `read` finds in the rows of a text file, or of each likely sheet of a workbook."""
    body = bodies.Body.of(file)
    if body.is_workbook:
        workbook = Workbook(body)
        for sheet in likely(workbook.sheets):
            if report := read(workbook.rows(sheet), name):
                yield sheet, report
        return
    if not (start := opening(body)):
        raise PadelScoutError(f"{name} is empty.")
    for separator in sorted(SEPARATORS, key=start.count, reverse=True):
        with open_text(body, None) as text:
            if report := read(Rows(text, separator), name):
                yield name, report
                return


def _likely(paths: Sequence[str]) -> list[str]:
    """Those that are named as reports of pages. In another language, any may be the one."""
    names = {path: PurePosixPath(path).name for path in paths}
    return [path for path, name in names.items() if _PAGES.fullmatch(name)] or [
        path for path, name in names.items() if name[:1] != "." and not _OTHER_PAGES.match(name)
    ]
