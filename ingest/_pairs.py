"""Set a reading's items beside those of the last good run."""

import math
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from ingest.items import Reading
from ingest.ledger import Ledger, Run


@dataclass(frozen=True)
class Pairs:
    before: pl.DataFrame
    now: pl.DataFrame
    # The items that both have. The last good run's columns end in `_before`.
    both: pl.DataFrame
    # The items of `before` that the feed now marks as not for sale.
    withdrawn: pl.DataFrame

    @classmethod
    def of(cls, before: pl.DataFrame, reading: Reading) -> "Pairs":
        now = reading.items
        old = before.rename(lambda name: f"{name}_before")
        by_sku = now.join(old, left_on="sku", right_on="sku_before", coalesce=False)
        if len(by_sku) == len(before):
            return cls(before, now, by_sku.sort("position"), before.clear())
        # A shop may renumber its SKUs, all or some, and may give the old numbers to other items.
        by_title = now.unique("title", keep="none").join(
            old.unique("title_before", keep="none"),
            left_on="title",
            right_on="title_before",
            coalesce=False,
        )
        is_renumbered = len(by_sku) < min(len(before), len(now)) / 2
        first, rest = (by_title, by_sku) if is_renumbered else (by_sku, by_title)
        rest = rest.join(first, "sku", "anti").join(first, "sku_before", "anti")
        both = pl.concat([first, rest]).sort("position")
        # Variants that share a SKU are recorded as SKU#VARIANT.
        marked = list(reading.withdrawn)
        is_marked = pl.col("sku").is_in(marked) | (
            pl.col("sku").str.replace("#[^#]*$", "").is_in(marked)
        )
        gone = before.join(both, left_on="sku", right_on="sku_before", how="anti")
        return cls(before, now, both, gone.filter(is_marked))

    def contradicted(self, at: datetime) -> list[int]:
        """The last good run's items that the reading prices otherwise, or no longer sells."""

        def holds(what: str, suffix: str = "") -> pl.Expr:
            starts = pl.col(f"{what}_starts_at{suffix}")
            ends = pl.col(f"{what}_ends_before{suffix}")
            return (starts <= at).fill_null(True) & (ends > at).fill_null(True)

        differing = self.both.filter(
            (pl.col("price") != pl.col("price_before"))
            | pl.col("sale_price").ne_missing(pl.col("sale_price_before"))
            | (holds("sale") != holds("sale", "_before"))
            | (~holds("offer") & holds("offer", "_before"))
            | (~pl.col("in_stock").fill_null(True) & pl.col("in_stock_before").fill_null(True))
        )
        return sorted([*differing["item_id_before"], *self.withdrawn["item_id"]])


def known_prices(ledger: Ledger, last_good: Run) -> pl.DataFrame:
    """Each regular, sale and list price that an item had in a good run, up to this one."""
    ledger.commit()
    run_ids = {
        run.sightings_run_id
        for run in ledger.runs(last_good.retailer)
        if run.looked_at <= last_good.looked_at and not ledger.is_void(run)
    }
    with ledger.workspace.read() as connection:
        known: pl.DataFrame = connection.sql(
            """with prices as (
                select distinct item_id, unnest([price, sale_price, list_price]) as price
                from raw.sightings where run_id in (select unnest(?))
            )
            select distinct sku, title, cast(price * 100 as bigint) as known
            from prices inner join raw.items using (item_id) where price > 0""",
            params=[list(run_ids - {None})],
        ).pl()
    return known


def is_known(items: pl.DataFrame, column: str, known: pl.DataFrame, within: float) -> pl.Series:
    """Whether each pair's price is near one that the item had, under this SKU or another."""
    rows = items.with_row_index("row").with_columns(level=pl.col(column).log()).sort("level")
    levels = known.with_columns(level=pl.col("known").log()).sort("level")
    # Only the nearest price is joined, as thousands of items may share a title.
    near = pl.concat(
        rows.select("row", "level", key=own).join_asof(
            levels.select("level", "known", key=theirs),
            on="level",
            by="key",
            strategy="nearest",
            tolerance=math.log(within),
            check_sortedness=False,
        )
        for own, theirs in (("sku", "sku"), ("sku_before", "sku"), ("title", "title"))
    ).drop_nulls("known")
    return rows["row"].sort().is_in(near["row"].implode())
