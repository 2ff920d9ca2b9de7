"""How shop platforms and networks state sales, stock and withdrawal in their own exports."""

import re

import polars as pl

from ingest._date_columns import _find_dates
from ingest._stock_words import words
from ingest.headers import Header
from ingest.values import fold, read_yes_or_no

# Every column with one of these headers counts.
TERMS = {
    "availability": """availability, available, is available, in stock, is in stock, stock status,
        stock availability, availability status, inventory status, disponibilidad, disponible,
        en stock, en inventario, en existencias, estado del stock, estado de stock, estado stock,
        estado del inventario, disponibilité, état du stock, disponibilità, disponibile,
        stato del magazzino, disponibilidade, disponível, em stock, em estoque, verfügbarkeit,
        verfügbar, vorrätig, auf lager, lieferbar, lagerstatus, lieferstatus, op voorraad,
        beschikbaarheid, beschikbaar, voorraadstatus, leverbaar, i lager, tillgänglighet""",
    "quantity": """stock, quantity, qty, stock quantity, stock qty, stock level, stock count,
        quantity in stock, quantity available, available quantity, salable quantity, inventory,
        inventory quantity, variant inventory qty, in stock amount, existencias, cantidad,
        inventario, stock disponible, unidades disponibles, quantité, quantité en stock, qté,
        quantità, magazzino, giacenza, scorte, quantidade, estoque, bestand, lagerbestand, lager,
        voorraad, lagersaldo""",
    "is_stock_managed": """manage stock, is stock managed, track inventory, track quantity,
        track stock, gestionar inventario, gérer le stock, gerir stock""",
    "is_sold_out": """sold out, is sold out, out of stock, is out of stock, pre order, is pre order,
        agotado, preventa, épuisé, esaurito, esgotado, ausverkauft, uitverkocht, slutsåld""",
    # Each cell says whether it is a status, a condition or a word on stock.
    "status": """status, state, product status, post status, published, is published,
        published on online store, active, is active, enabled, is enabled, product online,
        for sale, is for sale, available for order, item condition, product condition, estado,
        estado del producto, publicado, activo, activado, disponible para pedidos, statut, état,
        état du produit, publié, actif, activé, disponible à la commande, stato, condizioni,
        pubblicato, attivo, estado do produto, situação, condição, ativo, veröffentlicht, aktiv,
        artikelzustand, gepubliceerd, actief, staat, conditie, publicerad, skick""",
    "is_withdrawn": """is withdrawn, deleted, is deleted, disabled, is disabled, inactive, draft,
        is draft, archived, discontinued, is discontinued, withdrawn, pause, paused, eliminado,
        borrador, descatalogado, supprimé, eliminato, gelöscht, verwijderd, borttagen""",
    "offer_starts": """offer starts, available from, product availability date,
        product available date, disponible desde, offer datetime start""",
    "offer_ends": "offer ends, available until, expiration date, offer datetime end",
    "sale_or_offer_starts": """valid from, offer start date, válido desde, valable du, valido dal,
        gültig ab, gültig von, geldig vanaf, giltig från""",
    "sale_or_offer_ends": """valid to, valid until, offer end date, expiry date, expires,
        price valid until, válido hasta, valable jusqu'au, date d'expiration, valido fino al,
        válido até, gültig bis, geldig tot, giltig till""",
    "free_shipping_threshold": """free shipping threshold, free shipping from, free shipping over,
        envío gratis desde, envío gratis a partir de, versandkostenfrei ab,
        gratis verzending vanaf, fri frakt över""",
    # Magento writes dates in its shop's own style, and these show which that is.
    "other_dates": "created at, updated at, new from date, new to date",
    "inventory_tracker": "variant inventory tracker, inventory tracker",
    "use_config_manage_stock": "use config manage stock",
    "product_type": "product type, type id",
}
_REGULAR_PRICE = """regular price, precio normal, precio regular, tarif régulier, prix normal,
    prezzo di listino, preço normal, regulärer preis, reguliere prijs, normale prijs,
    ordinarie pris"""
