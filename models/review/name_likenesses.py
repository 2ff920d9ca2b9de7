"""The rackets whose names look most like each side's. This only suggests, and never merges."""

from collections import defaultdict
from typing import Any

import polars as pl
from rapidfuzz import fuzz, process

_MOST_NAMES = 12
_LEAST_RATIO = 50


def model(dbt: Any, session: Any) -> pl.DataFrame:
    sides = (
        dbt.ref("review_sides")
        .project("side_id, racket_id, lower(brand), array_to_string(model_words, ' ')")
        .order("side_id")
        .fetchall()
    )
    # Comparing within a brand keeps this quick. A side with no brand meets every racket.
    rackets: dict[str | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for _, racket_id, brand, name in sides:
        if racket_id:
            for shelf in {brand, None}:
                rackets[shelf][name].append(racket_id)

    # A model's seasons share a name.
    closest = {
        (brand, name): _closest(name, sorted(rackets[brand]))
        for brand, name in {side[2:] for side in sides}
    }
    likenesses = [
        (side_id, racket_id, likeness)
        for side_id, _, brand, name in sides
        for other, likeness in closest[brand, name]
        for racket_id in rackets[brand][other]
        if racket_id != side_id
    ]
    schema = {"side_id": pl.String, "racket_id": pl.String, "likeness": pl.Float64}
    return pl.DataFrame(likenesses, schema, orient="row")


def _closest(name: str, names: list[str]) -> list[tuple[str, float]]:
    """One ratio forgives a typo, and the other an extra word."""
    shortlist = process.extract(
        name, names, scorer=fuzz.token_ratio, limit=None, score_cutoff=_LEAST_RATIO
    )
    scored = [
        (other, (ratio + fuzz.token_sort_ratio(name, other)) / 200) for other, ratio, _ in shortlist
    ]
    return sorted(scored, key=lambda pair: -pair[1])[:_MOST_NAMES]
