"""The other generations, years and models of a racket's line, for racket_family.html."""

from dataclasses import dataclass

from desk.listings import Row
from warehouse.connections import Connection, rows

_MOST_SHOWN = 60

_RELATIVES = """
    select
        rackets.racket_id, racket_title, name, model_year, shop_count,
        best_prices.price as lowest_price,
        other.series_id = this.series_id as is_in_series,
        case other.racket_id
            when this.racket_id then 'this'
            when this.previous_racket_id then 'previous'
            when this.next_racket_id then 'next'
        end as place,
        count(*) over () as total
    from catalogue.racket_families as this
    join catalogue.racket_families as other using (family_id)
    join catalogue.rackets on other.racket_id = rackets.racket_id
    join catalogue.best_prices on other.racket_id = best_prices.racket_id
    where this.racket_id = $id
    qualify row_number() over (
        order by place is null, not is_in_series, model_year desc, name, other.racket_id
    ) <= $limit
    -- A racket that states no generation stands after those of earlier years that do.
    order by
        coalesce(
            other.generation,
            max(other.generation) over (partition by other.series_id order by model_year)
        ) nulls first,
        model_year nulls first, name, other.racket_id
"""


@dataclass(frozen=True)
class Family:
    # The racket's own model, oldest first, with the racket itself.
    series: list[Row]
    others: list[Row]
    unshown_count: int


def load_family(connection: Connection, racket_id: str) -> Family:
    found = rows(connection, _RELATIVES, {"id": racket_id, "limit": _MOST_SHOWN})
    others = [row for row in found if not row["is_in_series"]]
    return Family(
        series=[row for row in found if row["is_in_series"]],
        others=sorted(others, key=lambda row: row["racket_title"]),
        unshown_count=found[0]["total"] - len(found) if found else 0,
    )
