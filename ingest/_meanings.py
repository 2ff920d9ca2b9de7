"""What the cells of a feed's items mean: money, stock, condition and dates."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl

from ingest import _availability, values
from ingest._dates import Dates, Order
from ingest.batches import _BETWEEN_CELLS, _MONEY, ROW
from ingest.errors import FeedError
from ingest.findings import quoted
from ingest.prices import Price, currencies, decimal_mark, read_price
from warehouse.feed_choices import DecimalMark
from warehouse.settings.feeds import FeedSettings

STATED = "stated_"
SALE_DATES = ("sale_price_effective_date", "sale_starts", "sale_ends")
OFFER_DATES = ("offer_starts", "offer_ends")

_FREE = {"free", "freeshipping", "gratis", "gratuit", "gratuito", "kostenlos", "enviogratis"}
_Kind = type[pl.DataType]


def interpreted(
    stated: pl.DataFrame, feed: FeedSettings, currency: str, hint: Order | None
) -> pl.DataFrame:
    """Each field as a value, beside the text that it came from."""
    stock: dict[str, _Kind] = {
        "in_stock": pl.Boolean,
        "withdrawn_by": pl.String,
        "unread_stock": pl.String,
    }
    columns = {
        **_each(stated, _availability.FIELDS, _availability.read_availability, stock),
        **_each(
            stated, ["condition"], lambda t: [values.read_condition(t)], {"condition": pl.String}
        ),
        **_each(
            stated, ["is_bundle"], lambda t: [values.read_yes_or_no(t)], {"is_bundle": pl.Boolean}
        ),
        **_windows(stated, ZoneInfo(feed.time_zone), hint),
        **_money(stated, feed, currency),
    }
    kept = {(STATED if name in columns else "") + name: stated[name] for name in stated.columns}
    items = pl.DataFrame(kept | columns)
    return _with_free_shipping(_with_discounts(items), feed, currency)


def _each(
    rows: pl.DataFrame,
    fields: Sequence[str],
    read: Callable[..., Sequence[Any]],
    kinds: dict[str, _Kind],
) -> dict[str, pl.Series]:
    """Feeds repeat their values, so each distinct set of cells is read once."""
    if all(rows[field].null_count() == len(rows) for field in fields):
        return {name: pl.Series(dtype=kind).clear(len(rows)) for name, kind in kinds.items()}
    cells = list(zip(*(rows[field].to_list() for field in fields), strict=True))
    meanings = {each: read(*each) if any(each) else [None] * len(kinds) for each in set(cells)}
    found = [meanings[each] for each in cells]
    return {
        name: pl.Series([meaning[index] for meaning in found], dtype=kind)
        for index, (name, kind) in enumerate(kinds.items())
    }


def _windows(stated: pl.DataFrame, zone: ZoneInfo, hint: Order | None) -> dict[str, pl.Series]:
    def kinds(of: str) -> dict[str, _Kind]:
        moments: dict[str, _Kind] = {
            f"{of}_starts_at": pl.Datetime,
            f"{of}_ends_before": pl.Datetime,
        }
        return moments | {f"{of}_dates_fault": pl.String}

    sale, offer = kinds("sale") | {"sale_doubtful_before": pl.Datetime}, kinds("offer")
    is_dated = any(stated[f].null_count() < len(stated) for f in (*SALE_DATES[1:], *OFFER_DATES))
    fields = (*SALE_DATES[1:], *OFFER_DATES, "other_dates") if is_dated else ()
    texts = (text for field in fields for text in stated[field].drop_nulls().unique())
    dates = Dates((cell for text in texts for cell in text.split(_BETWEEN_CELLS)), zone, hint)
    return {
        **_each(stated, SALE_DATES, dates.of_sale, sale),
        **_each(stated, OFFER_DATES, dates.of_offer, offer),
    }


def _money(stated: pl.DataFrame, feed: FeedSettings, currency: str) -> dict[str, pl.Series]:
    texts = {name: stated[name].to_list() for name in (*_MONEY, "currency")}
    prices = {
        name: {text: price for text in set(texts[name]) if text and (price := _price(name, text))}
        for name in _MONEY
    }
    units = {text: price.unit for text, price in prices["price"].items()}
    rows = list(zip(texts["currency"], map(units.get, texts["price"]), strict=True))
    foreign = {row for row in set(rows) if _is_foreign(row, feed.currency, currency)}
    is_foreign_row = [row in foreign for row in rows]
    if foreign:
        # Another currency's way with commas says nothing of this one's.
        for name in _MONEY:
            own = {
                text for text, other in zip(texts[name], is_foreign_row, strict=True) if not other
            }
            prices[name] = {text: price for text, price in prices[name].items() if text in own}

    columns = {"is_foreign": pl.Series(is_foreign_row, dtype=pl.Boolean)}
    for name in _MONEY:
        readable = {text: p for text, p in prices[name].items() if _may_be_in(currency, p.unit)}
        mark = feed.decimal_mark or _mark(name, readable, prices, stated)
        cents = {text: price.cents(mark) for text, price in readable.items()}
        columns[name] = pl.Series(list(map(cents.get, texts[name])), dtype=pl.Int64)
    return columns


def _may_be_in(currency: str, unit: str | None) -> bool:
    return not unit or currency in currencies(unit)


def _is_foreign(units: Sequence[str | None], of_feed: str | None, currency: str) -> bool:
    """The feed's own currency holds wherever an item names no other. It also says whose "kr"."""
    if of_feed and all(_may_be_in(of_feed, unit) for unit in units):
        return of_feed != currency
    return not all(_may_be_in(currency, unit) for unit in units)


