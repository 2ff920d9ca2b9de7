"""Which of the products in a page's structured data is the page's own, and not a related one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ingest._crawl.page import ShopPage, words
from ingest._web import structured_data
from ingest._web.structured_data import Node, Script, nodes, texts, types

_PRODUCTS = {"product", "productgroup", "productmodel", "individualproduct", "someproducts"}
_ABOUT_OTHER_THINGS = {"article", "blogposting", "newsarticle", "collectionpage"}
_NAMES_A_PRODUCT = re.compile(r"""@type\W+(?:\S*/)?product""", re.IGNORECASE)
_STATED_PRICE = re.compile(
    r"""price["']\s*:\s*(?:"([^"]*)"|'([^']*)'|([\d.]+))\s*(?:[}\]]|,\s*["'}\]])""", re.IGNORECASE
)
_NOUNS = words("pala paleta racket raquette raquete racchetta padelschläger padel de da")
_MOST_PRODUCTS = 500


@dataclass(frozen=True, eq=False)
class Stated:
    """A product as one block of markup states it."""

    node: Node
    variants: list[Node]
    # The prices that stand whole in a block that had to be mended. None for a sound block.
    whole_prices: frozenset[str] | None = None

    @cached_property
    def name(self) -> frozenset[str]:
        return words(next(iter(texts(self.node, "name")), ""))

    @cached_property
    def links(self) -> list[str]:
        parts = [self.node, *self.variants]
        parts += [offer for part in parts for offer in nodes(part.get("offers"))]
        parts += nodes(self.node.get("mainentityofpage"))
        ids = [n for part in parts for n in texts(part, "@id") if n.startswith(("http", "/"))]
        stated = [link for part in parts for link in texts(part, "url", "mainentityofpage")]
        return [link for link in stated if link.strip()] or ids


@dataclass(frozen=True)
class Markup:
    products: list[Stated]
    # Every top node, for the breadcrumbs.
    tops: list[Node]
    # A block that speaks of a product could not be read.
    is_broken: bool


def read_markup(page: ShopPage) -> Markup:
    scripts = structured_data.scripts(page.tree)
    items = structured_data.microdata(page.tree)
    tops = [node for script in scripts for node in script.nodes] + items
    by_id = {ref: node for node in tops if len(node) > 1 for ref in texts(node, "@id")}
    products, is_broken = list(_products(items, by_id, None)), False
    for script in scripts:
        whole_prices = _whole_prices(script) if script.is_mended else None
        found = list(_products(script.nodes, by_id, whole_prices))
        is_broken |= script.is_mended and bool(_NAMES_A_PRODUCT.search(script.text))
        products += found
    return Markup(products[:_MOST_PRODUCTS], tops, is_broken)


def own_products(page: ShopPage, markup: Markup) -> list[Stated]:
    """One product, as each block states it. A page of many products, or of none, has no own."""
    named = [one for one in markup.products if one.name and one.name in page.headings]
    here = [one for one in markup.products if any(map(page.is_at, one.links))]
    # Some themes give each related product the page's own address, so the name must agree too.
    if both := [one for one in named if one in here or not one.links]:
        return both
    if here and len({one.name for one in here}) == 1:
        return here
    if named:
        return named if len({tuple(one.links) for one in named}) == 1 else []
    if any(types(node) & _ABOUT_OTHER_THINGS for node in markup.tops):
        return []
    # The page's own block may be the broken one, and a sound one a related product's.
    is_unsure = markup.is_broken and any(one.whole_prices is None for one in markup.products)
    if is_unsure or (page.headings and len({one.name for one in markup.products}) > 1):
        return []
    likely = [one for one in markup.products if not one.links and _is_titled(one, page)]
    if not likely and not page.headings and not any(one.links for one in markup.products):
        likely = markup.products
    return likely if len({one.name for one in likely}) == 1 else []


def _is_titled(product: Stated, page: ShopPage) -> bool:
    """A heading may add or leave out the brand and the noun. Any other word is another model."""
    brands = [
        *texts(product.node, "brand"),
        *(n for b in nodes(product.node.get("brand")) for n in texts(b, "name")),
    ]
    spare = words(" ".join(brands)) | _NOUNS
    own = product.name - spare
    return bool(own) and any(own == title - spare for title in (*page.headings, *page.titles))


def _products(
    tops: list[Node], by_id: dict[str, Node], whole_prices: frozenset[str] | None
) -> Iterator[Stated]:
    """It looks into no list, and no `isRelatedTo` or `isSimilarTo`."""
    inner = [node for top in tops for node in nodes(top.get("mainentity")) if len(node) > 1]
    products = [node for node in tops + inner if types(node) & _PRODUCTS][:_MOST_PRODUCTS]
    products = [_with_references(node, by_id) for node in products]
    groups = [node for node in products if "productgroup" in types(node) or "hasvariant" in node]
    variants = {id(group): nodes(group.get("hasvariant")) for group in groups}
    listed = {ref for each in variants.values() for node in each for ref in texts(node, "@id")}
    for node in products:
        if id(node) in variants or listed & set(texts(node, "@id")):
            continue
        if group := next((group for group in groups if _is_variant(node, group)), None):
            variants[id(group)].append(node)
        else:
            yield Stated(node, [], whole_prices)
    for group in groups:
        yield Stated(group, [_with_references(v, by_id) for v in variants[id(group)]], whole_prices)


def _is_variant(node: Node, group: Node) -> bool:
    parents = nodes(node.get("isvariantof"))
    refs = texts(node, "isvariantof", "inproductgroupwithid")
    refs += [ref for parent in parents for ref in texts(parent, "@id", "productgroupid")]
    return bool(set(refs) & set(texts(group, "@id", "productgroupid")))


def _with_references(node: Node, by_id: dict[str, Node]) -> Node:
    """A graph gives an offer, a brand or a variant as a bare @id."""

    def whole(part: Node) -> Node:
        return next((by_id[ref] | part for ref in texts(part, "@id") if ref in by_id), part)

    keys = ("offers", "brand", "image", "hasvariant")
    return node | {key: list(map(whole, parts)) for key in keys if (parts := nodes(node.get(key)))}


def _whole_prices(script: Script) -> frozenset[str]:
    """Mending turns a block that breaks off in 199.95 into a price of 19, and 199,95 into 199."""
    return frozenset("".join(found) for found in _STATED_PRICE.findall(script.text))
