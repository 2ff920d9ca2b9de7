"""A [feeds.NAME] section."""

import io
import re
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from warehouse.feed_choices import DecimalMark, FeedFormat
from warehouse.settings._terms import ShopTerms
from warehouse.settings.base import Section


class Columns(Section):
    """The shop's own header for each field, where PadelScout does not find it unaided."""

    sku: str | None = None
    title: str | None = None
    brand: str | None = None
    price: str | None = None
    currency: str | None = None
    list_price: str | None = None
    sale_price: str | None = None
    sale_price_effective_date: str | None = None
    sale_starts: str | None = None
    sale_ends: str | None = None
    offer_starts: str | None = None
    offer_ends: str | None = None
    shipping: str | None = None
    free_shipping_threshold: str | None = None
    availability: str | None = None
    quantity: str | None = None
    is_stock_managed: str | None = None
    is_sold_out: str | None = None
    status: str | None = None
    is_withdrawn: str | None = None
    gtin: str | None = None
    mpn: str | None = None
    url: str | None = None
    image_url: str | None = None
    category: str | None = None
    description: str | None = None
    condition: str | None = None
    is_bundle: str | None = None


class FeedSettings(ShopTerms):
    format: FeedFormat = "table"
    location: str = Field(min_length=1)
    min_valid_items: int = Field(default=1, ge=1)
    may_create: bool = False
    # Whether it may state specifications and photos. Unset, it is as `may_create`.
    trust_specifications: bool | None = None
    name: str | None = None
    max_silent_days: int = Field(default=3, ge=1)
    max_unchanged_days: int = Field(default=14, ge=1)
    timeout_seconds: float = Field(default=60, gt=0, le=600)

    # Of prices that state none. Unset, it is the workspace's.
    currency: str | None = Field(default=None, pattern=r"^[A-Z]{3}$")
    columns: Columns = Columns()
    decimal_mark: DecimalMark | None = None
    encoding: str | None = None
    sheet: str | None = None
    time_zone: str = "UTC"
    country: str | None = Field(default=None, pattern=r"^[A-Z]{2}$")
    shop_url: str | None = Field(default=None, pattern=r"^https?://[^\s/]+\S*$")
    use_feed_date: bool = True
    # Where the items stand in JSON or XML. Unset, it is guessed.
    item_path: str | None = None
    # Builds the link of an item that has none from its columns, as in https://shop.example/p/{sku}.
    item_url: str | None = None

    # Sent with each request to the location's host. They may hold keys.
    headers: dict[str, str] = Field(default={}, repr=False)
    # For `pages`: an address must hold one of these texts, if there are any.
    only_pages: tuple[str, ...] = ()
    pace_seconds: float = Field(default=0.5, ge=0, le=60)
    crawl_seconds: float = Field(default=900, gt=0, le=1500)
    max_pages: int = Field(default=10_000, ge=1)

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str) -> str:
        try:
            io.TextIOWrapper(io.BytesIO(), name)
        except LookupError:
            raise ValueError('use the name of an encoding, such as "windows-1252"') from None
        return name

    @field_validator("item_url")
    @classmethod
    def _leads_to_one_host(cls, template: str | None) -> str | None:
        """No cell of the feed can choose the scheme or the host."""
        text = r"[^{}\x00-\x20\x7f]*"
        pattern = rf"(?i:https?)://[^{{}}/?#\\\s]+[/?]{text}(?:\{{[^{{}}]+\}}{text})+"
        if template is not None and not re.fullmatch(pattern, template):
            raise ValueError(
                "use an http or https link with a column in braces after its host, such as "
                '"https://shop.example/p/{sku}"'
            )
        return template

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError('use the name of a time zone, such as "Europe/Madrid"') from None
        return name
