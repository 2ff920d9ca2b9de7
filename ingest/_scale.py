"""Notice a feed whose prices are off by one factor, from its own past or from the other shops'.

Another currency and a missing tax look like that, and so does a sale. But a sale is a round
percentage, and leaves the list prices where they were, or strikes out the last price.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

import polars as pl

from ingest._factors import Ratios
from ingest._pairs import Pairs, is_known, known_prices
from ingest.findings import quoted
from ingest.items import Reading
from ingest.ledger import Ledger, Run

# docs/runs.md states these.
_FEWEST_TO_REMARK = 5
_FEWEST_TO_REFUSE = 10
_SHARE_OF_SHARED = 0.2
_UNDERCUT = 0.9
_OTHER_SHOPS = 25
_RECENT = timedelta(days=30)
_SAMPLE = 5_000
# In cents. Rounding hides a factor in a small price.
_CHEAPEST = 2_000
_MEND = "Check on the shop's site that they are in the workspace's currency, with tax"

# Shops share a barcode or the words of a title. Few wrong pairs share a factor, so this will do.
_KEYS = """unnest([
    nullif(ltrim(barcode, '0'), ''),
    array_to_string(list_sort(list_distinct(list_filter(
        regexp_extract_all(lower(strip_accents(concat(brand, ' ', title))), '[a-z0-9.]+'),
        lambda word: word not in ('pala', 'de', 'padel', 'racket', 'racquet', 'raquete', 'raqueta')
    ))), ' ')
])"""

_BESIDE_OTHERS = f"""
with others as (
    select retailer, price, list_price, title, brand, barcodes[1] as barcode
    from raw.sightings inner join raw.items using (item_id)
    where run_id in (select unnest(?))
),
theirs as (
    select retailer, key, unnest([min(price), max(price), max(list_price)]) * 100 as other
    from (select *, {_KEYS} as key from others) group by retailer, key
)
select distinct position, title, price, list_price, retailer, cast(other as bigint) as other
from (select *, {_KEYS} as key from own) inner join theirs using (key)
where other > 0 and key != ''
order by all
"""


@dataclass(frozen=True)
class Scale:
    message: str
    # Otherwise a sale, or a cheap shop, would look the same.
    is_refused: bool


def against_its_past(ledger: Ledger, last_good: Run, reading: Reading) -> Scale | None:
    both = Pairs.of(ledger.items_of(last_good), reading).both
    both = both.filter(pl.col("price_before") >= _CHEAPEST)
    if (both["price"] == both["price_before"]).sum() > len(both) / 2:
        return None
    prices = Ratios.of(both, "price", "price_before")
    # A larger move is for the guard on jumps.
    if not (factor := prices.commonest()) or not 0.5 <= factor <= 2:
        return None
    moved = both.join(prices.at(factor), "position", "semi").sort("position")
    if len(moved) < max(_FEWEST_TO_REMARK, len(both) / 2):
        return None

    def is_most(test: pl.Series) -> bool:
        return test.sum() > len(moved) / 2

    known = known_prices(ledger, last_good)
    is_return = is_most(is_known(moved, "price", known, 1.01))
    is_round = prices.may_be_a_discount(factor) or prices._may_deepen(factor, _sale(moved, known))
    # A list price that only repeats the price, or the last one, follows a sale too.
    is_echo = pl.any_horizontal(pl.col("price", "price_before") == pl.col("list_price"))
    listed = moved.filter(~is_echo) if is_round else moved
    lists_moved = _is_shared(Ratios.of(listed, "list_price", "list_price_before"), factor, 0.5)
    is_marked = is_most(
        (moved["list_price"] == moved["price_before"])
        | (moved["list_price"] == moved["list_price_before"])
    )
    if not lists_moved and (is_return or (is_round and is_marked)):
        return None
    # Nearer to a price that it once had than to its last.
    is_near = is_most(is_known(moved, "price", known, max(factor, 1 / factor) ** (1 / 3)))
    has_excuse = is_return or (not lists_moved and (is_round or is_marked or is_near))
    title, old, new = moved.select("title", "price_before", "price").row(0)
    return Scale(
        f"{len(moved):,} of {len(both):,} prices moved by one factor, {factor:.2f}"
        f"{', and so did the list prices' if lists_moved else ''}: {quoted(title)} "
        f"{old / 100:.2f} to {new / 100:.2f}. {_MEND}",
        is_refused=not has_excuse and _is_enough(moved),
    )


def against_other_shops(
    ledger: Ledger, retailer: str, at: datetime, reading: Reading
) -> Scale | None:
    """Honest shops differ widely, but many of their prices meet at the maker's."""
    if (shared := _beside_others(ledger, retailer, at, reading)) is None:
        return None
    lists = Ratios.of(shared.filter(pl.col("list_price") > pl.col("price")), "list_price", "other")
    prices = Ratios(pl.concat([Ratios.of(shared, "price", "other").logs, lists.logs]))
    if not (factor := prices.commonest()) or not _is_shared(prices, factor, _SHARE_OF_SHARED):
        return None
    is_off = (pl.col("price", "list_price") / pl.col("other") / factor).is_between(0.99, 1.01)
    off = shared.filter(pl.any_horizontal(is_off))
    shops = off["retailer"].unique().sort()
    # Beside one shop alone, either may be the wrong one.
    is_plain = len(shops) > 1 and _is_enough(off.unique("position"))
    lists_too = _is_shared(lists, factor, _SHARE_OF_SHARED)
    may_be_cheap = _UNDERCUT <= factor <= 1 / _UNDERCUT or prices.may_be_a_discount(factor)
    return Scale(
        f"{prices.count_at(factor):,} of the {prices.item_count:,} items that other shops list too "
        f"are priced at one factor, {factor:.2f}, of theirs ({', '.join(shops)}), such as "
        f"{quoted(off['title'][0])}. {_MEND}",
        is_refused=is_plain and (lists_too or not may_be_cheap),
    )


