"""A Shopify shop's /products.json. Each variant is an item."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

import httpx
import polars as pl
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ingest import batches, limits
from ingest.bodies import Body
from ingest.decoding import open_text, opening
from ingest.errors import FeedError
from ingest.findings import Findings
from ingest.formats._properties import whole_characters
from warehouse.settings.feeds import FeedSettings

_PAGE_SIZE = 250
_NO_OPTION = ("", "default title", "default")


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Image(_Part):
    src: str | None = None


class _Option(_Part):
    name: str | None = None


class _Variant(_Part):
    id: str | None = None
    title: str | None = None
    sku: str | None = None
    barcode: str | None = None
    price: str | None = None
    compare_at_price: str | None = None
    available: bool | None = None
    featured_image: _Image | None = None
    option1: str | None = None
    option2: str | None = None
    option3: str | None = None


class _Product(_Part):
    title: str | None = None
    handle: str | None = None
    body_html: str | None = None
    vendor: str | None = None
    product_type: str | None = None
    variants: list[_Variant] = Field(min_length=1, fail_fast=True)
    images: list[_Image] | None = Field(default=None, fail_fast=True)
    options: list[_Option] | None = Field(default=None, fail_fast=True)


def page_url(url: httpx.URL, number: int) -> httpx.URL:
    """The location may be the shop or one of its collections, with or without /products.json."""
    if not url.path.endswith(".json"):
        url = url.copy_with(path=url.path.rstrip("/") + "/products.json")
    return url.copy_merge_params({"limit": _PAGE_SIZE, "page": number})


def shop_url(url: httpx.URL) -> str:
    """The shop's front page, in the language of the location, and without its key."""
    language = re.match(r"/[a-z]{2}(-[a-zA-Z]{2})?(?=/|$)", url.path)
    return f"{url.scheme}://{url.netloc.decode()}{language[0] if language else ''}"


def products(body: Body, encoding: str | None = None) -> list[object]:
    page = _json_page(body, encoding)
    if not isinstance(page, dict) or not isinstance(found := page.get("products"), list):
        raise FeedError(
            "unreadable",
            'The JSON has no list of "products". The location should be a shop\'s /products.json.',
        )
    return found


def _json_page(body: Body, encoding: str | None) -> object:
    if body.size > limits.JSON_BYTES:
        raise limits.exceeded(limits.JSON_BYTES, "bytes in one page of JSON")
    with open_text(body, encoding) as stream:
        text = stream.read()
    if text.count("{") + text.count("[") > limits.JSON_OBJECTS:
        raise limits.exceeded(limits.JSON_OBJECTS, "objects in one page of JSON")
    try:
        # A float would round a price.
        return json.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        is_page = opening(body).startswith("<")
        trouble = "a web page, perhaps for a password" if is_page else f"not valid JSON: {error}"
        raise FeedError("unreadable", f"The feed is {trouble}. Check the location.") from None


def read(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    findings.layout = "JSON"
    return batches.from_records(_records(body, feed, findings))


def _records(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[dict[str, str]]:
    for number, stated in enumerate(products(body, feed.encoding), start=1):
        try:
            product = _Product.model_validate(stated)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "shape"
            findings.put_aside("malformed", 1, [f"product {number} has a bad {where}"])
            continue
        for variant in product.variants:
            yield whole_characters(_record(product, variant, feed))


def _record(product: _Product, variant: _Variant, feed: FeedSettings) -> dict[str, str | None]:
    sku = (variant.sku or "").strip()
    is_named = (variant.title or "").strip().lower() not in _NO_OPTION
    image = variant.featured_image or next(iter(product.images or ()), None)
    url = None
    if product.handle and feed.shop_url:
        url = f"{feed.shop_url.rstrip('/')}/products/{quote(product.handle, errors='replace')}"
        url += f"?variant={variant.id}" if variant.id and len(product.variants) > 1 else ""
    options = zip(
        product.options or (), (variant.option1, variant.option2, variant.option3), strict=False
    )
    return {
        "sku": sku or variant.id,
        "variant_id": variant.id,
        "title": product.title and product.title + (f" - {variant.title}" if is_named else ""),
        "brand": product.vendor,
        "price": variant.price,
        "list_price": variant.compare_at_price,
        "availability": {True: "yes", False: "no", None: None}[variant.available],
        # The format has no barcode, so some shops use it as the SKU.
        "gtin": variant.barcode or (sku if re.fullmatch(r"[0-9]{12,13}", sku) else None),
        "url": url,
        "image_url": image.src if image else None,
        "category": product.product_type,
        "description": product.body_html,
    } | {
        batches.ATTRIBUTE + batches.tidy(option.name): value
        for option, value in options
        if option.name and is_named
    }
