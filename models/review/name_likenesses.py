"""The rackets whose names look most like each side's. This only suggests, and never merges."""

from bisect import bisect_left
from collections import Counter, defaultdict
from typing import Any

import polars as pl
from rapidfuzz import fuzz, process

_MOST_NAMES = 12
_LEAST_RATIO = 50
# More rackets than this share a name only when a feed is broken, and then the oldest will do.
_MOST_NAMESAKES = 20
# Every name of a brand meets every other, until that comes to more comparisons than this. Then
# each meets only the likeliest, and never fewer than _FEWEST_COMPARED.
_MOST_COMPARISONS = 250_000
_FEWEST_COMPARED = 100


def model(dbt: Any, session: Any) -> pl.DataFrame:
    dbt.config(materialized="quick_table")
    sides = (
        dbt.ref("review_sides")
        .order("first_seen_at, side_id")
        .project("side_id, racket_id, lower(brand), array_to_string(model_words, ' ')")
        .fetchall()
    )
    # Comparing within a brand keeps this quick. A side with no brand meets every racket.
    rackets: dict[str | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for _, racket_id, brand, name in sides:
        if racket_id:
            for shelf in {brand, None}:
                rackets[shelf][name].append(racket_id)

    # A model's seasons share a name.
    asked = {side[2:] for side in sides}
    shelves = {
        brand: _Shelf(sorted(rackets[brand]), max(_FEWEST_COMPARED, _MOST_COMPARISONS // count))
        for brand, count in Counter(brand for brand, _ in asked).items()
    }
    closest = {(brand, name): _closest(name, shelves[brand].near(name)) for brand, name in asked}
    likenesses = [
        (side_id, racket_id, likeness)
        for side_id, _, brand, name in sides
        for other, likeness in closest[brand, name]
        for racket_id in rackets[brand][other][:_MOST_NAMESAKES]
        if racket_id != side_id
    ]
    schema = {"side_id": pl.String, "racket_id": pl.String, "likeness": pl.Float64}
    return pl.DataFrame(likenesses, schema, orient="row")


class _Shelf:
    """A brand's names in order, of which `most` are compared with any one name."""

    def __init__(self, names: list[str], most: int) -> None:
        self._names, self._most = names, most
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name in names:
            for word in set(name.split()):
                self._by_word[word].append(name)

    def near(self, name: str) -> list[str]:
        """Those that share its rarest words, and its neighbours in order, which catch a typo."""
        if len(self._names) <= self._most:
            return self._names
        found: set[str] = set()
        for names in sorted(
            [*(self._by_word[word] for word in name.split()), self._names], key=len
        ):
            reach = (self._most - len(found)) // 4 + 1
            place = bisect_left(names, name)
            found.update(names[max(0, place - reach) : place + reach])
        return sorted(found)


def _closest(name: str, names: list[str]) -> list[tuple[str, float]]:
    """One ratio forgives a typo, and the other an extra word."""
    shortlist = process.extract(
        name, names, scorer=fuzz.token_ratio, limit=None, score_cutoff=_LEAST_RATIO
    )
    scored = [
        (other, (ratio + fuzz.token_sort_ratio(name, other)) / 200) for other, ratio, _ in shortlist
    ]
    return sorted(scored, key=lambda pair: -pair[1])[:_MOST_NAMES]
