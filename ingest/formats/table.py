"""A shop's own export: CSV, TSV or xlsx."""

from collections.abc import Iterator

import polars as pl

from ingest._date_columns import _with_dates_settled
from ingest.bodies import Body
from ingest.findings import Findings
from ingest.formats import _platforms
from ingest.headers import Dialect
from ingest.tables import read_table
from warehouse.settings.feeds import FeedSettings

# A header is here only if it can mean nothing else. "Price tax excluded" is not what a buyer
# pays, and "PVP" is the selling price in one shop and the maker's price in the next.
_DIALECT = Dialect(
    {
        "sku": """sku, product id, id, item id, reference, ref, referencia, référence, riferimento,
            código, artikelnummer, variant sku, ugs, cod""",
        "title": """title, name, product name, product title, nombre, título, producto, nom, titre,
            nome, titolo, titel, produktname, naam, namn""",
        "brand": """brand, brand name, manufacturer, marca, fabricante, marque, marke, merk, märke,
            brands, marcas, marques, marchi, marken, merken, varumärken""",
        "price": """price tax included, price tax incl, price incl vat, precio con iva,
            precio iva incluido, precio impuestos incluidos, precio imp incl, prix ttc,
            prezzo iva inclusa, bruttopreis, price, precio, prix, prezzo, preço, preis, prijs,
            pris, variant price""",
        "currency": "currency, moneda, divisa, devise, valuta, moeda, währung",
        "list_price": """list price, rrp, msrp, old price, compare at price, precio anterior, pvpr,
            prix barré, prezzo di listino, uvp, price old, previous price,
            variant compare at price""",
        "sale_price": """sale price, special price, precio rebajado, precio oferta,
            precio de oferta, promo price, precio promocional, precio especial, tarif promo,
            prix promo, prix promotionnel, prix soldé, prezzo in offerta, prezzo scontato,
            preço promocional, preço de saldo, angebotspreis, sonderpreis, aktionspreis, actieprijs,
            aanbiedingsprijs, reapris, kampanjpris""",
        "sale_price_effective_date": "sale price effective date",
        "shipping": """shipping, shipping cost, delivery cost, gastos de envío, frais de port,
            versandkosten, price shipping, shipping costs, delivery costs, spese di spedizione,
            portes, verzendkosten, fraktkostnad""",
        "gtin": """gtin, ean, ean13, barcode, upc, código de barras, code barres, variant barcode,
            gtin upc ean or isbn, gtin upc ean o isbn, gtin upc ean ou isbn, gtin upc ean of isbn,
            gtin upc ean oder isbn, gtin upc ean eller isbn""",
        "mpn": "mpn, part number",
        "url": "url, link, product url, enlace, lien",
        "image_url": "image url, image link, image, imagen, url imagen, immagine, bild",
        "category": "category, categories, categoría, categorías, catégorie, kategorie",
        "description": "description, descripción, descrizione, descrição, beschreibung",
        "condition": "condition, condición, condizione, zustand",
        "is_bundle": "is bundle",
    },
    _terms=_platforms.TERMS,
    _main_stock="""availability, in stock, stock status, stock, quantity, disponibilidad,
        existencias, cantidad, disponibilité, quantité, disponibilità, verfügbarkeit""",
    _find_more=_platforms.find_columns,
)


def read(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    for batch in read_table(body, feed, _DIALECT, findings):
        yield _settled(batch, feed)


def _settled(batch: pl.DataFrame, feed: FeedSettings) -> pl.DataFrame:
    return _with_dates_settled(_platforms.with_stock_management(batch), feed.columns)
