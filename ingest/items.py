"""From a feed's bytes to its valid items, with an account of all that was set aside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import polars as pl

from ingest import formats, limits, values
from ingest.batches import ROW
from ingest.bodies import Body
from ingest.documents import FILLED, LONGEST, OFFER_FIELDS, Spool, content_hash, describe
from ingest.errors import FeedError
from ingest.findings import EXAMPLES, Findings, quoted
from ingest.locations import HIDDEN, Location
from ingest.prices import Price, currencies, decimal_mark, read_price
from warehouse.feed_choices import DecimalMark
from warehouse.settings.feeds import FeedSettings

MONEY = ("price", "list_price", "sale_price", "shipping")
# What a sighting holds beside its money.
_TERMS = ("sale_starts_at", "sale_ends_before", "in_stock")
# The fields that tell what kind of thing an item is.
NAMING = ("title", "brand", "category", "condition", "is_bundle")

_FREE = {"free", "freeshipping", "gratis", "gratuit", "gratuito", "kostenlos", "enviogratis"}
_STATED = "stated_"


@dataclass(frozen=True)
class Reading:
    """`items` is thin: a row a SKU, with money in cents. The documents wait in `spool`."""

    items: pl.DataFrame
    spool: Spool
    findings: Findings
    # The SKUs that the feed lists as no longer, or not yet, for sale. They are not in `items`.
    withdrawn: Sequence[str] = ()


def read_feed(
    bodies: Sequence[Body],
    retailer: str,
    feed: FeedSettings,
    currency: str,
    location: Location,
    scratch: Path,
) -> Reading:
    if feed.format == "shopify":
        shop_url = feed.shop_url or (location.url and formats.shopify.shop_url(location.url))
        feed = feed.model_copy(update={"decimal_mark": ".", "shop_url": shop_url})
    findings, spool = Findings(), Spool(scratch)
    for batch in formats.read(bodies, feed, findings):
        if location.secrets:
            batch = batch.with_columns(
                pl.col(pl.String).str.replace_many(location.secrets, [HIDDEN], leftmost=True)
            )
        spool.add(describe(batch, retailer, feed.shop_url))
        if spool.count > limits.ITEMS:
            raise limits.exceeded(limits.ITEMS, "items")
    if not spool.count:
        spool.add(describe(pl.DataFrame({ROW: [0]}), retailer, None).clear())
    # An unset clock reads 1970.
    if not feed.use_feed_date or (findings.dated_at and findings.dated_at.year < 2000):
        findings.dated_at = None

    thin = ["position", ROW, "content_hash", "sku", "title", "brand", "category", *OFFER_FIELDS]
    stated = pl.concat(spool.frames([*thin, *(f"has_{name}" for name in FILLED)]), rechunk=True)
    items = _valid(_interpreted(stated, feed, currency), findings)
    return Reading(_one_row_a_sku(items, findings), spool, findings)


def _interpreted(stated: pl.DataFrame, feed: FeedSettings, currency: str) -> pl.DataFrame:
    """Each field as a value, beside the text that it came from."""
    texts = {name: stated[name].to_list() for name in (*MONEY, "currency")}
    prices = {
        name: {text: price for text in set(texts[name]) if text and (price := _price(name, text))}
        for name in MONEY
    }

    def is_foreign(unit: str | None) -> bool:
        return bool(unit and currency not in currencies(unit))

    foreign_units = set(filter(is_foreign, set(texts["currency"])))
    foreign_prices = {text for text, price in prices["price"].items() if is_foreign(price.unit)}
    rows = zip(texts["currency"], texts["price"], strict=True)
    is_foreign_row = [unit in foreign_units or price in foreign_prices for unit, price in rows]
    if any(is_foreign_row):
        # Another currency's way with commas says nothing of this one's.
        for name in MONEY:
            own = {
                text for text, other in zip(texts[name], is_foreign_row, strict=True) if not other
            }
            prices[name] = {text: price for text, price in prices[name].items() if text in own}

    window = partial(values.read_window, zone=ZoneInfo(feed.time_zone))
    dates = stated["sale_price_effective_date"]
    columns = {
        "is_foreign": pl.Series(is_foreign_row, dtype=pl.Boolean),
        "in_stock": _each(stated["availability"], values.read_stock, pl.Boolean),
        "condition": _each(stated["condition"], values.read_condition, pl.String),
        "is_bundle": _each(stated["is_bundle"], values.read_yes_or_no, pl.Boolean),
        "sale_starts_at": _each(dates, lambda text: (window(text) or [None])[0], pl.Datetime),
        "sale_ends_before": _each(dates, lambda text: (window(text) or [None])[-1], pl.Datetime),
    }
    for name in MONEY:
        readable = {text: p for text, p in prices[name].items() if not is_foreign(p.unit)}
        mark = feed.decimal_mark or _mark(name, readable, prices, stated)
        cents = {text: price.cents(mark) for text, price in readable.items()}
        columns[name] = pl.Series(list(map(cents.get, texts[name])), dtype=pl.Int64)
    kept = {(_STATED if name in columns else "") + name: stated[name] for name in stated.columns}
    return pl.DataFrame(kept | columns)


def _price(name: str, text: str) -> Price | None:
    return read_price("0" if name == "shipping" and values.fold(text) in _FREE else text)


def _each(column: pl.Series, read: Callable[[str], object], kind: type[pl.DataType]) -> pl.Series:
    """Feeds repeat their values, so each distinct one is read once."""
    if column.null_count() == len(column):
        return pl.Series(dtype=kind).clear(len(column))
    texts = column.to_list()
    meanings = {text: read(text) for text in set(texts) if text}
    return pl.Series(list(map(meanings.get, texts)), dtype=kind)


def _mark(
    name: str, column: dict[str, Price], prices: dict[str, dict[str, Price]], rows: pl.DataFrame
) -> DecimalMark | None:
    """Is 2.499 two euros or two thousand? Its column decides, or else the other money columns."""
    if not (doubtful := [text for text, price in column.items() if price.is_ambiguous]):
        return None
    every = (price for other in prices.values() for price in other.values())
    if mark := decimal_mark(column.values()) or decimal_mark(every):
        return mark
    row, text = rows.filter(pl.col(name).is_in(doubtful)).select(ROW, name).row(0)
    raise FeedError(
        "ambiguous",
        f"In row {row}, the {name} {quoted(text)} may have decimals or thousands, and the other "
        "prices do not settle it. Say which in the feed's settings: "
        'decimal_mark = "." or decimal_mark = ",".',
    )


def _valid(items: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    def is_unread(name: str, source: str | None = None) -> pl.Expr:
        return pl.col(name).is_null() & pl.col(source or _STATED + name).is_not_null()

    sku, title, is_on_offer = pl.col("sku"), pl.col("title"), pl.col("sale_price") > 0
    dates = "sale_price_effective_date"
    is_overlong = (sku.str.len_chars() > LONGEST["sku"]) | (
        title.str.len_chars() > LONGEST["title"]
    )
    # Order matters: an item reports its first fault, quoting the column named beside it.
    faults = [
        ("no_sku", sku.is_null(), "title"),
        ("rounded_sku", sku.str.contains(r"^\d([.,]\d+)?[Ee]\+\d+$"), "sku"),
        ("no_title", title.is_null(), "sku"),
        ("overlong", is_overlong, "title"),
        ("other_currency", pl.col("is_foreign"), "priced"),
        ("unreadable_price", is_unread("price"), "stated_price"),
        ("no_price", pl.col("price").fill_null(0) == 0, "title"),
        ("unreadable_sale", is_unread("sale_price"), "stated_sale_price"),
        ("unreadable_sale", is_on_offer & is_unread("sale_starts_at", dates), dates),
        ("unknown_condition", is_unread("condition"), "stated_condition"),
        ("unknown_condition", is_unread("is_bundle"), "stated_is_bundle"),
    ]
    blanks = {
        "list_price": is_unread("list_price"),
        "shipping": is_unread("shipping"),
        "availability": is_unread("in_stock", "availability"),
    }
    checks = [*(check for _, check, _ in faults), *blanks.values()]
    if items.select(pl.any_horizontal(checks).any()).item():
        priced = pl.concat_str("stated_price", "currency", separator=" ", ignore_nulls=True)
        items = items.with_columns(priced=priced)
        for rule, check, shown in faults:
            if len(found := items.filter(check)):
                findings.put_aside(rule, len(found), _examples(found, shown))
                items = items.filter(~check.fill_null(False))
        for name, check in blanks.items():
            if len(found := items.filter(check)):
                shown = name if name == "availability" else _STATED + name
                findings.leave_blank(name, len(found), _examples(found, shown))
    return items.select(
        *("position", ROW, "content_hash", "sku", "variant_id", *NAMING),
        *("price", "shipping", "in_stock", pl.col("^has_.*$")),
        # Shops write zero for none.
        pl.when(pl.col("list_price") > 0).then("list_price"),
        *(
            pl.when(is_on_offer).then(n)
            for n in ("sale_price", "sale_starts_at", "sale_ends_before")
        ),
    )


def _one_row_a_sku(items: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """The result does not depend on the order of the rows, which shops shuffle."""
    if items["sku"].n_unique() == len(items):
        return items
    is_variant = pl.col("variant_id").is_not_null() & (
        pl.col("variant_id").n_unique().over("sku") > 1
    )
    variants = items.filter(is_variant).with_columns(sku=pl.format("{}#{}", "sku", "variant_id"))
    renamed = variants["content_hash"] + variants["sku"]
    hashes = [content_hash(text.encode()) for text in renamed]
    variants = variants.with_columns(content_hash=pl.Series(hashes, dtype=pl.String))
    items = pl.concat([items.filter(~is_variant), variants])

    product = pl.struct(
        pl.col("title").str.to_lowercase(),
        pl.col("condition").fill_null("new"),
        pl.col("is_bundle").fill_null(False),
    )
    is_conflict = product.n_unique().over("sku") > 1
    if len(conflicts := items.filter(is_conflict).sort("position")):
        findings.put_aside("conflicting_sku", len(conflicts), _examples(conflicts, "sku"))
    best_first = items.filter(~is_conflict).sort(
        -pl.col("in_stock").cast(pl.Float32).fill_null(0.5),
        pl.coalesce("sale_price", "price"),
        *("content_hash", *MONEY, "sale_starts_at", "sale_ends_before"),
    )
    is_best = pl.col("sku").is_first_distinct()
    if len(repeats := best_first.filter(~is_best).sort("position")):
        findings.put_aside("repeated_sku", len(repeats), _examples(repeats, "sku"))
    return best_first.filter(is_best).sort("position")


def _examples(items: pl.DataFrame, column: str) -> list[str]:
    rows = items.head(EXAMPLES).select(ROW, column).iter_rows()
    return [f"row {row}: {quoted(text)}" if text else f"row {row}" for row, text in rows]
