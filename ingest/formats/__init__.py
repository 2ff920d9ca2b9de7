"""One module a format. Each has `read`, which gives the batches that ingest.batches describes."""

import re
from collections.abc import Iterator, Sequence

import polars as pl

from ingest.bodies import Body
from ingest.decoding import opening
from ingest.errors import FeedError
from ingest.findings import Findings
from ingest.formats import _pages, _woocommerce, awin, google, shopify, table
from warehouse.feed_choices import FeedFormat
from warehouse.settings.feeds import FeedSettings

_READERS = {"table": table.read, "awin": awin.read, "google": google.read, "shopify": shopify.read}
# These take all of a run's bodies at once.
_WHOLE_SHOP_READERS = {"woocommerce": _woocommerce.read, "pages": _pages.read}


def read(bodies: Sequence[Body], feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    if feed.format in _WHOLE_SHOP_READERS:
        yield from _WHOLE_SHOP_READERS[feed.format](bodies, feed, findings)
        return
    for body in bodies:
        found = detect(body)
        is_table = not opening(body).startswith(("<", "{"))
        if found != feed.format and not is_table:
            raise FeedError(
                "unreadable",
                f"The feed is {'XML' if found == 'google' else 'JSON'}, which format = "
                f'"{feed.format}" does not read. Check the location, or try format = "{found}".',
            )
        yield from _READERS[feed.format](body, feed, findings)


def detect(body: Body) -> FeedFormat:
    text = opening(body).lower()
    if re.match(r"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)", text):
        raise FeedError(
            "unreadable",
            "This is a web page, not a feed: perhaps an error or a login page. Check the location. "
            "A Shopify shop's feed is at /products.json.",
        )
    if text.startswith("[") and _woocommerce.is_store_api(body):
        return "woocommerce"
    if text.startswith("<"):
        return "google"
    if text.startswith("{"):
        return "shopify"
    if re.search(r"search.?price|aw.?deep.?link", text):
        return "awin"
    header = text.partition("\n")[0]
    if re.search(r"\blink\b|image.?link", header) and re.search(r"\bid\b", header):
        return "google"
    return "table"
