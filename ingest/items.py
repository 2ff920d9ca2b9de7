"""From a feed's bytes to its valid items, with an account of all that was set aside."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from ingest import formats, limits
from ingest._availability import with_condition_from_status
from ingest._date_columns import _suggests_day_first
from ingest._item_links import with_links
from ingest._meanings import OFFER_DATES, SALE_DATES, STATED, interpreted
from ingest.batches import _MONEY, ROW
from ingest.bodies import Body
from ingest.documents import FILLED, LONGEST, OFFER_FIELDS, Spool, content_hash, describe
from ingest.findings import _DOUBTFUL_SALE, EXAMPLES, Findings, quoted
from ingest.locations import HIDDEN, Location
from warehouse.settings.feeds import FeedSettings

MONEY = _MONEY
# What a sighting holds beside its money.
_TERMS = (
    *("sale_starts_at", "sale_ends_before", "in_stock"),
    *("is_stock_unread", "offer_starts_at", "offer_ends_before"),
)
# The fields that tell what kind of thing an item is.
NAMING = ("title", "brand", "category", "condition", "is_bundle")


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
    batches = (_without_secrets(batch, location) for batch in formats.read(bodies, feed, findings))
    for batch in with_links(batches, feed, findings):
        spool.add(describe(with_condition_from_status(batch), retailer, feed.shop_url))
        if spool.count > limits.ITEMS:
            raise limits.exceeded(limits.ITEMS, "items")
    if not spool.count:
        spool.add(describe(pl.DataFrame({ROW: [0]}), retailer, None).clear())
    # An unset clock reads 1970.
    if not feed.use_feed_date or (findings.dated_at and findings.dated_at.year < 2000):
        findings.dated_at = None

    thin = ["position", ROW, "content_hash", "sku", "title", "brand", "category", *OFFER_FIELDS]
    stated = pl.concat(spool.frames([*thin, *(f"has_{name}" for name in FILLED)]), rechunk=True)
    meant = interpreted(
        stated, feed, currency, "day first" if _suggests_day_first(findings.columns) else None
    )
    items = _one_row_a_sku(_valid(meant, findings), findings)
    findings._without_link = len(items) - int(items["has_url"].sum())
    withdrawn = set(meant["sku"].filter(meant["withdrawn_by"].is_not_null()).drop_nulls())
    # A shop may list a product twice, and withdraw only the older row.
    return Reading(items, spool, findings, sorted(withdrawn and withdrawn - set(items["sku"])))


def _without_secrets(batch: pl.DataFrame, location: Location) -> pl.DataFrame:
    if not location.secrets:
        return batch
    return batch.with_columns(
        pl.col(pl.String).str.replace_many(location.secrets, [HIDDEN], leftmost=True)
    )


def _valid(items: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    def is_unread(name: str) -> pl.Expr:
        return pl.col(name).is_null() & pl.col(STATED + name).is_not_null()

    sku, title, is_on_offer = pl.col("sku"), pl.col("title"), pl.col("sale_price") > 0
    # The dates of a sale price that saves nothing do not matter.
    saves = is_on_offer & (pl.col("sale_price") < pl.col("price"))
    sale_fault = pl.when(saves).then("sale_dates_fault")
    doubtful_before = pl.when(saves).then("sale_doubtful_before")
    is_overlong = (sku.str.len_chars() > LONGEST["sku"]) | (
        title.str.len_chars() > LONGEST["title"]
    )
    # Order matters: an item reports its first fault, quoting the column named beside it.
    faults = [
        ("no_sku", sku.is_null(), "title"),
        ("rounded_sku", sku.str.contains(r"^\d([.,]\d+)?[Ee]\+\d+$"), "sku"),
        ("withdrawn", pl.col("withdrawn_by").is_not_null(), "withdrawal"),
        ("no_title", title.is_null(), "sku"),
        ("overlong", is_overlong, "title"),
        ("other_currency", pl.col("is_foreign"), "priced"),
        ("unreadable_price", is_unread("price"), "stated_price"),
        ("no_price", pl.col("price").fill_null(0) == 0, "title"),
        ("unreadable_sale", is_unread("sale_price"), "stated_sale_price"),
        ("unreadable_sale", sale_fault == "unreadable", "sale_dates"),
        ("unreadable_dates", pl.col("offer_dates_fault").is_not_null(), "offer_dates"),
        ("unknown_condition", is_unread("condition"), "stated_condition"),
        ("unknown_condition", is_unread("is_bundle"), "stated_is_bundle"),
    ]
    blanks = [
        ("list_price", is_unread("list_price"), "stated_list_price"),
        ("shipping", is_unread("shipping"), "stated_shipping"),
        ("availability", pl.col("unread_stock").is_not_null(), "unread_stock"),
        (_DOUBTFUL_SALE, doubtful_before.is_not_null(), "sale_dates"),
    ]
    if items.select(pl.any_horizontal(check for _, check, _ in faults + blanks).any()).item():
        items = items.with_columns(
            priced=pl.concat_str("stated_price", "currency", separator=" ", ignore_nulls=True),
            withdrawal=pl.format("{} ({})", "sku", "withdrawn_by"),
            sale_dates=pl.concat_str(SALE_DATES, separator=" to ", ignore_nulls=True),
            offer_dates=pl.concat_str(OFFER_DATES, separator=" to ", ignore_nulls=True),
        )
        for rule, check, shown in faults:
            if len(found := items.filter(check)):
                findings.put_aside(rule, len(found), _examples(found, shown))
                items = items.filter(~check.fill_null(False))
        for name, check, shown in blanks:
            if len(found := items.filter(check)):
                findings.leave_blank(name, len(found), _examples(found, shown))
    return items.select(
        *("position", ROW, "content_hash", "sku", "variant_id", *NAMING),
        *("price", "shipping", "in_stock"),
        # While either price may be the true one, neither is offered.
        pl.max_horizontal("offer_starts_at", doubtful_before),
        "offer_ends_before",
        pl.col("^has_.*$"),
        pl.col("unread_stock").is_not_null().alias("is_stock_unread"),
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
        "is_stock_unread",
        # A row that has run out may stay beside the one that followed it.
        -pl.col("offer_ends_before").cast(pl.Int64),
        pl.min_horizontal("sale_price", "price"),
        *("content_hash", *MONEY, "sale_starts_at", "sale_ends_before", "offer_starts_at"),
    )
    is_best = pl.col("sku").is_first_distinct()
    if len(repeats := best_first.filter(~is_best).sort("position")):
        findings.put_aside("repeated_sku", len(repeats), _examples(repeats, "sku"))
    return best_first.filter(is_best).sort("position")


def _examples(items: pl.DataFrame, column: str) -> list[str]:
    rows = items.head(EXAMPLES).select(ROW, column).iter_rows()
    return [f"row {row}: {quoted(text)}" if text else f"row {row}" for row, text in rows]
