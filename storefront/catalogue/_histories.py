"""Each racket's past prices."""

from collections.abc import Sequence
from typing import NamedTuple

from storefront.catalogue._rows import ONLY
from warehouse.connections import Connection


class Span(NamedTuple):
    """Days on end at one price. There are millions, so days are ordinals and money is cents."""

    shop: str
    first_day: int
    last_day: int
    cents: int
    state: str


class Histories:
    """Price spans, kept in Arrow until a page asks for its own."""

    def __init__(self, connection: Connection, only: Sequence[str]) -> None:
        self._spans = connection.sql(
            f"""
            select racket_id, regexp_replace(shop, $unprintable, ' ', 'g') as shop,
                cast(first_day - date '0001-01-01' + 1 as integer) as first_day,
                cast(last_day - date '0001-01-01' + 1 as integer) as last_day,
                cast(price * 100 as bigint) as cents, state
            from public.price_spans where {ONLY} order by racket_id, shop, first_day
            """,
            params={"only": only, "unprintable": r"[\x00-\x1f\x7f-\x9f]"},
        ).to_arrow_table()
        self._slices: dict[str, tuple[int, int]] = {}
        start = 0
        for group in self._spans["racket_id"].value_counts().to_pylist():
            self._slices[group["values"]] = (start, group["counts"])
            start += group["counts"]

    def of(self, racket_id: str) -> list[Span]:
        spans = self._spans.slice(*self._slices.get(racket_id, (0, 0)))
        return list(map(Span, *(spans[name].to_pylist() for name in Span._fields)))
