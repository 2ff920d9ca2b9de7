"""A product feed of the Awin affiliate network."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

import polars as pl

from ingest.bodies import Body
from ingest.findings import Findings
from ingest.headers import Dialect
from ingest.tables import read_table
from ingest.values import read_moment
from warehouse.settings.feeds import FeedSettings

_DIALECT = Dialect(
    {
        "sku": "merchant_product_id, aw_product_id",
        "variant_id": "aw_product_id",
        "title": "product_name",
        "brand": "brand_name",
        "price": "search_price",
        "currency": "currency",
        "list_price": "product_price_old, rrp_price",
        "shipping": "delivery_cost",
        "gtin": "ean, product_GTIN, upc",
        "mpn": "mpn",
        # The tracked link is the one that earns the operator a commission.
        "url": "aw_deep_link, merchant_deep_link",
        "image_url": "merchant_image_url, large_image, aw_image_url",
        "category": "merchant_product_category_path, merchant_category, category_name",
        "description": "description, product_short_description",
        "condition": "condition",
        "last_updated": "last_updated",
    },
    attributes="colour, specifications, dimensions, Fashion:size, Fashion:material",
    falls_back=True,
    _terms={
        "availability": "in_stock, stock_status",
        "quantity": "stock_quantity",
        "is_sold_out": "pre_order",
        "status": "is_for_sale",
        "offer_starts": "valid_from",
        "offer_ends": "valid_to",
    },
)


def read(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    """The feed is as new as its newest row, and has no date unless every row has one."""
    zone = ZoneInfo(feed.time_zone)
    is_dated = True
    for batch in read_table(body, feed, _DIALECT, findings):
        stated = batch["last_updated"].unique() if "last_updated" in batch else [None]
        moments = [moment for text in stated if (moment := read_moment(text or "", zone))]
        is_dated = is_dated and len(moments) == len(stated)
        findings.dated_at = max([*moments, findings.dated_at or moments[0]]) if is_dated else None
        yield batch.rename({"last_updated": "other_dates"}, strict=False)
