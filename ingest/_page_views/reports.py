"""The views of one period, out of rows that may hold several tables, periods or days."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from ingest import limits
from ingest._page_views import columns
from ingest._written_dates import WrittenDates
from ingest.findings import quoted
from warehouse.errors import PadelScoutError

_LONGEST_SPAN = timedelta(days=31)
_RECENT_SPAN = timedelta(days=28)
ROWS_ABOVE_A_HEADER = 30
# Views are whole numbers, so a mark before three digits can only part thousands.
_COUNT = re.compile(r"(\d{1,12}|\d{1,3}(?:[.,'’٬\s]\d{2,3}){0,2}[.,'’٬\s]\d{3})(?:[.,]00?)?")
# GA4 writes "# End date: 20260930" in the interface's language, or "# 20260901-20260930".
_STATED_DATE = re.compile(r"[-:：#] ?(20\d{6})\W*$")


@dataclass(frozen=True)
class Report:
    views: Counter[str]
    ends_on: datetime | None
    # What the file holds beyond the period that was taken, in words.
    left_out: str | None


class _Table:
    def __init__(self, header: list[str], views_at: int, ends_on: datetime | None) -> None:
        self.ends_on = ends_on
        self.views: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.header, self._views_at = header, views_at
        self._page_at: int | None = None
        self._period_at, self._day_at = columns.period_column(header), columns.day_column(header)

    def add(self, row: list[str], where: str) -> None:
        if self._page_at is None:
            self._page_at = columns.page_column(self.header, row)
        page, count, period, day = (
            row[at] if at is not None and at < len(row) else ""
            for at in (self._page_at, self._views_at, self._period_at, self._day_at)
        )
        # A total, "(not set)", or the "% change" between two periods.
        if "/" not in page or "%" in period:
            return
        if any(row[len(self.header) :]):
            raise PadelScoutError(f"{where} has more cells than the header. Mend that row.")
        self.views[period, day][page] += whole_number(count, where, "views")


def whole_number(cell: str, where: str, what: str) -> int:
    if not (whole := _COUNT.fullmatch(cell)):
        raise PadelScoutError(
            f"{where} has {quoted(cell)} for its {what}. Write a whole number there."
        )
    return int(re.sub(r"\D", "", whole[1]))


def read_report(rows: Iterable[tuple[int, list[str]]], name: str) -> Report | None:
    """None if the rows hold no table of pages and their views."""
    if not (tables := _tables(rows, name)):
        return None
    # Of tables that end on one day, the first is all readers and the others are segments.
    table = max(tables, key=lambda each: each.ends_on or datetime.min)
    periods = list(dict.fromkeys(period for period, _ in table.views))
    latest = periods[columns.latest_period(periods)]
    by_day = {day: views for (period, day), views in table.views.items() if period == latest}
    is_compared = len(tables) > 1 or len(periods) > 1
    left_out = "the periods or segments that it compares with" if is_compared else None
    if list(by_day) == [""]:
        return Report(by_day[""], table.ends_on, left_out)

    days = _read_days(by_day, name)
    last = max(days.values())
    if last - min(days.values()) >= _LONGEST_SPAN:
        days = {text: day for text, day in days.items() if last - day < _RECENT_SPAN}
        left_out = f"all but its last {_RECENT_SPAN.days} days"
    views: Counter[str] = Counter()
    for text in days:
        views.update(by_day[text])
    return Report(views, table.ends_on or last, left_out)


def _tables(rows: Iterable[tuple[int, list[str]]], name: str) -> list[_Table]:
    tables: list[_Table] = []
    table, ends_on, strays, is_after_comment = None, None, 0, False
    for count, (number, cells) in enumerate(rows):
        if count > 2 * limits.ITEMS or len(cells) > limits.COLUMNS:
            raise PadelScoutError(f"{name} is too large for a report of pages. Export less.")
        row = [cell.strip() for cell in cells]
        if not any(row):
            continue
        if row[0].startswith("#") and (len(row[0]) > 1 or not any(row[1:])):
            is_after_comment = True
            if stated := _STATED_DATE.search(" ".join(row)[:200]):
                ends_on = min(WrittenDates(()).readings(stated[1]), default=None)
                table = None
            continue
        if (views_at := _as_header(row)) is not None:
            # A header that is merely repeated goes on with the same table.
            if not table or row != table.header or is_after_comment:
                tables.append(table := _Table(row, views_at, ends_on))
        elif table and is_after_comment and not _is_data(row):
            # The header of another kind of report.
            table = None
        elif table:
            table.add(row, f"Row {number} of {name}")
        elif not ends_on and (strays := strays + 1) > ROWS_ABOVE_A_HEADER:
            break
        is_after_comment = False
    return [table for table in tables if table.views]


def _as_header(row: list[str]) -> int | None:
    return None if _is_data(row) or len(row) < 2 else columns.views_column(row)


def _is_data(row: list[str]) -> bool:
    return any(cell.isdigit() or columns.is_page(cell) for cell in row)


def _read_days(texts: Collection[str], name: str) -> dict[str, datetime]:
    dates, days = WrittenDates(texts), {}
    for text in texts:
        if len(readings := dates.readings(text)) != 1:
            fault = "may have the day or the month first" if readings else "is no date"
            raise PadelScoutError(
                f"In {name}, {quoted(text)} {fault}. Write its dates as 2026-01-31."
            )
        days[text] = readings.pop()
    return days
