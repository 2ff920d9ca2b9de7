"""Hold a run against the last good one. Feeds do not fail loudly: they shrink, or change units."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl
import pyarrow

from ingest.documents import FILLED
from ingest.errors import Cause
from ingest.findings import EXAMPLES, quoted
from ingest.items import NAMING, Reading
from ingest.ledger import Ledger, Run
from warehouse.dbt import DbtError
from warehouse.errors import WarehouseBusyError
from warehouse.trial import trial

# docs/feeds.md states these.
_SHARE = 0.25
_GROWTH = 3
_JUMP = 2
_FEWEST_ITEMS = 5
_FEWEST_LOST = 10
_FEWEST_GAINED = 50
_KIND_SAMPLE = 2_000

_FILLS = {name: pl.col(f"has_{name}") for name in FILLED} | {
    "brand": pl.col("brand").is_not_null(),
    "category": pl.col("category").is_not_null(),
    "shipping": pl.col("shipping").is_not_null(),
    "availability": pl.col("in_stock").is_not_null(),
}


@dataclass(frozen=True)
class Change:
    cause: Cause
    message: str


def changes(ledger: Ledger, last_good: Run, reading: Reading) -> list[Change]:
    before, now = ledger.items_of(last_good), reading.items
    if before.is_empty():
        # That run was waiting for a commit, and the commit failed.
        return []
    both = now.join(before, "sku", suffix="_before", maintain_order="left")
    found = [*_count(before, now), *_fill_rates(before, now), *_prices(before, now, both)]
    # The last guard runs dbt's SQL, which takes seconds.
    try:
        return found or list(_kinds(ledger, last_good.retailer, reading, both))
    except (DbtError, WarehouseBusyError) as error:
        trouble = str(error).splitlines()[0]
        return [Change("unchecked", f"Many items changed, and their kinds are unknown. {trouble}")]


def _count(before: pl.DataFrame, now: pl.DataFrame) -> Iterator[Change]:
    lost = len(before) - len(now)
    if lost >= _FEWEST_LOST and lost > len(before) * _SHARE:
        how, examples = "fell", f"Gone: {_titles(before.join(now, 'sku', 'anti'))}"
    elif -lost >= _FEWEST_GAINED and len(now) > len(before) * _GROWTH:
        how, examples = "rose", f"New: {_titles(now.join(before, 'sku', 'anti'))}"
    else:
        return
    yield Change(
        "count_changed", f"The count {how} from {len(before):,} items to {len(now):,}. {examples}."
    )


def _fill_rates(before: pl.DataFrame, now: pl.DataFrame) -> Iterator[Change]:
    # Unknown stock has its own line, so the last of these is about items that turn sold out.
    tests = _FILLS | {"stock": pl.col("in_stock").fill_null(True)}
    rates = [test.mean().alias(name) for name, test in tests.items()]
    rates_before, rates_now = (frame.select(rates).row(0, named=True) for frame in (before, now))
    for name, test in tests.items():
        was, is_now = rates_before[name], rates_now[name]
        fewest = _FEWEST_LOST if name == "stock" else _FEWEST_ITEMS
        if was < _SHARE or is_now > was / 2 or (was - is_now) * len(now) < fewest - 1e-6:
            continue
        if name == "stock" and before["in_stock"].null_count() == len(before):
            continue
        emptied = now.filter(~test).join(before.filter(test), "sku", "semi")
        what = "not sold out" if name == "stock" else f"with {name}"
        yield Change(
            "field_emptied",
            f"The share of items {what} fell from {was:.0%} to {is_now:.0%}, as in "
            f"{_titles(emptied if len(emptied) else now.filter(~test))}.",
        )


def _prices(before: pl.DataFrame, now: pl.DataFrame, both: pl.DataFrame) -> Iterator[Change]:
    if len(both) < min(len(before), len(now)) / 2:
        # The shop has renumbered its SKUs.
        by_title = [frame.unique("title", keep="none") for frame in (now, before)]
        renumbered = by_title[0].join(by_title[1], "title", suffix="_before").sort("position")
        both = max(both, renumbered, key=len)
    is_jump = pl.any_horizontal(
        (pl.col(new) > pl.col(old) * _JUMP) | (pl.col(old) > pl.col(new) * _JUMP)
        for new, old in (("price", "price_before"), ("charged", "charged_before"))
    )
    # A sale counts whatever its dates: it will start in a run whose bytes no guard reads again.
    jumped = both.with_columns(
        charged=pl.coalesce("sale_price", "price"),
        charged_before=pl.coalesce("sale_price_before", "price_before"),
    ).filter(is_jump)
    if _is_many(len(jumped), len(both)):
        moves = jumped.head(EXAMPLES).select("title", "charged_before", "charged").iter_rows()
        examples = "; ".join(
            f"{quoted(t)} {old / 100:.2f} to {new / 100:.2f}" for t, old, new in moves
        )
        yield Change(
            "prices_jumped",
            f"{len(jumped):,} of {len(both):,} prices jumped to over twice or under half what "
            f"they were: {examples}.",
        )


def _kinds(ledger: Ledger, retailer: str, reading: Reading, both: pl.DataFrame) -> Iterator[Change]:
    """The catalogue's own SQL says what kind an item is. It is asked only when it could object."""
    reworded = both.filter(
        pl.any_horizontal(pl.col(n).ne_missing(pl.col(f"{n}_before")) for n in NAMING)
    )
    if not _is_many(len(reworded), len(both)):
        return
    # The record has no negative ids, so each new document takes the negative of its old one's.
    sample = reworded.gather_every(len(reworded) // _KIND_SAMPLE + 1)
    documents = reading.spool.documents(sample.with_columns(-pl.col("item_id")), retailer)
    ledger.commit()
    with ledger.workspace.read() as connection:
        query = "from raw.items where item_id in (select unnest(?))"
        old = connection.sql(query, params=[sample["item_id"].to_list()]).to_arrow_table()
    new = (table.select(old.column_names).cast(old.schema) for table in documents)
    items = pyarrow.concat_tables([old, *new])
    with trial(ledger.workspace, ["item_parts"], replace={"raw.items": items}) as connection:
        changed = connection.execute(
            """select new.title, old.kind, new.kind
            from item_parts as old inner join item_parts as new on old.item_id = -new.item_id
            where old.item_id > 0 and old.kind != new.kind order by old.item_id"""
        ).fetchall()
    count = round(len(changed) * len(reworded) / len(sample))
    if _is_many(count, len(both)):
        examples = "; ".join(
            f"{quoted(t)} from {old} to {new}" for t, old, new in changed[:EXAMPLES]
        )
        about = "About " if len(sample) < len(reworded) else ""
        yield Change(
            "kinds_changed", f"{about}{count:,} of {len(both):,} items changed kind: {examples}."
        )


def _is_many(count: int, total: int) -> bool:
    return count >= _FEWEST_ITEMS and count > total * _SHARE


def _titles(items: pl.DataFrame) -> str:
    return "; ".join(map(quoted, items["title"].sort().head(EXAMPLES)))
