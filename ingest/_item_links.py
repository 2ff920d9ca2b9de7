"""A link from the feed's `item_url`, for each item that has none."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import polars as pl

from ingest.batches import ATTRIBUTE
from ingest.errors import FeedError
from ingest.findings import Findings, quoted
from ingest.locations import HIDDEN
from ingest.values import fold
from warehouse.settings.feeds import FeedSettings

_PLACEHOLDER = re.compile(r"(\{[^{}]+\})")
_FIELDS = ("sku", "title", "brand", "gtin", "mpn", "category", "url")
_A_LINK = r"(?i)^(?:https?://|//|(?:[\w-]+\.)+[a-z]{2,}/)[^/\s]?"


def placeholders(template: str | None) -> list[str]:
    """Each with its braces. A reader puts such a column in the batch by that name."""
    return _PLACEHOLDER.findall(template or "")


def with_links(
    found: Iterable[pl.DataFrame], feed: FeedSettings, findings: Findings
) -> Iterator[pl.DataFrame]:
    if not feed.item_url:
        yield from found
        return
    wanted = set(placeholders(feed.item_url))
    # In some formats a batch has only the columns that its own items fill.
    unknown: set[str] | None = None
    for batch in found:
        columns = {name: _column(name, batch) for name in wanted}
        absent = {name for name, column in columns.items() if column is None}
        unknown = absent if unknown is None else unknown & absent
        yield batch if absent else _linked(batch, feed.item_url, columns, feed.shop_url)
    if unknown:
        known = [*(f for f in _FIELDS if f in findings.columns), *sorted(findings.attributes)]
        raise FeedError(
            "unreadable",
            f"item_url names {min(unknown)}, but the feed has no such column. "
            f"It has {', '.join(quoted(name, 40) for name in known[:40] or ['sku'])}.",
        )


def _column(placeholder: str, batch: pl.DataFrame) -> str | None:
    name = fold(placeholder)
    attributes = (c for c in batch.columns if c.startswith(ATTRIBUTE) and fold(c) == name)
    candidates = [*([name] if name in _FIELDS else []), placeholder, *attributes]
    return next((column for column in candidates if column in batch), None)


def _linked(
    batch: pl.DataFrame, template: str, columns: dict[str, str | None], shop_url: str | None
) -> pl.DataFrame:
    parts = [
        pl.lit(pl.Series(list(map(_encoded, batch[column])), dtype=pl.String))
        if (column := columns.get(part))
        else pl.lit(part)
        for part in _PLACEHOLDER.split(template)
    ]
    own = pl.col("url") if "url" in batch else pl.lit(None, pl.String)
    has_link = own.str.contains(_A_LINK) | (own.str.starts_with("/") & bool(shop_url))
    return batch.with_columns(url=pl.when(has_link).then(own).otherwise(pl.concat_str(parts)))


def _encoded(value: str | None) -> str | None:
    # A browser takes ".." for the folder above, however it is encoded.
    return quote(value, safe="") if value and value.strip(".") and HIDDEN not in value else None
