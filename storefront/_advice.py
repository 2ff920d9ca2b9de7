"""The adviser's page. `public.advice` has every answer, and the page's script looks one up."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from storefront._files import File, Page
from storefront.catalogue import Racket
from storefront.pages import Pages

_QUESTIONS = ("who", "level", "style", "strength")
_SHOWN = 3
_REMARKS = ("reasons", "drawbacks", "unknowns")


def files(pages: Pages) -> Iterator[Page | File]:
    rackets, rows = pages.catalogue.rackets, pages.catalogue.rows("advice")
    # Many answers share a pick, so each pick is written once, and answers refer to it by number.
    numbers: dict[tuple[str, ...], int] = {}
    answers: dict[str, list[int]] = {}
    attributes: dict[str, set[str]] = defaultdict(set)
    for row in sorted(rows, key=_key):
        picks = [pick for pick in row["picks"] if _stands(pick, row, rackets[pick["racket_id"]])]
        found = answers[_key(row)] = []
        for pick in picks[:_SHOWN]:
            racket = rackets[pick["racket_id"]]
            attributes[racket.racket_id].update(*(pick[remark] for remark in _REMARKS))
            remarks = pick | {"unknowns": [a for a in pick["unknowns"] if not _value(racket, a)]}
            written = (racket.slug, *(" ".join(remarks[remark]) for remark in _REMARKS))
            found.append(numbers.setdefault(written, len(numbers)))
    values = {
        "questions": _QUESTIONS,
        "budgets": sorted({row["budget"] for row in rows} - {None}),
        "advice": {"answers": answers, "picks": list(numbers)},
        "advised": [(rackets[key], sorted(names)) for key, names in attributes.items()],
    }
    yield Page("advice/", "advice.html", values, racket_ids=list(attributes))


def _key(row: Mapping[str, Any]) -> str:
    return " ".join([*(row[question] for question in _QUESTIONS), str(row["budget"] or "unsure")])


def _value(racket: Racket, attribute: str) -> str | None:
    stated = racket.specifications.get(attribute)
    return stated.value if stated else None


def _stands(pick: Mapping[str, Any], row: Mapping[str, Any], racket: Racket) -> bool:
    """False where research, which is promoted between builds, contradicts the pick."""
    if racket.is_for_experts and row["level"] in ("beginner", "unsure"):
        return False
    return all(_value(racket, attribute) == value for attribute, value in pick["stated"])
