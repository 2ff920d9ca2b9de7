"""The items of one page: its own product, or each of that product's variants."""

import re
from collections import defaultdict
from itertools import islice
from urllib.parse import urlsplit

from ingest._crawl.offers import OfferReader, UnsureError, first, names
from ingest._crawl.own_product import Stated, own_products, read_markup
from ingest._crawl.page import ShopPage, words
from ingest._web.structured_data import Node, nodes, term, types
from ingest.batches import tidy
from ingest.documents import LONGEST, content_hash
from ingest.formats._properties import fields_of, whole_characters
from warehouse.settings.feeds import FeedSettings

Item = dict[str, str]

_BARCODES = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "ean")
_CONDITIONS = {"damaged": "used"}
_VARIES_BY = ("color", "size", "material", "pattern")
_MOST_BLOCKS = 10
_MOST_OFFERS = 500
_MOST_PROPERTIES = 100


def page_items(page: ShopPage, feed: FeedSettings) -> list[Item]:
    """Empty for a page that is no product's. Raises UnsureError for one whose price is in doubt."""
    markup = read_markup(page)
    own = own_products(page, markup)
    if not own and markup.is_broken:
        raise UnsureError("its markup is broken")
    if len(own) > _MOST_BLOCKS:
        raise UnsureError(f"it states its product over {_MOST_BLOCKS} times")
    readings, doubts = [], []
    for stated in own:
        try:
            readings.append(_items(stated, page, feed))
        except UnsureError as doubt:
            doubts.append(doubt)
    if own and not any(readings):
        raise doubts[0] if doubts else UnsureError("it states no price")
    # A theme and its plug-ins may each state the product. If they agree, use the fullest.
    fullest = max(readings, key=lambda items: (len(items), sum(map(len, items))), default=[])
    if any(not _prices(items) <= _prices(fullest) for items in readings):
        raise UnsureError("its blocks of markup give different prices")
    trail = _breadcrumbs(markup.tops, own)
    return [
        whole_characters(item | {"category": item.get("category") or trail}) for item in fullest
    ]


def _items(stated: Stated, page: ShopPage, feed: FeedSettings) -> list[Item]:
    reader = OfferReader(page, feed, stated.whole_prices)
    products = [each for each in stated.variants if "offers" in each] or [stated.node]
    pairs = ((product, offer) for product in products for offer in reader.offers(product))
    offers = list(islice(pairs, _MOST_OFFERS + 1))
    if len(offers) > _MOST_OFFERS:
        raise UnsureError(f"it has over {_MOST_OFFERS} offers")
    if not stated.variants and len(offers) > 1:
        # A related product that has no scope of its own lends its offer to the page's product.
        offers = [
            pair for pair in offers if page.is_at(first(pair[1], "url") or page.url)
        ] or offers
    items, doubts = [], []
    for product, offer in offers:
        try:
            cells = _described(stated.node, product, offer, page, len(offers) > 1)
            items.append(
                {k: v for k, v in (cells | reader.cells(offer, len(offers) > 1)).items() if v}
            )
        except UnsureError as doubt:
            doubts.append(doubt)
    if doubts and not items:
        raise doubts[0]
    return _told_apart(items)


def _described(group: Node, product: Node, offer: Node, page: ShopPage, has_others: bool) -> Item:
    # Codes name one variant, so none comes from the group, or from a product that has several.
    own = [offer, *nodes(offer.get("itemoffered"))]
    own += [product] if product is not group or not has_others else []

    def stated(*keys: str) -> str:
        return next(filter(None, (first(node, *keys) for node in (*own, product, group))), "")

    def code(*keys: str) -> str:
        return next(filter(None, (tidy(first(node, *keys)) for node in own)), "")

    def named(*keys: str) -> str:
        found = (name for node in (product, group) for key in keys for name in names(node, key))
        return next((name for name in found if name and "://" not in name), "")

    link = page.link(first(offer, "url") or first(product, "url"))
    if not has_others or urlsplit(link)[:2] != urlsplit(page.url)[:2]:
        link = page.url
    title = _title(group, product, own, has_others)
    condition = term(stated("itemcondition")).removesuffix("condition")
    pictures = [each for node in (product, group) for each in (node, *nodes(node.get("image")))]
    picture = (first(n, "image") if "image" in n else _picture(n) for n in pictures)
    details = [each for node in (group, product) for each in nodes(node.get("additionalproperty"))]
    properties = {
        first(each, "name"): f"{first(each, 'value')} {first(each, 'unittext')}".strip()
        for each in details[:_MOST_PROPERTIES]
    }
    description = first(product, "description") or first(group, "description")
    shared_sku = tidy(stated("sku", "productid", "productgroupid"))
    cells = {
        "sku": code("sku") or shared_sku or code(*_BARCODES) or _address_as_sku(page.url),
        "title": title,
        "brand": named("brand", "manufacturer"),
        "gtin": code(*_BARCODES),
        # PrestaShop gives its own row number where a product has no part number.
        "mpn": "" if re.fullmatch(r"\d{1,5}", code("mpn")) else code("mpn"),
        "url": link,
        "image_url": page.link(next(filter(None, picture), "")),
        "category": named("category"),
        "description": description[: LONGEST["description"]],
        "condition": _CONDITIONS.get(condition, condition),
    }
    return fields_of(properties) | {name: value for name, value in cells.items() if value}


def _title(group: Node, product: Node, own: list[Node], has_others: bool) -> str:
    """A variant's name may be whole, or only what tells it from the others, such as "365 g"."""
    title = tidy(first(group, "name"))
    parts = [first(product, "name")] if product is not group else []
    if has_others:
        parts += [first(node, "name") for node in own if node is not product]
        parts += [first(product, key) for key in _VARIES_BY if product is not group]
    for part in map(tidy, parts):
        if len(words(title) & words(part)) * 2 > len(words(title)) and words(part) - words(title):
            title = part
        elif not words(part) <= words(title):
            title = f"{title} - {part}".removeprefix(" - ")
    return title


def _picture(node: Node) -> str:
    return first(node, "contenturl", "url") if "imageobject" in types(node) else ""


def _told_apart(items: list[Item]) -> list[Item]:
    """Of two prices for what looks like one thing, nobody can say which a buyer would pay."""
    prices = defaultdict(set)
    for item in items:
        prices[tuple(item.get(k) for k in ("sku", "title", "url", "currency", "condition"))].add(
            item["price"]
        )
    if any(len(found) > 1 for found in prices.values()):
        raise UnsureError("it gives several prices for one product")
    return items


def _prices(items: list[Item]) -> set[str]:
    return {item.get("sale_price", item["price"]).split()[0] for item in items}


def _breadcrumbs(tops: list[Node], own: list[Stated]) -> str:
    """The steps between the front page and the product."""
    lists = [*tops, *(each for top in tops for each in nodes(top.get("breadcrumb")))]
    for trail in (node for node in lists if "breadcrumblist" in types(node)):
        steps = [
            first(step, "name") or next(iter(names(step, "item")), "")
            for step in nodes(trail.get("itemlistelement"))[1:]
        ]
        kept = [step for step in steps if step and words(step) not in [one.name for one in own]]
        return " > ".join(step for step in kept if "://" not in step)
    return ""


def _address_as_sku(url: str) -> str:
    address = re.sub(r"^\w+://[^/]*/", "", url).rstrip("/")
    return address if 0 < len(address) < LONGEST["sku"] // 2 else content_hash(url.encode())
