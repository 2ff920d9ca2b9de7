"""How large a feed may be. Each limit is far above real feeds; docs/feeds.md lists them."""

from ingest.errors import FeedError

DOWNLOADED_BYTES = 500_000_000
UNPACKED_BYTES = 1_000_000_000
DOWNLOAD_SECONDS = 900
ITEMS = 500_000
FIELD_CHARACTERS = 1_000_000
ITEM_CHARACTERS = 2_000_000
COLUMNS = 1_000
PAGES = 200
XML_DEPTH = 32
XML_ELEMENTS_IN_AN_ITEM = 10_000

# These two formats cannot be streamed, so their limits are lower.
JSON_BYTES = 32_000_000
JSON_OBJECTS = 1_000_000
WORKBOOK_BYTES = 200_000_000
WORKBOOK_CELLS = 5_000_000


def exceeded(limit: int, what: str, *, hint: str = "") -> FeedError:
    mend = hint or "Check the location, or ask the shop for a feed of its padel range alone."
    return FeedError("over_limit", f"The feed passes the limit of {limit:,} {what}. {mend}")
