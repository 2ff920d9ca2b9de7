"""The `public` schema, read into objects. It is all that the site knows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from itertools import groupby, islice
from typing import Any

import pyarrow

from storefront._measured import Analyst
from storefront.catalogue._histories import Histories, Span
from storefront.catalogue._levels import go_together, may_offer, with_research
from storefront.catalogue._rackets import (
    Comparison,
    Likeness,
    Offer,
    Racket,
    Specification,
    Statement,
)
from storefront.catalogue._reading import read_rackets
from storefront.catalogue._rows import printable, public_tables, select
from warehouse.connections import Connection, rows

__all__ = [
    "Catalogue",
    "Comparison",
    "Drop",
    "Edition",
    "Histories",
    "Likeness",
    "Offer",
    "Racket",
    "Span",
    "Specification",
    "Statement",
    "read_catalogue",
]

# Every page of a model lists its other years, so a feed of namesakes would fill them all.
_MOST_NAMESAKES = 4
_MOST_OTHER_YEARS = 8
_ALL = slice(None)
_READ_INTO_OBJECTS = ("edition", "rackets", "offers", "price_spans", "price_drops", "old_addresses")


@dataclass(frozen=True)
class Edition:
    as_of: datetime
    shop_count: int
    verdict_days: int
    min_covered_days: int
    min_change_percent: int
    drop_days: int
    history_days: int


@dataclass(frozen=True)
class Drop:
    racket_id: str
    day: date
    shop: str
    price: Decimal
    previous_price: Decimal
    drop_share: Decimal
    percent: int
    # By how much the shop raised its shipping. The share and the percent count it.
    added_shipping: Decimal = Decimal(0)


@dataclass(frozen=True)
class Catalogue:
    edition: Edition
    # Those on sale at the most shops come first.
    rackets: Mapping[str, Racket]
    drops: Sequence[Drop]
    # A path that was once published, and where it leads now, if anywhere.
    old_addresses: Mapping[str, str | None]
    # The ids of the rackets whose pages this process writes, and their histories alone.
    share: Sequence[str]
    histories: Histories
    # The other tables of `public`, by name. Each is turned into rows when a page first asks.
    _tables: Mapping[str, pyarrow.Table] = field(default_factory=dict)
    _rows: dict[tuple[str, str | None], Any] = field(default_factory=dict)

    def rows(self, table: str) -> list[dict[str, Any]]:
        """In no sure order. A site of an earlier release may lack the table, and then has none."""
        if (table, None) not in self._rows:
            found = self._tables[table].to_pylist() if table in self._tables else []
            self._rows[table, None] = [printable(row) for row in found]
        return list(self._rows[table, None])

    def rows_by(self, table: str, column: str) -> Mapping[Any, list[dict[str, Any]]]:
        if (table, column) not in self._rows:
            groups = defaultdict(list)
            for row in self.rows(table):
                groups[row[column]].append(row)
            self._rows[table, column] = dict(groups)
        grouped: Mapping[Any, list[dict[str, Any]]] = self._rows[table, column]
        return grouped

    @cached_property
    def brands(self) -> dict[str, list[Racket]]:
        """Rackets by the path of their brand's page."""
        return dict(sorted(self._grouped("brand_path").items()))

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self)

    def other_years(self, racket: Racket) -> list[Racket]:
        """The model's other years and generations that its page may offer, the newest first."""
        beside = (racket.next_racket_id, racket.previous_racket_id)
        neighbours = [self.rackets[key] for key in beside if key and key in self.rackets]
        offered = {
            other.racket_id: other
            for other in (*neighbours, *self._series[racket.series_id or racket.model_id])
            if _newest_first(other) != _newest_first(racket) and may_offer(racket, other)
        }
        return sorted(islice(offered.values(), _MOST_OTHER_YEARS), key=_newest_first)

    @cached_property
    def _series(self) -> dict[str, list[Racket]]:
        """Each model's newest rackets, with only a few namesakes of any one year."""
        groups = defaultdict(list)
        for racket in sorted(self.rackets.values(), key=_newest_first):
            groups[racket.series_id or racket.model_id].append(racket)
        return {
            series_id: [
                racket
                for _, namesakes in islice(groupby(rackets, _newest_first), _MOST_OTHER_YEARS + 1)
                for racket in islice(namesakes, _MOST_NAMESAKES)
            ]
            for series_id, rackets in groups.items()
        }

    def are_alternatives(self, racket: Racket, other_id: str) -> bool:
        """False where the other is absent, or research has since set the two apart."""
        other = self.rackets.get(other_id)
        return other is not None and go_together(racket, other)

    def _grouped(self, name: str) -> dict[str, list[Racket]]:
        groups = defaultdict(list)
        for racket in self.rackets.values():
            groups[getattr(racket, name)].append(racket)
        return groups


def _newest_first(racket: Racket) -> tuple[int, float]:
    return -(racket.model_year or 0), -(racket.generation or 0)


def read_catalogue(
    connection: Connection, *, only: Sequence[str] | None = None, share: slice = _ALL
) -> Catalogue:
    """From the warehouse or the public database. `only` limits it to some rackets."""
    rackets, tables = read_rackets(connection, only), public_tables(connection)
    own_ids = list(rackets)[share]
    drops = select(connection, "price_drops", "day desc, drop_share desc, 1", only)
    return Catalogue(
        edition=Edition(**rows(connection, "from public.edition")[0]),
        # Only the public database has analyses. The warehouse has none.
        rackets=with_research(connection, rackets) if "analyses" in tables else rackets,
        drops=[Drop(**row) for row in drops],
        old_addresses=dict(connection.execute("from public.old_addresses order by 1").fetchall()),
        share=own_ids,
        histories=Histories(connection, own_ids),
        _tables={
            table: connection.sql(f'from public."{table}"').to_arrow_table()
            for table in tables
            if table not in (*_READ_INTO_OBJECTS, "analyses")
        },
    )
