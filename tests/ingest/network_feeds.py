"""The sample catalogue as affiliate networks and shops' own programs send it.

All of it is invented. The shapes follow each network's documentation and public examples.
"""

import gzip
import json
from typing import NamedTuple
from urllib.parse import quote
from xml.sax.saxutils import escape, quoteattr

from tests.ingest.sample_feeds import CATALOGUE, table, zipped

SHIPPING = "4.95"


def shop_link(row):
    return f"https://shop.example/rackets/{row['sku']}"


def tracked_link(row):
    return f"https://network.example/click?site=7&to={quote(shop_link(row), safe='')}"


def picture(row):
    return f"https://shop.example/pictures/{row['sku']}.jpg"


def is_in_stock(row):
    return row["availability"] == "in_stock"


def as_json(value):
    return json.dumps(value, ensure_ascii=False, indent=1).encode()


def as_lines(values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values).encode()


def tags(fields):
    """A list repeats its tag."""
    return "".join(
        f"<{tag}>{tags(value) if isinstance(value, dict) else escape(str(value))}</{tag}>\n"
        for tag, values in fields.items()
        for value in (values if isinstance(values, list) else [values])
    )


def as_xml(text):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode()


def _google_sections(row, link):
    return {
        "product_basic": {
            "id": row["sku"],
            "title": row["title"],
            "description": "A sample racket.",
            "link": link,
            "image_link": picture(row),
        },
        "price_and_availability": {
            "availability": row["availability"],
            "price": f"{row['list_price'] or row['price']} EUR",
            "sale_price": f"{row['price']} EUR" if row["list_price"] else "",
        },
        "product_category": {"google_product_category": "1065", "product_type": "Padel rackets"},
        "product_identifiers": {"brand": row["brand"], "gtin": row["gtin"]},
        "product_detailed": {"condition": "new", "color": "Black"},
    }


def _google_fields(row, link):
    return {n: v for part in _google_sections(row, link).values() for n, v in part.items()}


def awin_google_csv(rows):
    return table(
        [
            {"advertiser_id": 7, "advertiser_name": "Sample shop"}
            | _google_fields(row, shop_link(row))
            | {"aw_deep_link": tracked_link(row), "shipping": f"ES:::{SHIPPING} EUR"}
            for row in rows
        ]
    )


def awin_product(row):
    product = _google_sections(row, shop_link(row))
    product["product_basic"]["aw_deep_link"] = tracked_link(row)
    product["price_and_availability"]["installment"] = {"months": 6, "amount": "20 EUR"}
    rate = {"country": "ES", "service": "Standard", "price": f"{SHIPPING} EUR"}
    meta = {"advertiser_id": 7, "advertiser_name": "Sample shop"}
    return {"meta": meta} | product | {"delivery": {"shipping": [rate]}}


def awin_lines(rows):
    return as_lines(map(awin_product, rows))


def _cj_fields(row):
    return {
        "program_name": "Sample shop",
        "program_url": "https://shop.example",
        "catalog_name": "Sample catalogue",
        "last_updated": "2026-01-04T03:03:25.981-08:00",
        "impression_url": "https://network.example/image-7",
    } | _google_fields(row, tracked_link(row))


def cj_csv(rows):
    rates = {
        "shipping(country:postal_code:service:price)": "ES:28001::0.00 EUR",
        "shipping(country:location_id:service:price)": "",
        "shipping(country:region:service:price)": f"ES:::{SHIPPING} EUR",
        "tax(rate:country:tax_ship:region)": "",
    }
    return table([{n.upper(): v for n, v in (_cj_fields(row) | rates).items()} for row in rows])


def cj_xml(rows):
    rate = {"shipping": {"country": "ES", "price": f"{SHIPPING} EUR"}}
    return as_xml(tags({"feed": {"entry": [rate | _cj_fields(row) for row in rows]}}))


def _tradetracker_properties(row):
    return {
        "brand": row["brand"],
        "EAN": row["gtin"],
        "fromPrice": row["list_price"],
        "deliveryCosts": SHIPPING,
        "stock": str(3 * is_in_stock(row)),
        "categoryPath": "Padel rackets",
        "color": "Black",
    }


def tradetracker_csv(rows):
    return table(
        [
            {
                "product ID": row["sku"],
                "name": row["title"],
                "currency": "EUR",
                "price": row["price"],
                "description": "A sample racket.",
                "productURL": tracked_link(row),
                "imageURL": picture(row),
                "categories": "",
            }
            | _tradetracker_properties(row)
            for row in rows
        ],
        ";",
    )


def tradetracker_xml(rows):
    def product(row):
        properties = "".join(
            f'<property name="{name}">{tags({"value": value})}</property>'
            for name, value in _tradetracker_properties(row).items()
        )
        return (
            f"<product ID={quoteattr(row['sku'])}>"
            + tags({"campaignID": 7, "name": row["title"]})
            + f'<price currency="EUR">{row["price"]}</price>'
            + tags(
                {"URL": tracked_link(row), "images": {"image": [picture(row), "https://x.example"]}}
            )
            + "<description><![CDATA[A sample racket.]]></description><categories/>"
            + f"<properties>{properties}</properties><variations/></product>\n"
        )

    return as_xml(f"<products>{''.join(map(product, rows))}</products>")


