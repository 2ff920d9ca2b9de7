"""One module a format. Each has `read`, which gives the batches that ingest.batches describes."""

import re
from collections.abc import Iterator, Sequence

import polars as pl

from ingest.bodies import Body
from ingest.decoding import _unusual_encoding, opening
from ingest.errors import FeedError
from ingest.findings import Findings
from ingest.formats import _detection, _nested, _pages, _woocommerce, awin, google, shopify, table
from warehouse.feed_choices import FeedFormat
from warehouse.settings.feeds import FeedSettings

_READERS = {
    "table": table.read,
    "awin": awin.read,
    "google": google.read,
    "shopify": shopify.read,
    "json": _nested.read,
    "xml": _nested.read,
}
# These take all of a run's bodies at once.
_WHOLE_SHOP_READERS = {"woocommerce": _woocommerce.read, "pages": _pages.read}


def read(bodies: Sequence[Body], feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    # A crawl's body is our own account of its pages.
    for body in bodies if feed.format != "pages" else ():
        if name := _unusual_encoding(body, feed.encoding):
            findings._encodings.add(name)
    if feed.format in _WHOLE_SHOP_READERS:
        yield from _WHOLE_SHOP_READERS[feed.format](bodies, feed, findings)
        return
    for body in bodies:
        found = detect(body)
        if not (reader := _reader_for(body, feed, found)):
            raise FeedError(
                "unreadable",
                f'The feed is {_detection.syntax(body)}, which format = "{feed.format}" does not '
                f'read. Check the location, or try format = "{found}".',
            )
        try:
            yield from _READERS[reader](body, feed, findings)
        except FeedError as error:
            if error.cause != "unreadable" or found == reader or findings.columns:
                raise
            raise FeedError(error.cause, f'{error} Or try format = "{found}".') from None


def _reader_for(body: Body, feed: FeedSettings, found: FeedFormat) -> FeedFormat | None:
    """A network's feed is read rightly under each format that its name or its form suggests."""
    match _detection.syntax(body), feed.format:
        case "XML", "xml":
            paths = " ".join(feed.columns.model_dump(exclude_none=True).values())
            return "xml" if feed.item_path or re.search(r"[./\[]", paths) else found
        case "XML", "google":
            return "google" if _detection.is_rss_or_atom(body) else None
        case "JSON", "awin" | "google":
            return "json" if _detection.is_awins_json(body) else None
        case "JSON", "json" | "shopify":
            return feed.format
        case "a table", "table" | "awin" if _detection.is_a_networks_google_table(body):
            return "google"
        case "a table", "google" if "daisycon_unique_id" in opening(body).lower():
            return "table"
        case "a table", "table" | "awin" | "google" | "shopify":
            return feed.format
    return None


def detect(body: Body) -> FeedFormat:
    text = opening(body).lower()
    if _detection.is_web_page(body):
        raise FeedError(
            "unreadable",
            "This is a web page, not a feed: perhaps an error or a login page. Check the location. "
            "Given a shop's front page, `padelscout preview` looks for a way in.",
        )
    match _detection.syntax(body):
        case "XML":
            return _detection.of_xml(body)
        case "JSON" if text.startswith("[") and _woocommerce.is_store_api(body):
            return "woocommerce"
        case "JSON":
            return _detection.of_json(body)
    return _detection.of_a_table(body)