_ANY_PRICE = re.compile(r"price|precio|prix|tarif|prezzo|preco|preis|prijs|pris|pvp")

# A feed is a network's if it has one header from each part of the key. The network's own headers
# then count where a table's are blank.
_NETWORKS = {
    ("daisycon unique id",): {
        "sku": "daisycon unique id",
        "image_url": "image default, default image, image large, image medium, image small",
        "category": "category path",
        "description": "description short",
    },
    # TradeTracker.
    ("product id", "product url", "from price, delivery costs, category path, campaign id"): {
        "sku": "product id",
        "list_price": "from price",
        "gtin": "ean, gtin",
        "image_url": "image url large",
        "category": "categories, category path",
        "description": "description long",
    },
}

_PRESTASHOP = {
    "discount_amount": "discount amount, reduction amount",
    "discount_percent": "discount percent, reduction percent",
}
_PRESTASHOP_DATE = re.compile(r"(discount|reduction)(from|to)(date)?([ymdhis]*)")
# In Magento these hold other products, and the stock is counted on those.
_CONTAINERS = ("configurable", "grouped", "bundle")


def find_columns(header: Header) -> dict[str, list[int]]:
    """The fields that a header's name alone does not settle."""
    taken = {position for found in header.positions.values() for position in found}
    free = {at: words(name) for at, name in enumerate(header.names) if at not in taken}
    has_sale_price = bool(header.positions.get("sale_price"))
    found = _find_dates({at: header.names[at] for at in free}, has_sale_price=has_sale_price)
    dates = [fold(header.names[at]) for positions in found.values() for at in positions]
    # Elsewhere a discount has come off the price already, or needs a quantity.
    if "sale_price" not in header.positions and any(map(_PRESTASHOP_DATE.fullmatch, dates)):
        found |= {field: header._named(names) for field, names in _PRESTASHOP.items()}

    regular = header._named(_REGULAR_PRICE)[:1]
    others = [at for at, name in free.items() if _ANY_PRICE.search(name) and at not in regular]
    # Beside a price that is not understood, the regular one may be the struck-out one.
    if regular and "price" not in header.positions:
        if "sale_price" in header.positions or not others:
            found["price"] = regular
        # WooCommerce needs no SKU, and always has an ID.
        skus = header._positions_of("sku")
        found["sku"] = skus + [at for at in header._named("id") if at not in skus]
        if header.positions.get("list_price") == regular:
            found["list_price"] = []
    return found | _of_a_network(header)


def _of_a_network(header: Header) -> dict[str, list[int]]:
    return {
        field: list(dict.fromkeys(header._positions_of(field) + header._named(names)))
        for signs, fields in _NETWORKS.items()
        if all(map(header._named, signs))
        for field, names in fields.items()
    }


def with_stock_management(batch: pl.DataFrame) -> pl.DataFrame:
    """Says in `is_stock_managed` whether a platform's count of units means anything."""
    managed = pl.col("is_stock_managed") if "is_stock_managed" in batch else pl.lit(None, pl.String)
    if "use_config_manage_stock" in batch:
        # Magento then ignores the product's own flag, and by default counts.
        flags = batch["use_config_manage_stock"].drop_nulls().unique()
        by_default = pl.col("use_config_manage_stock").is_in(list(filter(read_yes_or_no, flags)))
        managed = pl.when(by_default).then(None).otherwise(managed)
    if "inventory_tracker" in batch:
        managed = (
            pl.when(pl.col("inventory_tracker").is_null()).then(pl.lit("no")).otherwise(managed)
        )
    if "product_type" in batch:
        is_container = pl.col("product_type").is_in(_CONTAINERS)
        managed = pl.when(is_container).then(pl.lit("no")).otherwise(managed)
    return batch.with_columns(is_stock_managed=managed) if "quantity" in batch else batch
