"""Finds Search Console's report of queries in a text file, a workbook or the whole zip."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from ingest import limits
from ingest._page_views import columns
from ingest._page_views.files import sheets_in, tables_in
from ingest._page_views.reports import ROWS_ABOVE_A_HEADER, whole_number
from ingest.findings import quoted
from ingest.values import fold
from warehouse.errors import PadelScoutError

_Rows = Iterable[tuple[int, list[str]]]
_POSITION = re.compile(r"\d{1,4}([.,٫]\d+)?")
_TOTALS = {fold(name) for name in ("total", "totals", "totales", "grand total", "total general")}
# Nobody types so much, and the rules' work grows with a query's length.
_LONGEST_QUERY = 500


@dataclass
class Figures:
    clicks: int = 0
    impressions: int = 0
    # Each row's position times its impressions, and the impressions of the rows that have one.
    places: float = 0
    placed: int = 0

    @property
    def position(self) -> float | None:
        return round(self.places / self.placed, 2) if self.placed else None


@dataclass(frozen=True)
class QueryReport:
    figures: dict[str, Figures]
    # False if only its cells say that these are queries.
    is_headed: bool
    is_compared: bool


def find_queries(file: Path) -> QueryReport | None:
    found = dict(tables_in(file, _in_file, _visible))
    found = {name: report for name, report in found.items() if report.is_headed} or found
    if len(found) > 1:
        raise PadelScoutError(
            f"{file.name} holds several reports of queries: {', '.join(map(quoted, found))}. "
            "Save the right one as a file of its own, and load that."
        )
    return next(iter(found.values()), None)


def _in_file(file: Path, name: str) -> Iterator[tuple[str, QueryReport]]:
    return sheets_in(file, name, _read, _visible)


def _visible(paths: Sequence[str]) -> list[str]:
    return [path for path in paths if not PurePosixPath(path).name.startswith(".")]


def _read(rows: _Rows, name: str) -> QueryReport | None:
    cleaned = ((number, [cell.strip() for cell in row]) for number, row in rows)
    for _, header in islice(cleaned, ROWS_ABOVE_A_HEADER):
        if layout := columns.query_layout(header):
            break
    else:
        return None
    body = [(number, row) for number, row in islice(cleaned, 2 * limits.ITEMS) if any(row)]
    if next(cleaned, None):
        raise PadelScoutError(f"{name} is too large for a report of queries. Export less.")
    body = [(number, row + [""] * (len(header) - len(row))) for number, row in body]
    body = [(number, row) for number, row in body if row != header and row[layout.query]]
    if body and fold(body[-1][1][layout.query]) in _TOTALS:
        body.pop()
    if not layout.is_headed and not _are_queries([row[layout.query] for _, row in body]):
        return None
    is_compared = layout.is_compared
    if (at := columns.period_column(header)) is not None and body:
        periods = list(dict.fromkeys(row[at] for _, row in body))
        latest, is_compared = periods[columns.latest_period(periods)], len(periods) > 1
        body = [(number, row) for number, row in body if row[at] == latest]
    figures: dict[str, Figures] = {}
    for number, row in body:
        where = f"Row {number} of {name}"
        if any(row[len(header) :]):
            raise PadelScoutError(f"{where} has more cells than the header. Mend that row.")
        query = " ".join(row[layout.query][:_LONGEST_QUERY].lower().split())
        _add(figures.setdefault(query, Figures()), row, layout, where)
    # A comparison also lists the queries that only the earlier period saw.
    seen = {query: each for query, each in figures.items() if each.impressions or each.clicks}
    return QueryReport(seen, layout.is_headed, is_compared)


def _add(figures: Figures, row: list[str], layout: columns.QueryLayout, where: str) -> None:
    impressions = whole_number(row[layout.impressions], where, "impressions")
    figures.impressions += impressions
    figures.clicks += whole_number(row[layout.clicks], where, "clicks")
    if layout.position is None or not impressions or not (position := row[layout.position]):
        return
    if not _POSITION.fullmatch(position):
        raise PadelScoutError(
            f"{where} has {quoted(position)} for its position. Write a number there, as 8.4."
        )
    figures.places += float(re.sub("[,٫]", ".", position)) * impressions
    figures.placed += impressions


def _are_queries(cells: Sequence[str]) -> bool:
    """The other reports have the same columns, but only queries are written in lower case."""
    plain = sum(
        cell.islower() and not (columns.is_page(cell) or cell[0].isdigit()) for cell in cells
    )
    return 2 * plain > len(cells)
