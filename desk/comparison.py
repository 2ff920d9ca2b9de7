"""Two sets of listings side by side. This only draws the eye: it decides nothing."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from desk.listings import Row

# A title with no year and a much lower price is often last season's racket.
_ODD_PRICE_RATIO = 1.5


@dataclass(frozen=True)
class Side:
    listings: list[Row]

    def stated(self, column: str) -> list[str]:
        """What any of the listings states, once each."""
        cells = [listing[column] for listing in self.listings]
        values = (v for cell in cells for v in (cell if isinstance(cell, list) else [cell]))
        return list(dict.fromkeys(str(value) for value in values if value))

    @property
    def words(self) -> list[str]:
        title = self.listings[0]["title"].lower()
        named = sorted(self.stated("model_words"), key=lambda word: (title + word).find(word))
        return [*named, *self.stated("model_year"), *self.stated("players")]

    @property
    def _names(self) -> set[frozenset[str]]:
        return {frozenset(listing["model_words"] or ()) for listing in self.listings}

    @property
    def image_url(self) -> str | None:
        return next(iter(self.stated("image_url")), None)

    def words_not_in(self, other: "Side | None") -> set[str]:
        return set(self.words) - set(other.words) if other else set(self.stated("unknown_words"))


def marked(title: str, words: set[str]) -> Iterator[tuple[str, bool]]:
    """The title in pieces, each with whether it spells one of the words."""
    spellings = {part for word in words for part in word.split()}
    spellings |= {word[2:] for word in words if re.fullmatch(r"20\d\d", word)}
    for piece in re.split(r"(\w+(?:\.\d+)?|\+)", title):
        plain = unicodedata.normalize("NFKD", piece.lower()).encode("ascii", "ignore").decode()
        yield piece, bool({piece.lower(), plain, plain.lstrip("0").removesuffix(".0")} & spellings)


def link_name(url: str | None) -> str:
    """The last step of a shop's link, which often holds the year that the title leaves out."""
    return unquote(re.split(r"[?#]", url or "")[0].rstrip("/").rpartition("/")[2])


def signs(ours: Side, theirs: Side) -> Iterator[tuple[str, str]]:
    """What speaks for one racket or for two, as (text, tone)."""
    for column, noun in (
        ("barcodes", "barcode"),
        ("part_number", "part number"),
        ("model_year", "year"),
    ):
        left, right = set(ours.stated(column)), set(theirs.stated(column))
        if left and right:
            yield (f"Same {noun}", "good") if left & right else (f"Different {noun}s", "bad")
        elif column == "model_year":
            yield "One side states no year" if left or right else "Neither states a year", "warn"
    # One shop's odd title, placed by its barcode, does not give the racket another name.
    if ours._names <= theirs._names or theirs._names <= ours._names:
        yield "Same model name", "good"
    else:
        yield "The names differ", "warn"
    for shop in sorted(set(ours.stated("retailer_name")) & set(theirs.stated("retailer_name"))):
        yield f"{shop} lists both", "bad"
    if ours.stated("price") and theirs.stated("price"):
        lowest = (min(map(float, side.stated("price"))) for side in (ours, theirs))
        if gap := price_gap(*lowest):
            yield gap, "warn"


def price_gap(ours: float | None, theirs: float | None) -> str | None:
    """A warning, where two prices are too far apart to pass for one racket's."""
    ratio = max(ours / theirs, theirs / ours) if ours and theirs else 1
    return f"Prices {ratio:.1f} times apart" if ratio >= _ODD_PRICE_RATIO else None
