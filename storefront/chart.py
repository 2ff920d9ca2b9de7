"""The geometry of the price chart.

Lines are drawn in days and cents, and stretched to fit by the browser. So they are exact, and the
page's script reads its figures from them. Labels are placed in percent, and keep their size.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import attrgetter

from storefront.catalogue import Span

_MIN_DAYS = 14
# A stretch of line shorter than this share of the width would vanish on a phone, and gets a dot.
_SMALLEST_LINE = 1 / 70


@dataclass(frozen=True)
class Line:
    shop: str
    paths: dict[str, str]
    dots: dict[str, str]
    # Where prices in doubt are marked, in percent. They do not stretch the scale.
    doubts: list[tuple[float, float]]
    # A path across the days that have no price, so that observations read as one line.
    links: str = ""


@dataclass(frozen=True)
class Chart:
    first_day: date
    days: int
    first_priced_day: date
    last_priced_day: date
    bottom: int
    top: int
    lines: list[Line]
    price_marks: list[tuple[float, int]]
    day_marks: list[tuple[float, date]]

    def _shows(self, state: str) -> bool:
        return any(state in line.paths for line in self.lines)


def draw(spans: Sequence[Span], today: date) -> Chart:
    """`spans` are in order of shop and day."""
    end = today.toordinal() + 1
    first_priced_day = min([span.first_day for span in spans])
    start = min(end - _MIN_DAYS, first_priced_day)
    days = end - start
    believed = [span.cents for span in spans if span.state != "price_in_doubt"]
    marks = _round_prices(believed or [span.cents for span in spans])
    bottom, top = marks[0], marks[-1]

    def across(day: float) -> float:
        return round(100 * (day - start) / days, 1)

    def down(cents: int) -> float:
        return round(100 * min(1, max(0, (top - cents) / (top - bottom))), 1)

    lines = []
    for shop, group in groupby(spans, key=attrgetter("shop")):
        own = list(group)
        doubted = [span for span in own if span.state == "price_in_doubt"]
        doubts = [(across(span.first_day + 0.5), down(span.cents)) for span in doubted]
        lines.append(Line(shop, *_trace(own, start, days), doubts, _links(own, start)))
    return Chart(
        first_day=date.fromordinal(start),
        days=days,
        first_priced_day=date.fromordinal(first_priced_day),
        last_priced_day=date.fromordinal(max([span.last_day for span in spans])),
        bottom=bottom,
        top=top,
        lines=lines,
        price_marks=[(down(cents), cents) for cents in marks],
        day_marks=[(across(day.toordinal() + 0.5), day) for day in _round_days(start, days)],
    )


def _trace(spans: list[Span], start: int, days: int) -> tuple[dict[str, str], dict[str, str]]:
    """A path and its dots for each state. A line breaks wherever a day has no price."""
    stretches: list[list[Span]] = []
    for span in spans:
        last = stretches[-1][-1] if stretches else None
        if last and last.state == span.state and last.last_day + 1 == span.first_day:
            stretches[-1].append(span)
        else:
            stretches.append([span])

    paths: dict[str, str] = {}
    dots: dict[str, str] = {}
    for stretch in stretches:
        first, last = stretch[0], stretch[-1]
        steps, cents = [f"M{first.first_day - start} {first.cents}"], first.cents
        for _, first_day, last_day, next_cents, _ in stretch:
            steps.append(_step(next_cents - cents, last_day - first_day + 1))
            cents = next_cents
        paths[first.state] = paths.get(first.state, "") + "".join(steps)
        is_short = last.last_day - first.first_day + 1 < days * _SMALLEST_LINE
        is_today = last.last_day - start == days - 1
        if first.state != "price_in_doubt" and (is_short or is_today):
            dot = f"M{last.last_day - start}.5 {last.cents}h0"
            dots[first.state] = dots.get(first.state, "") + dot
    return paths, dots


def _links(spans: list[Span], start: int) -> str:
    believed = (span for span in spans if span.state != "price_in_doubt")
    return "".join(
        f"M{before.last_day + 1 - start} {before.cents}l{gap} {after.cents - before.cents}"
        for before, after in pairwise(believed)
        if (gap := after.first_day - before.last_day - 1)
    )


@lru_cache(maxsize=100_000)
def _step(rise: int, days: int) -> str:
    return f"v{rise}h{days}" if rise else f"h{days}"


def _round_prices(prices: list[int]) -> range:
    """Marks that enclose the prices, and span a fifth of them, so a small move looks small."""
    low, high = min(prices), max(prices)
    margin = max((high / 5 - (high - low)) / 2, (high - low) / 25, 1)
    low, high = max(0, math.floor(low - margin)), math.ceil(high + margin)
    steps = (first * 10**power for power in range(2, 13) for first in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= high - low)
    return range(low // step * step, high + step, step)


@cache
def _round_days(start: int, days: int) -> list[date]:
    """At most four, and none so near an edge that its label would be cut."""
    first, margin = date.fromordinal(start), days // 14
    inside = [first + timedelta(offset) for offset in range(margin, days - margin)]
    if days > 75:
        inside = [day for day in inside if day.day == 1]
    return inside[:: -math.ceil(len(inside) / 4)][::-1]
