"""A Google Merchant feed: RSS, Atom, or a table with the same names. Awin and CJ use them too."""

import re
from collections.abc import Iterator
from functools import cache, partial
from xml.etree.ElementTree import Element
from zoneinfo import ZoneInfo

import polars as pl

from ingest import batches
from ingest._item_links import placeholders
from ingest.bodies import Body
from ingest.decoding import opening
from ingest.findings import Findings
from ingest.formats import _shipping
from ingest.headers import Dialect
from ingest.tables import read_table
from ingest.values import read_moment
from ingest.xml_feeds import elements
from warehouse.settings.feeds import FeedSettings

_DIALECT = Dialect(
    {
        "sku": "id",
        "title": "title, structured_title",
        "brand": "brand",
        "price": "price",
        "currency": "currency",
        "sale_price": "sale_price",
        "sale_price_effective_date": "sale_price_effective_date",
        "shipping": "shipping",
        "free_shipping_threshold": "free_shipping_threshold",
        "availability": "availability",
        "offer_ends": "expiration_date",
        "is_withdrawn": "pause",
        # Meta's catalogues are Google's with a few more fields.
        "status": "status",
        "gtin": "gtin",
        "mpn": "mpn",
        # Awin's tracked link is the one that earns the operator a commission.
        "url": "aw_deep_link, link",
        "image_url": "image_link",
        "category": "product_type, google_product_category_name, google_product_category",
        "description": "description, structured_description, summary, content",
        "condition": "condition",
        "is_bundle": "is_bundle",
        "multipack": "multipack",
        "product_detail": "product_detail",
    },
    attributes="color, size, material, pattern, gender, age_group, product_weight",
    falls_back=True,
)
_DATES = ("lastbuilddate", "updated", "pubdate")
# A structured title says first whether a program wrote it.
_STRUCTURED = r'^(?i:default|trained_algorithmic_media)?:(?:"(.*)"|(.*))$'


def read(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    if opening(body).startswith("<"):
        found = batches.from_records(_xml_records(body, feed, findings))
    else:
        table = read_table(body, feed, _DIALECT, findings)
        found = (_unpack(batch, feed, findings.columns) for batch in table)
    yield from map(_with_packs, found)


def _with_packs(batch: pl.DataFrame) -> pl.DataFrame:
    if "multipack" not in batch:
        return batch
    is_pack = pl.col("multipack").cast(pl.Float64, strict=False) > 1
    stated = pl.col("is_bundle") if "is_bundle" in batch else None
    return batch.with_columns(is_bundle=pl.when(is_pack).then(pl.lit("yes")).otherwise(stated))


def _xml_records(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[dict[str, str]]:
    chosen = feed.columns.model_dump(exclude_none=True)
    fields = {
        field: [tag.strip().lower().removeprefix("g:") for tag in tags.split(",")]
        for field, tags in {**_DIALECT.fields, **chosen}.items()
    }
    fields |= {batches.ATTRIBUTE + tag: [tag] for tag in str(_DIALECT.attributes).split(", ")}
    fields |= {
        name: [name.strip("{}").lower().removeprefix("g:")] for name in placeholders(feed.item_url)
    }
    dates: dict[str, str] = {}
    for element in elements(body, feed.encoding):
        if element.tag in ("item", "entry"):
            findings.layout = "RSS" if element.tag == "item" else "Atom"
            yield _record(element, fields, feed, findings)
        elif element.tag in _DATES:
            dates[element.tag] = _text(element)
    moments = (read_moment(dates.get(tag, ""), ZoneInfo(feed.time_zone)) for tag in _DATES)
    findings.dated_at = next(filter(None, moments), None)


def _record(
    item: Element, fields: dict[str, list[str]], feed: FeedSettings, findings: Findings
) -> dict[str, str]:
    children: dict[str, list[Element]] = {}
    # An Atom entry has an id of its own, and Google's is the shop's SKU.
    for child in sorted(item, key=lambda child: not child.tag.startswith("g:")):
        if child.get("rel", "alternate") == "alternate":
            children.setdefault(child.tag.removeprefix("g:"), []).append(child)
    record = {}
    for field, tags in fields.items():
        for tag in tags:
            if tag in children and (value := _value(field, children[tag], children, feed)):
                record[field] = value
                if field.startswith(batches.ATTRIBUTE):
                    findings.attributes.add(tag)
                elif not field.startswith("{"):
                    findings.columns[field] = tag
                break
    for detail in children.get("product_detail", ()):
        parts = _parts(detail)
        if name := batches.tidy(parts.get("attribute_name", "")):
            record[batches.ATTRIBUTE + name] = parts.get("attribute_value", "")
    record.pop("product_detail", None)
    return record


def _value(
    field: str, found: list[Element], children: dict[str, list[Element]], feed: FeedSettings
) -> str:
    if field == "gtin":
        return "|".join(filter(None, map(_text, found)))
    if "structured_" in found[0].tag and len(found[0]):
        return _parts(found[0]).get("content", "")
    if field == "shipping" and len(found[0]):
        return _shipping.cheapest(map(_parts, found), feed)
    if field == "free_shipping_threshold" and len(found[0]):
        rates = list(map(_parts, children.get("shipping", ())))
        return _shipping.threshold(map(_parts, found), rates, feed)
    return next(filter(None, (_text(element) or element.get("href") for element in found)), "")


def _text(element: Element) -> str:
    return (" ".join(element.itertext()) if len(element) else element.text or "").strip()


def _parts(element: Element) -> dict[str, str]:
    return {part.tag.removeprefix("g:"): _text(part) for part in element}


def _rates(cells: str | None, headers: str) -> list[_shipping.Parts]:
    columns = zip(
        (cells or "").split(batches._BETWEEN_CELLS), headers.split(", else "), strict=False
    )
    return [rate for cell, header in columns for rate in _shipping.unpack(cell, header)]


def _unpack(batch: pl.DataFrame, feed: FeedSettings, headers: dict[str, str]) -> pl.DataFrame:
    """A table packs a field's parts into one cell."""
    packed = ("shipping", "free_shipping_threshold")

    @cache
    def costs(*cells: str | None) -> tuple[str | None, str | None]:
        rates, thresholds = map(_rates, cells, (headers.get(f, "") for f in packed))
        free_from = _shipping.threshold(thresholds, rates, feed)
        return _shipping.cheapest(rates, feed) or None, free_from or None

    if any(field in batch for field in packed):
        cells = [batch[f].to_list() if f in batch else [None] * len(batch) for f in packed]
        columns = zip(*map(costs, *cells), strict=True)
        batch = batch.with_columns(map(partial(pl.Series, dtype=pl.String), packed, columns))
    for field in ("title", "description"):
        if "structured" in headers.get(field, "").lower():
            batch = batch.with_columns(pl.col(field).str.replace(_STRUCTURED, "$1$2"))
    if "product_detail" in batch:
        details = [
            {
                batches.ATTRIBUTE + name.strip(): value.strip()
                for name, value in re.findall(r"(?:^|,)[^:,]*:([^:,]+):([^:]+)(?=,|$)", text or "")
            }
            for text in batch["product_detail"]
        ]
        names = sorted({name for detail in details for name in detail})[:100]
        batch = batch.with_columns(
            pl.Series(name, [detail.get(name) for detail in details], pl.String) for name in names
        )
    return batch
