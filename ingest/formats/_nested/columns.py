"""Which path in an item holds which field. A table's knowledge of headers decides."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ingest import _availability
from ingest._item_links import placeholders
from ingest.batches import _MONEY, ATTRIBUTE, tidy
from ingest.errors import FeedError
from ingest.formats import _platforms, table
from ingest.formats._nested.cells import Item
from ingest.formats._nested.names import name_of
from ingest.formats._nested.trees import Path, key, keys, shown
from ingest.headers import Header, check_header, match_header
from warehouse.settings.feeds import Columns, FeedSettings

IN_CENTS = re.compile(r"\s*/\s*100\s*$")
_DIALECT = replace(
    table._DIALECT, fields={**table._DIALECT.fields, "multipack": "multipack"}, required=()
)
# Headers that count before a table's own, and those that count where its own are blank.
_FIRST = {"url": "aw deep link, affiliate link, affiliate url, tracking url, tracking link"}
_LAST = {
    "sku": "product id, id, daisycon unique id",
    "gtin": "gtin, ean, upc, barcode",
    "url": "url, link, product url",
    "image_url": "image url, image link, image, image url large",
    "category": "category, categories, category path, product type, google product category",
    "description": "description, description long, short description, description short",
}
# An attribute that changes with each run would make the item a new one each time.
_FLEETING = re.compile(r"updat|modif|creat|hash|timestamp|insertdate|stock|pric|precio|amount")
# A feed leaves these out while nothing is on sale.
_SEASONAL = ("list_price", "sale_price", "sale_price_effective_date", "sale_starts", "sale_ends")


def names_a_product(item: Item, feed: FeedSettings) -> bool:
    """Whether it has a title, and something like a price."""
    paths = [*item.cells, *(path for variant in item.variants[:1] for path in variant)]
    headers = [name_of(path).header for path in item.cells]
    of_variants = [name_of(path[1:] or path).header for path in paths[len(headers) :]]
    found = match_header(headers, _DIALECT, Columns()).positions
    chosen = _chosen_paths(feed.columns, paths)
    prices = map(_platforms._ANY_PRICE.search, map(key, headers + of_variants))
    return bool(chosen.get("title") or "title" in found) and bool(
        chosen.get("price") or any(prices)
    )


class Layout:
    """`header` names each column by its path, and a variant's columns come before its product's."""

    def __init__(self, own: Iterable[Path], of_variants: Iterable[Path], feed: FeedSettings):
        self.own = sorted(own, key=lambda path: name_of(path).depth)
        self.of_variants = sorted(of_variants, key=lambda path: name_of(path[1:] or path).depth)
        self.paths = self.of_variants + self.own
        self._feed = feed
        self._chosen = _chosen_paths(feed.columns, self.paths)
        # The settings that name a path which no item has today.
        self.unmet = [field for field in _SEASONAL if self._is_unmet(field)]
        self.product = self._match(len(self.of_variants), self.own, is_variant=False)
        inner = [path[1:] or path for path in self.of_variants]
        self.variant = self._match(0, inner, is_variant=True)
        self.header = self._joined()

    def _is_unmet(self, field: str) -> bool:
        return bool(getattr(self._feed.columns, field)) and not self._chosen[field]

    def _match(
        self, start: int, paths: Sequence[Path], *, is_variant: bool
    ) -> dict[str, list[int]]:
        names = [name_of(path) for path in paths]
        headers = [name.header for name in names]
        chosen = {f: [at - start for at in found] for f, found in self._chosen.items()}
        chosen = {f: [at for at in found if 0 <= at < len(paths)] for f, found in chosen.items()}
        for at in (at for found in chosen.values() for at in found):
            headers[at] = ""
        if chosen.get("price") or "price" in map(key, headers):
            headers = ["list price" if key(each) == "regularprice" else each for each in headers]
        header = match_header(headers, _DIALECT, Columns(**dict.fromkeys(chosen, "")))
        positions = dict(header.positions)
        for field in _LAST.keys() - chosen.keys():
            found = header._named(_FIRST[field]) if field in _FIRST else []
            found += header._positions_of(field) + header._named(_LAST[field])
            positions[field] = list(dict.fromkeys(found))
        if "title" not in chosen:
            # An option that is called "Title" is not the item's.
            positions["title"] = header._named(_DIALECT.fields["title"])
            least = min((names[at].depth for at in positions["title"]), default=0)
            near = [at for at in positions["title"] if names[at].depth == least]
            positions["title"] = [at for at in near if key(headers[at]) == key(headers[near[0]])]
        for field in ("price", "sale_price"):
            found = positions.get(field, [])
            positions[field] = [at for at in found if names[at].depth == names[found[0]].depth]
        if is_variant:
            positions["variant_id"] = header._named("id, variant id, sku") + positions.get(
                "gtin", []
            )
        positions |= chosen

        fields = {f: found for f, found in positions.items() if not f.startswith(ATTRIBUTE)}
        used = {
            at
            for field in (*_LAST, *_availability.FIELDS, "variant_id")
            for at in fields.get(field, ())
        }
        for at in (at for f, found in positions.items() if f not in fields for at in found):
            if names[at].label and at not in used and not _is_fleeting(paths[at]):
                fields.setdefault(ATTRIBUTE + tidy(names[at].label[:200]), []).append(at)
        return {field: [at + start for at in found] for field, found in fields.items() if found}

    def _joined(self) -> Header:
        positions = {
            field: self.variant.get(field, []) + self.product.get(field, [])
            for field in self.product | self.variant
        }
        if "sku" not in self._chosen:
            # A variant's id may be its number within the product, so it counts last.
            ids = [at for at in self.variant.get("sku", ()) if key(self.paths[at][-1]) == "id"]
            positions["sku"] = [at for at in positions.get("sku", ()) if at not in ids]
            positions["sku"] += [] if self.product.get("sku") else ids
        for name in placeholders(self._feed.item_url):
            positions[name] = _positions(name.strip("{}"), self.paths)
        positions = {field: found for field, found in positions.items() if found}
        missing = [field for field in ("sku", "title", "price") if field not in positions]
        header = Header([shown(path) for path in self.paths], positions, missing)
        check_header(
            replace(header, positions={field: found[:1] for field, found in positions.items()}),
            self._feed.columns.model_copy(update=dict.fromkeys(self.unmet)),
        )
        if "price" not in self._chosen:
            self._require_a_plain_price()
        return header

    def _require_a_plain_price(self) -> None:
        known = {at for field in _MONEY for at in self.variant.get(field, ())}
        doubts = {
            f"The variants have {shown(path)!r}, so they may not cost what their product does"
            for at, path in enumerate(self.of_variants)
            if "price" not in self.variant and at not in known and "price" in key(path[-1])
        } | {
            "This is PrestaShop's own list, whose `price` is without tax"
            for path in self.own
            if key(path[-1]) == "idtaxrulesgroup"
        }
        if doubts:
            raise FeedError(
                "ambiguous",
                f"{min(doubts)}. Name what a buyer pays in the feed's settings: "
                'columns = { price = "…" }.',
            )


def _is_fleeting(path: Path) -> bool:
    return bool(_FLEETING.search(key(name_of(path).header) + key(path[-1])))


def written_paths(chosen: Columns) -> dict[str, str]:
    stated = chosen.model_dump(exclude_none=True)
    return {field: IN_CENTS.sub("", written) for field, written in stated.items()}


def _chosen_paths(chosen: Columns, paths: Sequence[Path]) -> dict[str, list[int]]:
    return {field: _positions(written, paths) for field, written in written_paths(chosen).items()}


def _positions(written: str, paths: Sequence[Path]) -> list[int]:
    """A path may leave out its sections, and the `amount` at the end of a price."""
    if not (wanted := keys(written)):
        return []
    if "[" in written:
        below = {at: p[p.index(written) + 1 :] for at, p in enumerate(paths) if written in p}
        return [at for at, rest in below.items() if name_of(("price", *rest)).label]
    plain = [keys(shown(path)) for path in paths]
    amounts = [
        found[:-1] if name_of(("price", path[-1])).label else found
        for path, found in zip(paths, plain, strict=True)
    ]
    whole = [at for at in range(len(paths)) if wanted in (plain[at], amounts[at])]
    return whole or [
        at
        for at, path in enumerate(paths)
        if name_of(path).header
        and wanted in (plain[at][-len(wanted) :], amounts[at][-len(wanted) :])
    ]
