"""A shop's listings on one day, as a file in the shop's own format."""

import csv
import gzip
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import format_datetime
from xml.sax.saxutils import escape

from padelscout.demo.market.descriptions import ATTRIBUTE_NAMES
from padelscout.demo.market.listings import Listing
from padelscout.demo.market.shops import PARED_Y_RED, Shop

_GOOGLE = 'xmlns:g="http://base.google.com/ns/1.0"'


@dataclass(frozen=True)
class _Offer:
    listing: Listing
    price: float
    list_price: float | None
    is_in_stock: bool

    @property
    def availability(self) -> str:
        return "in_stock" if self.is_in_stock else "out_of_stock"


def render(shop: Shop, listings: Sequence[Listing], days_ago: int, made_at: datetime) -> bytes:
    offers = [
        _Offer(
            listing,
            price,
            listing.list_price if (listing.list_price or 0) > price else None,
            days_ago not in listing.sold_out_days,
        )
        for listing in listings
        if (price := listing.prices.get(days_ago))
    ]
    return _WRITERS[shop.format](shop, offers, made_at)


def _table(shop: Shop, offers: list[_Offer], made_at: datetime) -> bytes:
    # One shop exports as a Spanish spreadsheet does.
    is_spanish = shop is PARED_Y_RED
    mark = "," if is_spanish else "."
    rows = [
        {
            "sku": offer.listing.sku,
            "title": offer.listing.title,
            "brand": offer.listing.brand,
            "price": _amount(offer.price).replace(".", mark),
            "list_price": _amount(offer.list_price).replace(".", mark),
            "shipping": _amount(shop.shipping).replace(".", mark),
            "availability": offer.availability if shop.gives_stock else "",
            "gtin": offer.listing.barcode,
            "mpn": offer.listing.part_number,
            "url": offer.listing.url,
            "image_url": offer.listing.image_url,
            "category": offer.listing.category,
            "description": offer.listing.description,
        }
        | {n: offer.listing.attributes.get(n, "") for n in ATTRIBUTE_NAMES if shop.gives_attributes}
        for offer in offers
    ]
    separator = "\t" if shop.suffix == "tsv" else ";" if is_spanish else ","
    return _delimited(rows, separator).encode("utf-8-sig" if is_spanish else "utf-8")


def _awin(shop: Shop, offers: list[_Offer], made_at: datetime) -> bytes:
    rows = [
        {
            "aw_deep_link": offer.listing.url,
            "product_name": offer.listing.title,
            "aw_product_id": f"aw-{offer.listing.sku}",
            "merchant_product_id": offer.listing.sku,
            "merchant_image_url": offer.listing.image_url,
            "description": offer.listing.description,
            "merchant_category": offer.listing.category,
            "search_price": _amount(offer.price),
            "currency": "EUR",
            "delivery_cost": _amount(shop.shipping),
            "brand_name": offer.listing.brand,
            "ean": offer.listing.barcode,
            "rrp_price": _amount(offer.list_price),
            "in_stock": str(int(offer.is_in_stock)),
        }
        for offer in offers
    ]
    return gzip.compress(_delimited(rows, ",").encode(), mtime=0)


def _google(shop: Shop, offers: list[_Offer], made_at: datetime) -> bytes:
    title = f"<title>{escape(shop.name)} (an invented shop)</title>"
    if shop.suffix == "atom":
        entries = "".join(f"<entry>{_google_fields(offer)}</entry>\n" for offer in offers)
        body = (
            f'<feed xmlns="http://www.w3.org/2005/Atom" {_GOOGLE}>{title}'
            f"<updated>{made_at.isoformat()}Z</updated>\n{entries}</feed>"
        )
    else:
        items = "".join(f"<item>{_google_fields(offer)}</item>\n" for offer in offers)
        date = format_datetime(made_at.replace(tzinfo=UTC))
        body = (
            f'<rss version="2.0" {_GOOGLE}><channel>{title}'
            f"<lastBuildDate>{date}</lastBuildDate>\n{items}</channel></rss>"
        )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


def _google_fields(offer: _Offer) -> str:
    listing = offer.listing
    fields = {
        "id": listing.sku,
        "title": listing.title,
        "description": listing.description,
        "link": listing.url,
        "image_link": listing.image_url,
        "brand": listing.brand,
        "gtin": listing.barcode,
        "mpn": listing.part_number,
        "product_type": listing.category,
        "condition": "new",
        "availability": offer.availability,
        "price": f"{_amount(offer.list_price or offer.price)} EUR",
        "sale_price": f"{_amount(offer.price)} EUR" if offer.list_price else "",
    }
    shipping = f"<g:shipping><g:price>{_amount(listing.shop.shipping)} EUR</g:price></g:shipping>"
    return "".join(f"<g:{k}>{escape(v)}</g:{k}>" for k, v in fields.items() if v) + shipping


def _shopify(shop: Shop, offers: list[_Offer], made_at: datetime) -> bytes:
    products = [
        {
            "id": (number := int(offer.listing.sku.rpartition("-")[2])),
            "title": offer.listing.title,
            "handle": offer.listing.sku.lower(),
            "body_html": f"<p>{escape(offer.listing.description)}</p>",
            "vendor": offer.listing.brand,
            "product_type": offer.listing.category,
            "images": [{"src": offer.listing.image_url}] if offer.listing.image_url else [],
            "variants": [
                {
                    "id": 10 * number,
                    "title": "Default Title",
                    "sku": offer.listing.sku,
                    "price": _amount(offer.price),
                    "compare_at_price": _amount(offer.list_price) or None,
                    "available": offer.is_in_stock,
                }
            ],
        }
        for offer in offers
    ]
    return json.dumps({"products": products}).encode()


def _amount(amount: float | None) -> str:
    return "" if amount is None else f"{amount:.2f}"


def _delimited(rows: list[dict[str, str]], separator: str) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


_WRITERS: dict[str, Callable[[Shop, list[_Offer], datetime], bytes]] = {
    "table": _table,
    "awin": _awin,
    "google": _google,
    "shopify": _shopify,
}