def tradetracker_json(rows):
    products = [
        {
            "ID": row["sku"],
            "campaignID": 7,
            "name": row["title"],
            "price": {"currency": "EUR", "amount": float(row["price"])},
            "URL": tracked_link(row),
            "images": [picture(row)],
            "description": "A sample racket.",
            "categories": [],
            "properties": {name: [text] for name, text in _tradetracker_properties(row).items()},
            "variations": [],
        }
        for row in rows
    ]
    return as_json({"products": products})


def _daisycon_products(rows, images):
    """The last one has been deleted."""
    gone = rows[0] | {"sku": "GONE", "title": "Altavo Ocaso 2022", "gtin": ""}
    return [
        {
            "update_info": {
                "daisycon_unique_id": f"{number:032x}",
                "data_hash": f"{number:x}",
                "status": "deleted" if row is gone else "active",
                "update_date": "2026-01-04 03:00:00",
            },
            "product_info": {
                "sku": row["sku"],
                "title": row["title"],
                "brand": row["brand"],
                "ean": row["gtin"],
                "description": "A sample racket.",
                "category": "",
                "category_path": "Padel rackets",
                "color_primary": "Black",
                "condition": "new",
                "currency": "EUR",
                "currency_symbol": "€",
                "price": row["price"],
                "price_old": row["list_price"],
                "price_shipping": SHIPPING,
                "in_stock": str(is_in_stock(row)).lower(),
                "in_stock_amount": "",
                "link": tracked_link(row),
            }
            | images({"size": "large", "tag": "default", "location": picture(row)}),
        }
        for number, row in enumerate([*rows, gone], start=1)
    ]


def daisycon_csv(rows):
    products = _daisycon_products(rows, lambda image: {"image_default": image["location"]})
    return table([each["update_info"] | each["product_info"] for each in products], ";")


_PROGRAM = {"id": 7, "name": "Sample shop", "currency": "EUR"}


def daisycon_xml(rows):
    products = _daisycon_products(rows, lambda image: {"images": {"image": image}})
    program = {"program_info": _PROGRAM, "products": {"product": products}}
    info = {"product_count": len(products)}
    return as_xml(tags({"datafeed": {"info": info, "programs": {"program": program}}}))


def daisycon_json(rows):
    detail = {"tag": "detail", "location": "https://shop.example/pictures/grip.jpg"}
    products = _daisycon_products(rows, lambda image: {"images": [detail, image]})
    programs = [{"program_info": _PROGRAM, "products": products}]
    return as_json({"datafeed": {"info": {"product_count": len(products)}, "programs": programs}})


def _own_product(row):
    return {
        "shipping": {"price": {"amount": SHIPPING, "currency": "EUR"}},
        "related": [{"id": "R1", "name": "Overgrip", "price": "2.95"}],
        "id": row["sku"],
        "name": row["title"],
        "brand": {"id": 3, "name": row["brand"]},
        "price": {"amount": row["price"], "currency": "EUR"},
        "oldPrice": row["list_price"],
        "stock": {"quantity": 3 * is_in_stock(row)},
        "ean": row["gtin"],
        "url": shop_link(row),
        "images": [{"src": picture(row)}],
        "description": "A sample racket.",
        "category": {"id": 9, "name": "Padel rackets"},
        "features": [{"name": "Colour", "value": "Black"}],
    }


def own_json(rows):
    about = {"total": len(rows), "page": 1, "next": None}
    return as_json({"meta": about, "data": {"products": list(map(_own_product, rows))}})


def own_lines(rows):
    return as_lines(map(_own_product, rows))


def own_xml(rows):
    articles = {"article": list(map(_own_product, rows))}
    return as_xml(tags({"export": {"name": "Sample shop", "articles": articles}}))


class Sample(NamedTuple):
    name: str
    # Where a loopback server should offer it.
    path: str
    body: bytes
    # What `preview` should find, and the link that an item should get.
    format: str
    link: object = tracked_link


def samples(rows=CATALOGUE):
    """`rows` have the fields of the sample catalogue."""
    return [
        Sample("awin_csv", "/feed.csv.gz", gzip.compress(awin_google_csv(rows), mtime=0), "google"),
        Sample("awin_lines", "/download/7-retail-es_ES.jsonl", awin_lines(rows), "json"),
        Sample("cj_csv", "/shopping.txt.zip", zipped({"shopping.txt": cj_csv(rows)}), "google"),
        Sample("cj_xml", "/shopping.xml.zip", zipped({"shopping.xml": cj_xml(rows)}), "google"),
        Sample("tradetracker_csv", "/tt/csv", tradetracker_csv(rows), "table"),
        Sample("tradetracker_xml", "/tt/xml", tradetracker_xml(rows), "xml"),
        Sample("tradetracker_json", "/tt/json", tradetracker_json(rows), "json"),
        Sample("daisycon_csv", "/datafeed/csv", daisycon_csv(rows), "table"),
        Sample("daisycon_xml", "/datafeed/xml", daisycon_xml(rows), "xml"),
        Sample("daisycon_json", "/datafeed/json", daisycon_json(rows), "json"),
        Sample("own_json", "/api/catalogue", own_json(rows), "json", shop_link),
        Sample("own_lines", "/export.ndjson", own_lines(rows), "json", shop_link),
        Sample("own_xml", "/export.xml", own_xml(rows), "xml", shop_link),
    ]


SAMPLES = samples()
