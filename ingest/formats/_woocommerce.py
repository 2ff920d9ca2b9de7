"""The answers of WooCommerce's Store API. Each simple product and each variation is an item."""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal

import polars as pl
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from selectolax.lexbor import LexborHTMLParser

from ingest import batches
from ingest._printed_prices import PrintedPrices
from ingest.bodies import CHUNK, Body
from ingest.errors import FeedError
from ingest.findings import Findings, quoted
from ingest.formats._properties import fields_of, whole_characters
from ingest.formats.shopify import _json_page
from ingest.prices import read_price
from warehouse.settings.feeds import FeedSettings

_LONGEST_PRINTED = 10_000
_BUNDLE_TYPES = re.compile("bundle|woosb|composite|mix-and-match")


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, stated: object) -> object:
        if not isinstance(stated, dict):
            return stated
        return {key.lower(): value for key, value in stated.items() if value is not None}


class _Term(_Part):
    name: str = ""


class _Attribute(_Term):
    has_variations: bool = False
    terms: list[_Term] = Field(default=[], fail_fast=True)


class _Image(_Part):
    src: str = ""


class _Choice(_Term):
    value: str = ""


class _Child(_Part):
    id: int
    attributes: list[_Choice] = Field(default=[], fail_fast=True)


class _Range(_Part):
    min_amount: str = ""
    max_amount: str = ""


class _Prices(_Part):
    price: str = ""
    regular_price: str = ""
    price_range: _Range = _Range()
    currency_code: str = ""
    # It has no default: without it, 19995 could be any price.
    currency_minor_unit: int = Field(ge=0, le=8)


class Product(_Part):
    id: int
    name: str = ""
    type: str = "simple"
    parent: int = 0
    variation: str = ""
    permalink: str = ""
    sku: str = ""
    global_unique_id: str = ""
    short_description: str = ""
    description: str = ""
    prices: _Prices
    price_html: str = ""
    images: list[_Image] = Field(default=[], fail_fast=True)
    categories: list[_Term] = Field(default=[], fail_fast=True)
    brands: list[_Term] = Field(default=[], fail_fast=True)
    attributes: list[_Attribute] = Field(default=[], fail_fast=True)
    variations: list[_Child] = Field(default=[], fail_fast=True)
    is_purchasable: bool = True
    is_in_stock: bool | None = None
    is_on_backorder: bool = False


def is_store_api(body: Body) -> bool:
    with body.open() as stream:
        # Without its zero bytes, UTF-16 reads as ASCII.
        return b"currency_minor_unit" in stream.read(CHUNK).replace(b"\0", b"").lower()


def listed(body: Body, encoding: str | None) -> list[object]:
    """A page of products, or the one product that was asked for."""
    page = _json_page(body, encoding)
    if isinstance(page, dict) and "prices" in page:
        return [page]
    if not isinstance(page, list):
        raise FeedError(
            "unreadable",
            "The JSON is not a list of products. The location should be a WooCommerce shop's "
            "address.",
        )
    return page


def products(stated: Sequence[object], findings: Findings) -> Iterator[Product]:
    for number, one in enumerate(stated, start=1):
        try:
            yield Product.model_validate(one)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "shape"
            findings.put_aside("malformed", 1, [f"product {number} has a bad {where}"])


def read(bodies: Sequence[Body], feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    findings.layout = "Store API"
    return batches.from_records(map(whole_characters, _records(bodies, feed, findings)))


def _records(
    bodies: Sequence[Body], feed: FeedSettings, findings: Findings
) -> Iterator[dict[str, str]]:
    """Products come before their variations, which take from them all that they lack."""
    parents: dict[int, Product] = {}
    seen: set[int] = set()
    for body in bodies:
        for product in products(listed(body, feed.encoding), findings):
            if product.id in seen:
                continue
            seen.add(product.id)
            if product.variations:
                parents |= {child.id: product for child in product.variations}
            # A variation that its product does not list is disabled, or the product is a draft.
            elif product.id in parents or product.type.lower() != "variation":
                yield from _record(product, parents.get(product.id), findings)
    childless = {parent.id: parent for parent in parents.values()}
    for child in parents.keys() & seen:
        childless.pop(parents[child].id, None)
    for parent in childless.values():
        yield from _record(parent, None, findings)


def _record(item: Product, parent: Product | None, findings: Findings) -> Iterator[dict[str, str]]:
    whole, prices = parent or item, item.prices
    if prices.price_range.min_amount != prices.price_range.max_amount or item.type == "grouped":
        findings.put_aside("price_range", 1, [quoted(batches.tidy(item.name))])
        return
    chosen = _choices(item, parent) if parent else {}
    shared = {
        attribute.name: ", ".join(term.name for term in attribute.terms)
        for attribute in whole.attributes
    }
    stated = fields_of(shared | chosen)
    price, regular = (_amount(text, prices) for text in (prices.price, prices.regular_price))
    sku = item.sku.strip()
    if doubt := _doubt(item, price):
        findings.put_aside(doubt, 1, [quoted(batches.tidy(item.name))])
        return
    record = {
        "sku": sku or str(item.id),
        # A variation with no SKU of its own shows its product's.
        "variant_id": str(item.id),
        "title": " - ".join(filter(None, [whole.name, " / ".join(chosen.values())])),
        "brand": next((brand.name for brand in whole.brands), ""),
        "price": price,
        "list_price": regular if regular != price else "",
        "currency": prices.currency_code,
        "availability": {True: "yes", False: "no", None: ""}[
            item.is_in_stock and not item.is_on_backorder
        ],
        # Some shops make a product unpurchasable while it is sold out.
        "is_withdrawn": "yes" if not item.is_purchasable and item.is_in_stock is not False else "",
        "is_bundle": "yes" if _BUNDLE_TYPES.search(whole.type.lower()) else "",
        "gtin": item.global_unique_id or (sku if re.fullmatch(r"[0-9]{12,13}", sku) else ""),
        "url": item.permalink or whole.permalink,
        "image_url": next((image.src for image in [*item.images, *whole.images]), ""),
        "category": ", ".join(sorted(category.name for category in whole.categories)),
        "description": f"{whole.short_description} {whole.description}".strip(),
    }
    yield stated | {name: value for name, value in record.items() if value}


def _doubt(item: Product, price: str) -> str | None:
    """A plug-in may change the price that is printed, and not the one that the API gives."""
    if "subscription" in item.type.lower():
        return "price_range"
    if not (stated := read_price(price)) or not item.price_html:
        return None
    printed = PrintedPrices(LexborHTMLParser(item.price_html[:_LONGEST_PRINTED]))
    doubt = printed.doubt(stated.with_point or 0)
    return "price_range" if doubt == "starting_price" else doubt


def _choices(item: Product, parent: Product) -> dict[str, str]:
    """A variation names its options, as "Weight: 365 g, Colour: Red". Its product has slugs."""
    named = re.findall(r"(?:^|, )([^:,]+): (.*?)(?=, [^:,]+: |$)", item.variation[:1000])
    [child, *_] = (child for child in parent.variations if child.id == item.id)
    return dict(named) or {each.name: each.value for each in child.attributes if each.value}


def _amount(minor_units: str, prices: _Prices) -> str:
    if not re.fullmatch(r"[0-9]{1,15}", minor_units):
        # "199.95" is no count of minor units, and so may be a hundred times too much or too little.
        return minor_units and f"{minor_units} minor units"
    amount = Decimal(minor_units).scaleb(-prices.currency_minor_unit)
    return str(amount.quantize(Decimal("0.01"), ROUND_HALF_UP))
