"""One sample catalogue, of invented brands, written in every format."""

import csv
import gzip
import io
import json
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

FIELDS = ("sku", "title", "brand", "price", "list_price", "availability", "gtin")
CATALOGUE = [
    dict(zip(FIELDS, row, strict=True))
    for row in [
        ("007", "Altavo Meridian 2026", "Altavo", "199.95", "249.95", "in_stock", "0097999900015"),
        ("B-2", 'Brontia Ñandú "Pro", Control & Más', "Brontia", "1249.50", "", "out_of_stock", ""),
        ("C-3", "Okari Sumi Pádel 2025", "Okari", "89.00", "", "in_stock", "8436548247614"),
        ("D-4", "Zefira Levante; Edición <3", "Zefira", "120.10", "150.00", "in_stock", ""),
    ]
]


def rackets(count, **fields):
    """Rows of a table feed, each another racket."""
    return [
        {"sku": f"S{n}", "title": f"Altavo {model_name(n)} 2026", "brand": "Altavo", "price": "100"}
        | fields
        for n in range(count)
    ]


def model_name(number):
    syllables = ("bar", "cel", "dim", "fon", "gur", "jal", "kep", "lis", "mot", "nuv")
    return "".join(syllables[int(digit)] * 2 for digit in f"{number:03}").title()


def table(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows, **other_sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        cells = [
            [float(text) if "price" in name and text else text for name, text in row.items()]
            for row in rows
        ]
        for name, sheet_rows in {**other_sheets, "Feed": [list(rows[0]), *cells]}.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(sheet_rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def awin(rows, separator=","):
    return table(
        [
            {
                "aw_deep_link": f"https://network.example/click?p={number}&copy=1",
                "product_name": row["title"],
                "aw_product_id": number,
                "merchant_product_id": row["sku"],
                "search_price": row["price"],
                "currency": "EUR",
                "brand_name": row["brand"],
                "rrp_price": row["list_price"],
                "product_price_old": "0.00",
                "in_stock": int(row["availability"] == "in_stock"),
                "ean": row["gtin"],
            }
            for number, row in enumerate(rows, start=900)
        ],
        separator,
    )


def google_fields(row):
    return {
        "id": row["sku"],
        "title": row["title"],
        "link": f"https://shop.example/{row['sku']}",
        "brand": row["brand"],
        "price": f"{row['list_price'] or row['price']} EUR",
        "sale_price": f"{row['price']} EUR" if row["list_price"] else "",
        "availability": row["availability"].replace("_", " "),
        "gtin": row["gtin"],
    }


def google_tags(fields):
    return "".join(f"<g:{tag}>{escape(text)}</g:{tag}>" for tag, text in fields.items() if text)


def rss_of(*items, channel=""):
    body = "".join(f"<item>{item}</item>\n" for item in items)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<rss xmlns:g="http://base.google.com/ns/1.0" version="2.0">\n'
        f"<channel><title>Sample shop</title>{channel}\n{body}</channel></rss>\n"
    ).encode()


def rss(rows):
    return rss_of(*(google_tags(google_fields(row)) for row in rows))


def atom(rows):
    entries = "".join(
        f"<entry><id>tag:shop.example,2026:{number}</id><title>{escape(fields.pop('title'))}</title>"
        f'<link href="{fields.pop("link")}"/>{google_tags(fields)}</entry>\n'
        for number, fields in enumerate(map(google_fields, rows))
    )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0">\n'
        f"<title>Sample shop</title>\n{entries}</feed>\n"
    ).encode()


def shopify_product(row, number=0):
    variant = {
        "id": 5000 + number,
        "title": "Default Title",
        "sku": row["sku"],
        "price": row["price"],
        "compare_at_price": row.get("list_price") or None,
        "available": row.get("availability") != "out_of_stock",
    }
    return {
        "title": row["title"],
        "handle": row["sku"].lower(),
        "vendor": row["brand"],
        "variants": [variant],
    }


def shopify(rows):
    products = [shopify_product(row, number) for number, row in enumerate(rows)]
    return json.dumps({"products": products}, indent=1, ensure_ascii=False).encode()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            archive.writestr(zipfile.ZipInfo(name), body, zipfile.ZIP_DEFLATED)
    return file.getvalue()


EVERY_FORMAT = {
    "table.csv": ("table", table(CATALOGUE)),
    "table.tsv": ("table", table(CATALOGUE, "\t")),
    "table.xlsx": ("table", workbook(CATALOGUE)),
    "awin.csv": ("awin", awin(CATALOGUE)),
    "awin.csv.gz": ("awin", gzip.compress(awin(CATALOGUE, "|"), mtime=0)),
    "awin.zip": ("awin", zipped({"feed.csv": awin(CATALOGUE, ";"), "read me.txt": b"Sample"})),
    "google.rss": ("google", rss(CATALOGUE)),
    "google.atom.xml": ("google", atom(CATALOGUE)),
    "google.tsv": ("google", table([google_fields(row) for row in CATALOGUE], "\t")),
    "shopify.json": ("shopify", shopify(CATALOGUE)),
}
