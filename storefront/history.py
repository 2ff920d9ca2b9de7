"""The price history as a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from storefront.catalogue import Span

# More rows than this would outweigh the rest of the page.
_MOST_ROWS = 60
_LATEST_ROWS = 24


@dataclass(frozen=True)
class Month:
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
    latest = sorted(spans, key=lambda span: (-span.last_day, span.cents))
    if len(latest) <= _MOST_ROWS:
        return HistoryTable(latest, [])
    prices = defaultdict(list)
    for span in spans:
        if span.state == "buyable":
            first, last = date.fromordinal(span.first_day), date.fromordinal(span.last_day)
            for month in range(first.year * 12 + first.month - 1, last.year * 12 + last.month):
                prices[-month, span.shop].append(span.cents)
    months = [
        Month(date(-month // 12, -month % 12 + 1, 1), shop, min(cents), max(cents))
        for (month, shop), cents in sorted(prices.items())
    ]
    return HistoryTable(latest[:_LATEST_ROWS], months)
