"""The header that a table would give to what stands at a path in an item.

Only what is listed here is looked into. So the `price` of a related product, an instalment or a
delivery has no header, and becomes a field only if a setting names it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ingest._stock_words import words
from ingest.formats._nested.trees import Path, key, local

# Objects that stand around a whole item.
WRAPPER = re.compile(r"products?|items?|node|data|source|entry|result|record|article|producto")
# Objects and lists of a shop's own names and values.
PROPERTIES = re.compile(
    r"(?:product|custom|extra|additional|extension)?(?:propert(?:y|ies)|attributes?|params?"
    r"|parameters?|features?|specs?|specifications?|fields?|details?|characteristics?)"
    r"|atributos?|caracteristicas?|selectedoptions"
)
VARIANTS = re.compile(r"variants?|variations?|combinations?|variantes?|skus|offers?")
# Objects that only group an item's fields. The second line has Awin's and Daisycon's.
_SECTION = re.compile(
    rf"{WRAPPER.pattern}|{PROPERTIES.pattern}|info|general|basic|identifiers|content|additional|"
    r"product(?:basic|category|identifiers|detailed|info|data)|priceandavailability|updateinfo"
)
CENTS = re.compile(r"(?:in)?cents$|minor(?:units)?$|^centamount$")
_AMOUNT = re.compile(r"amount|value|text|(?:amount|value)?(?:in)?cents|centamount|amountminor")
_PRICES = re.compile(r"prices?|pricing|precios?|pricespecification")
_LOCATION = r"(?:\.(?:url|src|href|location|link|contenturl))?"
# Other nested values that are fields, by the keys of their path.
_NESTED = {
    rf"(?:(?:main|featured|product)?(?:image|picture|photo|imagen)e?s?)"
    rf"(?:\.(?:image|picture|photo|imagen|item))?{_LOCATION}": "image",
    r"(?:brand|manufacturer|vendor|marca|fabricante)\.(?:name|title|label|nombre)": "brand",
    r"categor\w+(?:\.(?:category|categoria|item))?(?:\.(?:name|title|path|nombre))?": "category",
    r"(?:gtin|ean|barcode)s\.(?:gtin|ean|barcode|item)": "gtin",
    r"(?:link|url)\.(?:href|url)": "link",
    r"(?:stock|inventory|availability)\.(?:quantity|qty|count|level|total|stock)": "stock quantity",
    r"(?:stock|inventory|availability)\.(?:status|(?:is)?available|(?:is)?instock"
    r"|availability)": "availability",
    r"availability\.(?:label|name|code|state)": "availability",
    r"(?:name|title|nombre)\.(?:[a-z]{2}|language|rendered)|structuredtitle\.content": "name",
    r"description\.(?:[a-z]{2}|language|rendered|html|long)"
    r"|structureddescription\.content": "description",
    r"currency\.(?:code|iso|isocode)": "currency",
    r"delivery\.shipping": "shipping",
    r"delivery\.freeshippingthreshold": "free shipping threshold",
}
# The objects whose name belongs to that of each value in them, as in `sale.price`.
_QUALIFIERS = re.compile(r"sale|special|promo|promotion|oferta|shipping|delivery")
# Names that programs use, for those that tables do. Two that mean the price must agree.
_SYNONYMS = {
    key(name): header
    for header, names in {
        "price": """current price, final price, selling price, now price, actual price,
            search price, prices""",
        "price tax included": """gross price, price gross, price with tax, price with vat,
            price inc vat, price incl tax, price including tax, price including vat, price vat""",
        "list price": """original price, was price, price before discount, compare at,
            product price old, rrp price, msrp price, strike price, from price""",
        "sale price": "discounted price, discount price, offer price, reduced price, price sale",
        "currency": "currency code, price currency, currency id",
        "sku": "merchant product id",
        "product id": "product code, item code, article number, product number",
        "name": "item name, display name",
        "brand": "vendor, manufacturer name",
        "availability": "available for sale",
        "gtin": "gtins, eans, barcodes, gtin8, gtin12, gtin13, gtin14, product gtin",
        "link": "permalink, product link, deep link, buy url, merchant deep link",
        "image": "images, picture, photo, img, img url, main image, merchant image url",
        "category": "merchant category",
        "description": "body html, description html, long description",
        "shipping": "shipping price, shipping fee, delivery price, delivery fee",
    }.items()
    for name in names.split(",")
}


class Name(NamedTuple):
    header: str
    # How many sections and namespaces it stands in. Of two with one header, the lower is meant.
    depth: int
    # Its name as an attribute. Only the item's own values have one.
    label: str


def is_section(name: str) -> bool:
    return bool(_SECTION.fullmatch(key(name)))


@lru_cache(maxsize=4096)
def name_of(path: Path) -> Name:
    depth = int(any(local(name) != name for name in path))
    while len(path) > 1 and is_section(path[0]):
        path, depth = path[1:], depth + 1
    if len(path) > 1 and _AMOUNT.fullmatch(key(path[-1])):
        path = path[:-1]
    header = _header(path)
    return Name(_SYNONYMS.get(key(header), header), depth, local(path[0]) if len(path) == 1 else "")


def _header(path: Path) -> str:
    last = re.sub(r"(?i)[ _-]*(?:(?:in[ _-]*)?cents|minor(?:[ _-]*units)?)$", "", local(path[-1]))
    if len(path) == 1:
        return last
    keys = ".".join(map(key, path))
    if _PRICES.fullmatch(key(path[0])):
        return _of_a_price(last) if len(path) == 2 else ""
    if found := [header for pattern, header in _NESTED.items() if re.fullmatch(pattern, keys)]:
        return found[0]
    if len(path) == 2 and _QUALIFIERS.fullmatch(key(path[0])):
        return f"{local(path[0])} {last}"
    return ""


def _of_a_price(name: str) -> str:
    """In an object of prices, `regular` is the regular price."""
    if re.search(r"price|precio|^currency(?:code)?$|valid|start|end|until", key(name)):
        return name
    is_of_tax = re.search(r"\b(?:tax|vat)\b", words(name))
    return f"price {name}" if is_of_tax else f"{name} price"
