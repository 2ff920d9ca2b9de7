"""What reading a feed showed, apart from its items."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

EXAMPLES = 3
_DOUBTFUL_SALE = "sale_dates"
_HELD_BACK = (
    "offered only once both readings of their sale dates agree, as those may have the day or the "
    "month first; ask the shop for dates such as 2026-01-31"
)

SET_ASIDE_RULES = {
    "malformed": "the row or product is not shaped like the rest",
    "no_sku": "no SKU",
    "rounded_sku": "a spreadsheet rounded the SKU",
    "withdrawn": "the shop marks it as withdrawn, a draft or not for sale",
    "no_title": "no title",
    "overlong": "a SKU or title too long to be one",
    "no_price": "no price, or a price of zero",
    "unreadable_price": "a price that cannot be read",
    "price_range": "a range of prices or a price by the month, and no single one",
    "struck_out": "a price that the shop prints struck out",
    "without_tax": "a price without tax",
    "other_currency": "priced in another currency",
    "unreadable_sale": "a sale price or sale dates that cannot be read",
    "unreadable_dates": (
        "an offer's first or last day cannot be read; ask the shop for dates such as 2026-01-31, "
        'or set columns.offer_starts and columns.offer_ends to ""'
    ),
    "unknown_condition": "a condition or bundle flag that is not understood",
    "conflicting_sku": "one SKU for different products",
    "repeated_sku": "a repeat of a product; the cheapest row in stock was kept",
}


@dataclass
class Tally:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, count: int, examples: Iterable[str]) -> None:
        self.count += count
        self.examples += islice(examples, EXAMPLES - len(self.examples))


@dataclass
class Findings:
    # How the file is laid out, in words.
    layout: str = ""
    # The shop's header for each field, and the headers kept as attributes.
    columns: dict[str, str] = field(default_factory=dict)
    attributes: set[str] = field(default_factory=set)
    dated_at: datetime | None = None
    set_aside: dict[str, Tally] = field(default_factory=dict)
    # By field, the values that were not understood, in items that stay.
    left_blank: dict[str, Tally] = field(default_factory=dict)
    # How many of the items that stay have no link.
    _without_link: int = 0
    # The encodings other than UTF-8 in which the feed was read.
    _encodings: set[str] = field(default_factory=set)

    def put_aside(self, rule: str, count: int, examples: Iterable[str]) -> None:
        self.set_aside.setdefault(rule, Tally()).add(count, examples)

    def leave_blank(self, name: str, count: int, examples: Iterable[str]) -> None:
        self.left_blank.setdefault(name, Tally()).add(count, examples)

    def remarks(self) -> list[str]:
        set_aside = [
            f"{tally.count:,} set aside: {SET_ASIDE_RULES[rule]} ({'; '.join(tally.examples)})"
            for rule, tally in self.set_aside.items()
        ]
        left_blank = [
            f"{tally.count:,} {_loss(name)} ({'; '.join(tally.examples)})"
            for name, tally in self.left_blank.items()
        ]
        unlinked = f"{self._without_link:,} kept with no link to the shop (check columns.url)"
        encodings = [
            f"Read as {name}, not UTF-8 (if accents look wrong, set encoding)"
            for name in sorted(self._encodings)
        ]
        return set_aside + left_blank + ([unlinked] if self._without_link else []) + encodings


def _loss(name: str) -> str:
    return (
        _HELD_BACK if name == _DOUBTFUL_SALE else f"kept without {name}, which was not understood"
    )


def quoted(text: object, length: int = 60) -> str:
    """A shop's text for a message. It is cut between words, so that no half of a key shows."""
    words = str(text)
    if len(words) > length:
        words = words[: length + 1].rpartition(" ")[0] + "…"
    return repr(words)