def _price(name: str, text: str) -> Price | None:
    return read_price("0" if name == "shipping" and values.fold(text) in _FREE else text)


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


def _with_discounts(items: pl.DataFrame) -> pl.DataFrame:
    """PrestaShop states a sale as what comes off the price."""

    def read(price: int | None, amount: str | None, percent: str | None) -> tuple[object, object]:
        stated = next((text for text in (amount, percent) if text and text.strip("0.,% ")), None)
        off = read_price(stated.rstrip("% ")) if stated else None
        if not price or not off or (cents := off.cents(None)) is None:
            return None, stated
        left = price - cents if stated == amount else price * (1 - Decimal(cents) / 10_000)
        return (int(left + Decimal("0.5")) if left > 0 else None), stated

    fields = ("discount_amount", "discount_percent")
    if all(items[field].null_count() == len(items) for field in fields):
        return items
    kinds: dict[str, _Kind] = {"sale_price": pl.Int64, STATED + "sale_price": pl.String}
    return items.with_columns(**_each(items, ("price", *fields), read, kinds))


def _with_free_shipping(items: pl.DataFrame, feed: FeedSettings, currency: str) -> pl.DataFrame:
    def read(text: str) -> list[int | None]:
        price = read_price(text)
        is_ours = price and _may_be_in(currency, price.unit)
        # Shops write zero for none.
        return [price.cents(feed.decimal_mark) or None if price and is_ours else None]

    if items["free_shipping_threshold"].null_count() == len(items):
        return items
    [threshold] = _each(items, ["free_shipping_threshold"], read, {"cents": pl.Int64}).values()
    sale_price = pl.when(pl.col("sale_price") > 0).then("sale_price")
    is_free = pl.min_horizontal("price", sale_price) >= threshold
    # A sale that dips under the threshold makes the cost depend on the day, so it is unknown.
    is_dated = pl.any_horizontal(pl.col("sale_starts_at", "sale_ends_before").is_not_null())
    is_settled = is_free | ((pl.col("price") >= threshold) & is_dated)
    return items.with_columns(
        pl.when(is_free)
        .then(0)
        .when(is_settled)
        .then(None)
        .otherwise("shipping")
        .alias("shipping"),
        pl.when(is_settled).then(None).otherwise(STATED + "shipping").alias(STATED + "shipping"),
    )