def _sale(moved: pl.DataFrame, known: pl.DataFrame) -> Ratios:
    """Each last price over those that a sale may count from: earlier ones, and the list price."""
    earlier = moved.join(known, left_on="sku_before", right_on="sku")
    fuller = pl.concat(
        items.select("position", "price_before", full=pl.col(name).cast(pl.Int64))
        for items, name in ((earlier, "known"), (moved, "list_price"))
    )
    return Ratios.of(fuller, "price_before", "full")


def _is_shared(ratios: Ratios, factor: float, share: float) -> bool:
    fewest = max(_FEWEST_TO_REMARK, ratios.item_count * share, 2 * ratios.count_at(1))
    return ratios.count_at(factor) >= fewest


def _is_enough(items: pl.DataFrame) -> bool:
    """Many items at one price are one decision, and show no factor."""
    return len(items) >= _FEWEST_TO_REFUSE and items["price"].n_unique() >= _FEWEST_TO_REMARK


def _beside_others(
    ledger: Ledger, retailer: str, at: datetime, reading: Reading
) -> pl.DataFrame | None:
    """A row for each item and each price that another shop asks, or lists, for it."""
    latest = (ledger.last_good(other, at) for other in ledger.retailers if other != retailer)
    others = [run.sightings_run_id for run in latest if run and at - run.looked_at < _RECENT]
    own = reading.items.filter(pl.col("price") >= _CHEAPEST)
    if not others or len(own) < _FEWEST_TO_REMARK:
        return None
    barcodes = pl.concat(reading.spool.frames(["position", "gtin"])).rename({"gtin": "barcode"})
    own = own.gather_every(len(own) // _SAMPLE + 1).join(barcodes, "position")
    ledger.commit()
    with ledger.workspace.read() as connection:
        columns = ("position", "title", "brand", "barcode", "price", "list_price")
        connection.register("own", own.select(columns).to_arrow())
        shared: pl.DataFrame = connection.sql(_BESIDE_OTHERS, params=[others[:_OTHER_SHOPS]]).pl()
    return shared
