"""A shop's own export: CSV, TSV or xlsx."""

from collections.abc import Iterator

import polars as pl

from ingest.bodies import Body
from ingest.findings import Findings
from ingest.headers import Dialect
from ingest.tables import read_table
from warehouse.settings.feeds import FeedSettings

# A header is here only if it can mean nothing else. "Price tax excluded" is not what a buyer
# pays, and "PVP" is the selling price in one shop and the maker's price in the next.
_DIALECT = Dialect(
    {
        "sku": """sku, product id, id, item id, reference, ref, referencia, référence, riferimento,
            código, artikelnummer""",
        "title": """title, name, product name, product title, nombre, título, producto, nom, titre,
            nome, titolo, titel, produktname, naam, namn""",
        "brand": "brand, brand name, manufacturer, marca, fabricante, marque, marke, merk, märke",
        "price": """price tax included, price tax incl, price incl vat, precio con iva,
            precio iva incluido, precio impuestos incluidos, precio imp incl, prix ttc,
            prezzo iva inclusa, bruttopreis, price, precio, prix, prezzo, preço, preis, prijs,
            pris""",
        "currency": "currency, moneda, divisa, devise, valuta, moeda, währung",
        "list_price": """list price, rrp, msrp, old price, compare at price, precio anterior, pvpr,
            prix barré, prezzo di listino, uvp""",
        "sale_price": """sale price, special price, precio rebajado, precio oferta,
            precio de oferta""",
        "sale_price_effective_date": "sale price effective date",
        "shipping": """shipping, shipping cost, delivery cost, gastos de envío, frais de port,
            versandkosten""",
        "availability": """availability, in stock, stock status, stock, quantity, disponibilidad,
            existencias, cantidad, disponibilité, quantité, disponibilità, verfügbarkeit""",
        "gtin": "gtin, ean, ean13, barcode, upc, código de barras, code barres",
        "mpn": "mpn, part number",
        "url": "url, link, product url, enlace, lien",
        "image_url": "image url, image link, image, imagen, url imagen, immagine, bild",
        "category": "category, categories, categoría, categorías, catégorie, kategorie",
        "description": "description, descripción, descrizione, descrição, beschreibung",
        "condition": "condition, condición, condizione, zustand",
        "is_bundle": "is bundle",
    }
)


def read(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    return read_table(body, feed, _DIALECT, findings)
