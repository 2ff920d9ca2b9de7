"""When a sale or an offer starts and ends, from the dates that shops write in columns."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple

from ingest.values import _is_no_date, read_moment, read_window
from warehouse import clock

Order = Literal["day first", "month first"]

_TIME = r"(?:[ ,T]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([AP])\.?M\.?)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}")
# 26-11-24 could also start with its year, so dashes need all four digits.
_YEAR_LAST = re.compile(rf"(\d\d?)(?=[./]|-\d\d?-\d{{4}})([-/.])(\d\d?)\2(\d{{4}}|\d\d){_TIME}")


class Window(NamedTuple):
    """Either end may be open. With a fault, both are."""

    starts_at: datetime | None = None
    ends_before: datetime | None = None
    fault: Literal["unreadable", "ambiguous"] | None = None


class Dates:
    """Reads one feed's dates. Is 03/04/26 in March or April? Its other dates decide."""

    def __init__(self, every_date: Iterable[str], zone: tzinfo) -> None:
        self._zone = zone
        shown = {next(iter(found)) for found in map(_by_order, every_date) if len(found) == 1}
        self._order = shown.pop() if len(shown) == 1 else None

    def of_sale(self, both: str | None, start: str | None, end: str | None) -> Window:
        if both:
            edges = read_window(both, self._zone)
            return Window(*edges) if edges else Window(fault="unreadable")
        window = self.of_offer(start, end)
        is_ambiguous = any(len(self._readings(text)) > 1 for text in (start, end))
        return Window(fault="ambiguous") if is_ambiguous and not window.fault else window

    def of_offer(self, start: str | None, end: str | None) -> Window:
        """The time that lies inside the window however its days and months are read."""
        starts, ends = self._readings(start), self._readings(end)
        if not starts or not ends:
            return Window(fault="unreadable")
        try:
            return Window(
                max((self._in_utc(moment) for moment in starts if moment), default=None),
                min((self._in_utc(_after(moment)) for moment in ends if moment), default=None),
            )
        except OverflowError:
            return Window(fault="unreadable")

    def _readings(self, text: str | None) -> set[datetime | None]:
        """Each moment that the text can mean. None is no date, and an empty set is unreadable."""
        if not text or _is_no_date(text):
            return {None}
        if found := _by_order(text):
            return {found[self._order]} if self._order in found else set(found.values())
        if match := _YEAR_FIRST.fullmatch(text.upper()):
            moment = _moment(*match.groups())
        elif re.fullmatch("[0-9]{10}", text):
            moment = datetime.fromtimestamp(int(text), UTC)
        elif re.fullmatch(r"[3-7][0-9]{4}(\.[0-9]+)?", text):
            # A spreadsheet's date that lost its format is a count of days.
            moment = datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
        elif re.search(r"\d:\d", text):
            moment = (utc := read_moment(text, self._zone)) and utc.replace(tzinfo=UTC)
        else:
            moment = read_moment(f"{text} 00:00")
        return {moment} if moment else set()

    def _in_utc(self, moment: datetime) -> datetime:
        return clock.to_utc(moment if moment.tzinfo else moment.replace(tzinfo=self._zone))


def _after(end: datetime) -> datetime:
    """A last day counts whole, also where a database or a spreadsheet adds 00:00:00 to it."""
    return end + timedelta(days=1) if not end.tzinfo and end.time() == time() else end


def _by_order(text: str) -> dict[Order, datetime]:
    if not (match := _YEAR_LAST.fullmatch(text.upper())):
        return {}
    first, mark, second, year, *clock_time = match.groups()
    year = year if len(year) == 4 else f"20{year}"
    found: dict[Order, datetime | None] = {"day first": _moment(year, second, first, *clock_time)}
    # Nobody who writes points puts the month first.
    if mark != ".":
        found["month first"] = _moment(year, first, second, *clock_time)
    return {order: moment for order, moment in found.items() if moment}


def _moment(*parts: str | None) -> datetime | None:
    *numbers, half = parts
    year, month, day, hour, minute, second = (int(number or 0) for number in numbers)
    if half:
        hour = hour % 12 + (12 if half == "P" else 0)
    with suppress(ValueError):
        return datetime(year, month, day, hour, minute, second)
    return None
