"""The price history as a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from storefront.catalogue import Span

# More rows than this would outweigh the rest of the page.
_MOST_ROWS = 60
_LATEST_ROWS = 24


class Month(NamedTuple):
    month: date
    shop: str
    lowest_cents: int
    highest_cents: int


@dataclass(frozen=True)
class HistoryTable:
    """Every span if they are few. Otherwise the latest spans, and every month in summary."""

    spans: list[Span]
    months: list[Month]


def tabulate(spans: Sequence[Span]) -> HistoryTable:
    if len(spans) <= _MOST_ROWS:
        return HistoryTable(_latest_first(spans), [])
    prices = defaultdict(list)
    for shop, first_day, last_day, cents, state in spans:
        if state == "buyable":
            for month in _months(first_day, last_day):
                prices[month, shop].append(cents)
    months = [Month(*key, min(cents), max(cents)) for key, cents in sorted(prices.items())]
    months.sort(key=lambda row: row.month, reverse=True)
    since = sorted([span.last_day for span in spans])[-_LATEST_ROWS]
    latest = _latest_first([span for span in spans if span.last_day >= since])
    return HistoryTable(latest[:_LATEST_ROWS], months)


def _latest_first(spans: Sequence[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: (-span.last_day, span.cents))


@cache
def _months(first_day: int, last_day: int) -> list[date]:
    first, last = date.fromordinal(first_day), date.fromordinal(last_day)
    counted = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    return [date(month // 12, month % 12 + 1, 1) for month in counted]
