"""One row for each item or variant, with one text in each cell."""

import re
from collections import Counter
from collections.abc import Iterator

from ingest import _availability
from ingest.batches import _MONEY, ATTRIBUTE
from ingest.errors import FeedError
from ingest.findings import quoted
from ingest.formats._nested.amounts import from_cents
from ingest.formats._nested.cells import Cells, Item
from ingest.formats._nested.columns import IN_CENTS, Layout
from ingest.formats._nested.trees import Path, key
from ingest.prices import currencies, read_price
from warehouse.settings.feeds import FeedSettings

_STOCK = _availability.FIELDS[:4]
_JOINTS = {"gtin": "|", "category": ", ", "description": " "}
_FIRST_ONLY = ("url", "image_url", "title", "brand", "sku", "variant_id")
_NO_OPTION = ("", "defaulttitle", "default")
_WHOLE_AMOUNT = re.compile(r"([0-9]{1,12})(?: (\S+))?")
# In these a racket costs thousands, and in the others hundreds.
_SMALL_UNITS = {"SEK", "NOK", "DKK", "PLN", "CZK", "RON", "MXN", "BRL", "ZAR", "AED", "TRY"}
_TINY_UNITS = {"HUF", "ISK", "JPY", "INR", "ARS", "CLP", "COP", "IDR", "KRW", "PYG"}


class Rows:
    """A row's keys are the positions of its columns in the layout."""

    def __init__(self, layout: Layout, feed: FeedSettings, currency: str) -> None:
        self._layout, self._feed, self._currency = layout, feed, currency
        fields = {at: field for field, found in layout.header.positions.items() for at in found}
        # A column that has several uses is read as the most exacting.
        for field in (*_JOINTS, *_FIRST_ONLY, *_MONEY):
            fields |= dict.fromkeys(layout.header.positions.get(field, ()), field)
        columns = [(path, (at, fields[at])) for at, path in enumerate(layout.paths) if at in fields]
        self._of_variants = {path: c for path, c in columns if c[0] < len(layout.of_variants)}
        self._own = {path: c for path, c in columns if c[0] >= len(layout.of_variants)}
        in_cents = {f for f in _MONEY if IN_CENTS.search(getattr(feed.columns, f) or "")}
        self._in_cents = set(_MONEY) if "price" in in_cents else in_cents
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def of(self, item: Item) -> Iterator[dict[str, str]]:
        product = self._texts(item.cells, self._own)
        self._agree(product, self._layout.product)
        for cells in item.variants or [{}]:
            row = product
            if cells:
                variant = self._texts(cells, self._of_variants)
                self._agree(variant, self._layout.variant)
                row = self._with_variant(product, variant, is_alone=len(item.variants) == 1)
            self._count(row)
            yield {str(at): text for at, text in row.items()}

    def require_certain_prices(self) -> None:
        counts, path = self._counts, self._examples.get("path", "price")
        if counts["several"] * 2 > counts["priced"]:
            raise FeedError(
                "ambiguous",
                f"Each item has several prices at {path!r}, such as {self._examples['several']}. "
                "Name one in the feed's settings, as in "
                'columns = { price = "prices[currency=EUR].amount" }.',
            )
        is_settled = self._feed.decimal_mark or self._in_cents or counts["other"]
        if not is_settled and counts["large"] * 10 > counts["priced"]:
            raise FeedError(
                "ambiguous",
                f"No price has decimals, so {self._examples['large']} may be in cents. If it is, "
                f'set columns = {{ price = "{path} / 100" }} in the feed\'s settings. '
                'If it is not, set decimal_mark = ".".',
            )

    def _texts(self, cells: Cells, columns: dict[Path, tuple[int, str]]) -> dict[int, str]:
        row = {}
        for path, values in cells.items():
            if path not in columns or not any(values):
                continue
            at, field = columns[path]
            if field in self._in_cents:
                values = list(map(from_cents, values))
            if len(values) > 1:
                values = list(dict.fromkeys(filter(None, values)))
            if field == "currency" and len(values) > 1 and len(path) > 1:
                # In a list of prices, each amount has been given its own.
                continue
            joint = _JOINTS.get(field, ", " if field.startswith(ATTRIBUTE) else " | ")
            row[at] = values[0] if field in _FIRST_ONLY else joint.join(values)
        return row

    def _agree(self, row: dict[int, str], positions: dict[str, list[int]]) -> None:
        for field in ("title", "price", "sale_price"):
            stated = [at for at in positions.get(field, ()) if at in row]
            if len(stated) > 1 and len({_plain(row[at], field) for at in stated}) > 1:
                first, *others = (self._layout.header.names[at] for at in stated)
                raise FeedError(
                    "ambiguous",
                    f"Both {quoted(first)} and {quoted(others[-1])} could be the {field}, and they "
                    "differ. Name the right one in the feed's settings, as in "
                    f'columns = {{ {field} = "{first[:200]}" }}.',
                )

    def _with_variant(
        self, product: dict[int, str], variant: dict[int, str], *, is_alone: bool
    ) -> dict[int, str]:
        """A variant takes from its product only what cannot be false of it."""
        of_product, of_variant = self._layout.product, self._layout.variant
        replaced = {
            field for field, found in of_variant.items() if not variant.keys().isdisjoint(found)
        }
        if "price" in replaced:
            replaced |= {"list_price", "sale_price"}
        if not replaced.isdisjoint(_STOCK):
            replaced |= set(_STOCK)
        if not is_alone:
            replaced.add("gtin")
        replaced -= {"sku", "title", "status", "is_withdrawn"}
        dropped = {at for field in replaced for at in of_product.get(field, ())}
        row = {at: text for at, text in product.items() if at not in dropped} | variant
        title = next((product[at] for at in of_product.get("title", ()) if at in product), "")
        for at in of_variant.get("title", ()):
            if title and at in row and title.casefold() not in row[at].casefold():
                row[at] = title if key(row[at][:20]) in _NO_OPTION else f"{title} - {row[at]}"
        return row

    def _count(self, row: dict[int, str]) -> None:
        header = self._layout.header
        if (at := next((at for at in header.positions["price"] if at in row), None)) is None:
            return
        price, kind = row[at], "other"
        if " | " in price:
            kind = "several"
        elif whole := _WHOLE_AMOUNT.fullmatch(price):
            stated = next((row[at] for at in header._positions_of("currency") if at in row), "")
            units = currencies(
                (whole[2] or stated or self._currency or self._feed.currency or "")[:9]
            )
            most = 10**7 if units & _TINY_UNITS else 20_000 if units & _SMALL_UNITS else 1_000
            kind = "large" if int(whole[1]) >= most else "small"
        elif not re.search("[0-9][.,][0-9]*[1-9]|[.,]00", price):
            # A program that holds cents in a float writes 19995.0.
            kind = "large" if re.fullmatch(r"[0-9]{5,}\.0(?: \S+)?", price) else "small"
        self._counts.update(("priced", kind))
        if kind not in self._examples:
            self._examples |= {kind: quoted(price), "path": header.names[at][:200]}


def _plain(text: str, field: str) -> object:
    """199.9 and "199,90 €" are one price."""
    return price.cents(".") if field != "title" and (price := read_price(text)) else text
