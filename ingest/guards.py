"""Hold a run against the last good one. Feeds do not fail loudly: they shrink, or change units."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import polars as pl
import pyarrow

from ingest._pairs import Pairs, is_known, known_prices
from ingest.documents import FILLED
from ingest.errors import Cause
from ingest.findings import EXAMPLES, quoted
from ingest.items import NAMING, Reading
from ingest.ledger import Ledger, Run
from warehouse._rules import seed_rows
from warehouse.dbt import DbtError
from warehouse.errors import WarehouseBusyError
from warehouse.trial import trial

# docs/runs.md states these.
_SHARE = 0.25
_GROWTH = 3
# The ratio by which the catalogue, too, calls a change a leap.
_JUMP = float(seed_rows("price_rules")[0]["leap_ratio"])
_NEAR = 1.25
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


def changes(
    ledger: Ledger, last_good: Run, reading: Reading, *, may_grow: bool = False
) -> list[Change]:
    pairs = Pairs.of(ledger.items_of(last_good), reading)
    if pairs.before.is_empty():
        # That run had only withdrawn items, or was waiting for a commit that failed.
        return []
    if may_grow and len(pairs.now) > len(pairs.before):
        # The new pages may be of other goods, with other fields, so only the known ones are held.
        newest = pairs.now.join(pairs.both, "sku", "anti").head(len(pairs.before) - len(pairs.both))
        pairs = replace(pairs, now=pl.concat([pairs.now.join(pairs.both, "sku", "semi"), newest]))
    found = [*_count(pairs), *_fill_rates(pairs), *_prices(ledger, last_good, pairs.both)]
    # The last guard runs dbt's SQL, which takes seconds.
    try:
        return found or list(_kinds(ledger, last_good.retailer, reading, pairs.both))
    except (DbtError, WarehouseBusyError) as error:
        trouble = str(error).splitlines()[0]
        return [Change("unchecked", f"Many items changed, and their kinds are unknown. {trouble}")]


def _count(pairs: Pairs) -> Iterator[Change]:
    # A withdrawn item is still listed, as a sold-out one is.
    before = pairs.before
    now = pl.concat(part.select("sku", "title") for part in (pairs.now, pairs.withdrawn))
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


def _fill_rates(pairs: Pairs) -> Iterator[Change]:
    for name, test in _FILLS.items():
        yield from _emptied(pairs.before, pairs.now, test, f"with {name}", _FEWEST_ITEMS)
    # Unknown stock has its own line, so this is about items that turn sold out or are withdrawn.
    before, now = (part.select("sku", "title", "in_stock") for part in (pairs.before, pairs.now))
    if before["in_stock"].null_count() == len(before):
        # A shop that starts to state its stock has sold nothing out.
        now = now.with_columns(in_stock=True)
    now = pl.concat([now, pairs.withdrawn.select("sku", "title", in_stock=False)])
    what = "not sold out or withdrawn" if len(pairs.withdrawn) else "not sold out"
    yield from _emptied(before, now, pl.col("in_stock").fill_null(True), what, _FEWEST_LOST)


def _emptied(
    before: pl.DataFrame, now: pl.DataFrame, test: pl.Expr, what: str, fewest: int
) -> Iterator[Change]:
    was, is_now = (frame.select(test.mean()).item() or 0 for frame in (before, now))
    if was < _SHARE or is_now > was / 2 or (was - is_now) * len(now) < fewest - 1e-6:
        return
    emptied = now.filter(~test).join(before.filter(test), "sku", "semi")
    yield Change(
        "field_emptied",
        f"The share of items {what} fell from {was:.0%} to {is_now:.0%}, as in "
        f"{_titles(emptied if len(emptied) else now.filter(~test))}.",
    )


def _prices(ledger: Ledger, last_good: Run, both: pl.DataFrame) -> Iterator[Change]:
    # A sale counts whatever its dates: it will start in a run whose bytes no guard reads again.
    priced = both.with_columns(
        charged=pl.coalesce("sale_price", "price"),
        charged_before=pl.coalesce("sale_price_before", "price_before"),
    )
    leaps = {
        name: ~(pl.col(name) / pl.col(f"{name}_before")).is_between(1 / _JUMP, _JUMP)
        for name in ("price", "charged")
    }
    jumped = priced.filter(pl.any_horizontal(leaps.values()))
    if not _is_many(len(jumped), len(both)):
        return
    # A sale that ends, or comes round again, returns to prices that the record knows.
    known = known_prices(ledger, last_good)
    jumped = jumped.filter(
        pl.any_horizontal(
            is_leap & ~is_known(jumped, name, known, _NEAR) for name, is_leap in leaps.items()
        )
    )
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
    sample = sample.with_columns(item_id="item_id_before")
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
