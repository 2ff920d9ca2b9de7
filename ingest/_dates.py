"""When a sale or an offer starts and ends, from the dates that shops write in columns."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple

from ingest._stock_words import words
from ingest.values import _is_no_date, read_moment, read_window
from warehouse import clock

Order = Literal["day first", "month first"]
_ORDERS: tuple[Order, ...] = ("day first", "month first")

_TIME = r"(?:[ ,T]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([AP])\.?M\.?)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}")
# 26-11-24 could also start with its year, so dashes need all four digits.
_YEAR_LAST = re.compile(rf"(\d\d?)(?=[./]|-\d\d?-\d{{4}})([-/.])(\d\d?)\2(\d{{4}}|\d\d){_TIME}")
_MONTH = (
    "(?:jan|ene|gen|fe[bv]|mar|maa|mrt|a[pbv]r|ma[yigj]|mei|ju[nli]|giu|lug|aug|ago|aou"
    "|se[pt](?!s)|o[cktu]t|nov|d[ei][cz])[a-z]{0,7}"
)
_LIKE_A_DATE = re.compile(
    rf"(?:[a-z]+ ){{0,2}}(?:\d{{1,4}} \d\d? \d{{1,4}}|\d\d? ?(?:[a-z]{{2}} )?{_MONTH}"
    rf"|{_MONTH} \d\d?(?:\d\d|st|nd|rd|th)?)(?: de| \d+| [ap]m| h| uhr)*"
)


class Window(NamedTuple):
    """Either end may be open. With a fault, both are."""

    starts_at: datetime | None = None
    ends_before: datetime | None = None
    fault: Literal["unreadable"] | None = None
    # Until then, whether the window is open depends on how its days and months are read.
    doubtful_before: datetime | None = None


class Dates:
    """Reads one feed's dates. Is 03/04/26 in March or April? Its other dates decide."""

    def __init__(self, every_date: Iterable[str], zone: tzinfo, hint: Order | None = None) -> None:
        self._zone = zone
        shown = {next(iter(found)) for found in map(_by_order, every_date) if len(found) == 1}
        self._hint = None if shown else hint
        self._order = shown.pop() if len(shown) == 1 else None

    def of_sale(self, both: str | None, start: str | None, end: str | None) -> Window:
        """Failing the feed's other dates, a sale starts before it ends. Then the hint decides."""
        if both:
            edges = read_window(both, self._zone)
            return Window(*edges) if edges else Window(fault="unreadable")
        windows = {order: self._window(start, end, self._order or order) for order in _ORDERS}
        possible = {order: w for order, w in windows.items() if not _is_empty(w)} or windows
        if self._hint in possible:
            return possible[self._hint]
        if len(readings := set(possible.values())) == 1:
            return readings.pop()
        starts = {w.starts_at for w in readings if w.starts_at}
        ends = {w.ends_before for w in readings if w.ends_before}
        doubtful = [moment for edge in (starts, ends) if len(edge) > 1 for moment in edge]
        return self._window(start, end, None)._replace(doubtful_before=max(doubtful, default=None))

    def of_offer(self, start: str | None, end: str | None) -> Window:
        start, end = (text if re.search("[0-9]", text or "") else None for text in (start, end))
        return self._window(start, end, self._order)

    def _window(self, start: str | None, end: str | None, order: Order | None) -> Window:
        """With no order, the time that lies inside it however its days and months are read."""
        starts, ends = self._readings(start, order), self._readings(end, order)
        if not starts or not ends:
            return Window(fault="unreadable")
        try:
            return Window(
                max((self._in_utc(moment) for moment in starts if moment), default=None),
                min((self._in_utc(_after(moment)) for moment in ends if moment), default=None),
            )
        except OverflowError:
            return Window(fault="unreadable")

    def _readings(self, text: str | None, order: Order | None) -> set[datetime | None]:
        """Each moment that the text can mean. None is no date, and an empty set is unreadable."""
        if not text or _is_no_date(text):
            return {None}
        if found := _by_order(text):
            return {found[order]} if order in found else set(found.values())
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


def _is_like_a_date(text: str) -> bool:
    """Also one that cannot be read, such as "20 dic" or "20/12". A sentence is not."""
    if Dates((), UTC)._readings(text, None) or re.fullmatch(r"\d\d?(/\d+|\.\d\d?\.)", text):
        return True
    if re.match(r"\d{1,4}([-/.])\d\d?\1\d", text):
        return True
    plain = " ".join(re.sub(r"[|-]", " ", words(text[:100])).split())
    return "%" not in text and bool(_LIKE_A_DATE.fullmatch(plain))


def _is_empty(window: Window) -> bool:
    return bool(window.starts_at and window.ends_before and window.starts_at >= window.ends_before)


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
