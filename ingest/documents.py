"""An item's document: all that a shop says of it, apart from price, shipping and stock."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import polars as pl
import pyarrow

from ingest.batches import ATTRIBUTE, ROW
from ingest.locations import HIDDEN

LONGEST = {"sku": 200, "title": 500, "url": 2_000, "description": 10_000}
_LONGEST_OTHER = 1_000
TEXT_FIELDS = ("sku", "title", "brand", "mpn", "url", "image_url", "category", "description")
OFFER_FIELDS = (
    *("price", "list_price", "sale_price", "sale_price_effective_date", "shipping"),
    *("currency", "availability", "condition", "is_bundle", "variant_id"),
    *("quantity", "is_stock_managed", "is_sold_out", "status", "is_withdrawn"),
    *("sale_starts", "sale_ends", "offer_starts", "offer_ends", "other_dates"),
    *("discount_amount", "discount_percent", "free_shipping_threshold"),
)
# The guards ask only whether an item has each of these, which `has_NAME` says.
FILLED = ("gtin", "mpn", "url", "image_url", "description", "attributes")

# Tidy text holds no control codes, so these cannot be mistaken for a shop's own.
_FIELD, _ENTRY, _VALUE = "\x1d", "\x1e", "\x1f"
_HASHED = (*TEXT_FIELDS, "gtin", "condition", "is_bundle", "attributes")
_FIELDS = (*TEXT_FIELDS, *OFFER_FIELDS, "gtin")
_NOTHING = pl.lit(None, pl.String)
_PLAIN_LINK = r"^https?://[^/ ,;|\[][^ ,;|\[]*$"
_SPREADSHEET_DIGITS = r"""^(?:(?:="|')(\d+)"?|(\d+)\.0+)$"""
_SEVERAL_BARCODES = r"^\d{8,14}(?:[,;/ ]+\d{8,14})+$"


def describe(batch: pl.DataFrame, retailer: str, shop_url: str | None) -> pl.DataFrame:
    """Gives a batch every field, its attributes in one column, and each item's content hash."""
    fields = {name: _field(name) if name in batch else _NOTHING for name in _FIELDS}
    entries = [
        f"{name[1:200]}{_VALUE}" + pl.nth(batch.get_column_index(name)).str.head(_LONGEST_OTHER)
        for name in sorted(batch.columns)
        if name.startswith(ATTRIBUTE)
    ]
    attributes = pl.concat_str(entries or [pl.lit("")], separator=_ENTRY, ignore_nulls=True)
    items = batch.select(ROW, **fields, attributes=attributes)
    links = pl.col("url", "image_url")
    is_plain = links.str.contains(_PLAIN_LINK) & (links.str.len_bytes() <= LONGEST["url"])
    for name, all_plain in items.select(is_plain.all()).row(0, named=True).items():
        if not all_plain:
            items = items.with_columns(_links(items[name], shop_url))
    document = pl.concat_str(pl.lit(retailer), pl.col(_HASHED).fill_null(""), separator=_FIELD)
    hashes = map(content_hash, items.select(document.cast(pl.Binary)).to_series().to_list())
    return items.with_columns(
        (pl.col(FILLED).fill_null("") != "").name.prefix("has_"),
        content_hash=pl.Series(list(hashes), dtype=pl.String),
    )


def content_hash(document: bytes) -> str:
    return hashlib.sha256(document).hexdigest()[:32]


@cache
def _field(name: str) -> pl.Expr:
    """One character more than a SKU, a title or a link may have, so that too long still shows."""
    field = pl.col(name).str.head(LONGEST.get(name.removeprefix("image_"), _LONGEST_OTHER) + 1)
    # A spreadsheet keeps a leading zero as ="0123" or '0123, and may add ".0".
    return field.str.replace(_SPREADSHEET_DIGITS, "$1$2") if name == "gtin" else field


def _links(stated: pl.Series, shop_url: str | None) -> pl.Series:
    """Only a link to the web is kept. Shops leave out the scheme, and sometimes the host."""
    links = stated.str.replace(r"^(?://)?((?:[\w-]+\.)+[A-Za-z]{2,}/)", "https://$1")
    links = links.str.replace(r"^(?i:https:)", "https:").str.replace(r"^(?i:http:)", "http:")
    if shop_url:
        origin = "/".join(shop_url.split("/")[:3]).replace("$", "$$")
        links = links.str.replace(r"^/([^/])", f"{origin}/$1")
    # Of a list of pictures, the first is the main one.
    links = links.str.replace(r"[,;| ] ?https?://.*", "") if stated.name == "image_url" else links
    is_unusable = (
        ~links.str.contains(r"^https?://[^/\s]")
        | links.str.contains(HIDDEN, literal=True)
        | (links.str.len_chars() > LONGEST["url"])
    )
    return links.set(is_unusable.fill_null(False), None).str.replace_all(" ", "%20", literal=True)


class Spool:
    """Described batches. All but the latest wait on the disk, so descriptions fill no memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: list[Path] = []
        self._latest: pl.DataFrame | None = None
        self.count = 0

    @property
    def is_on_disk(self) -> bool:
        return bool(self._files)

    def add(self, items: pl.DataFrame) -> None:
        if self._latest is not None:
            self._files.append(self._folder / f"batch-{len(self._files)}.parquet")
            with self._files[-1].open("wb") as file:
                self._latest.write_parquet(file, compression="lz4", statistics=False)
        self._latest = items.with_row_index("position", self.count)
        self.count += len(items)

    def frames(self, columns: Sequence[str]) -> Iterator[pl.DataFrame]:
        for file in self._files:
            yield pl.read_parquet(file, columns=list(columns), glob=False)
        if self._latest is not None:
            yield self._latest[list(columns)]

    def documents(self, wanted: pl.DataFrame, retailer: str) -> Iterator[pyarrow.Table]:
        """Rows for raw.items. `wanted` is a part of a reading's items, with an `item_id`."""
        settled = ["item_id", "content_hash", "sku", "condition", "is_bundle"]
        stated = [*TEXT_FIELDS[1:], "gtin", "attributes"]
        for frame in self.frames(["position", *stated]):
            found = frame.join(wanted.select("position", *settled), "position").sort("item_id")
            if found.is_empty():
                continue
            gtin = pl.col("gtin")
            parted = gtin.str.replace_all(r"[,;/ ]+", "|")
            barcodes = pl.when(gtin.str.contains(_SEVERAL_BARCODES)).then(parted).otherwise(gtin)
            attributes = [
                list(dict(entry.split(_VALUE) for entry in text.split(_ENTRY) if entry).items())
                for text in found["attributes"].to_list()
            ]
            table = found.select(
                *settled,
                *TEXT_FIELDS[1:],
                retailer=pl.lit(retailer),
                barcodes=barcodes.str.split("|").list.unique(maintain_order=True).fill_null([]),
            ).to_arrow(compat_level=pl.CompatLevel.oldest())
            text_map = pyarrow.map_(pyarrow.string(), pyarrow.string())
            yield table.append_column("attributes", pyarrow.array(attributes, text_map))
