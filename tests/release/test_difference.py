"""Nothing becomes public that `promote` did not print."""

import json
from datetime import date

import pytest

from storefront.release._lines import digest
from storefront.release.activation import Move
from storefront.release.difference import changed_lines
from storefront.release.documents import SECTIONS, Analysis

BARE = {
    "racket_id": "r1",
    "racket_name": "Sample One",
    "researched_on": "2026-03-01",
    "has_run": True,
    "sentences": [],
    "verified": [],
    "gaps": [],
    "disputed": [],
}


def fact(claim_type, attribute, value, band="low", publisher="Lab", quote="Its words."):
    source = {"publisher": publisher, "url": "https://lab.example/1", "quote": quote}
    source |= {"language": "en", "page_date": None, "seen_on": "2026-03-01"}
    said = {"claim_type": claim_type, "attribute": attribute, "value": value}
    return said | {"band": band, "is_hedged": False, "sources": [source]}


def sentence(section, **source):
    facts = [fact("performance", "power", "high", **source)]
    return {"section": section, "text": "Lab found it powerful.", "facts": facts}


def printed(before, after):
    sides = (Analysis.model_validate(BARE | side) for side in (before, after))
    return changed_lines(Move(*sides))


SIDES = [
    fact("declared_specification", "shape", "round", "high", "Maker", "Shape: round"),
    fact("declared_specification", "shape", "teardrop", "disputed", "Shop", "A teardrop."),
]
# For each field of a release, another value, and what must then be printed.
CHANGES = {
    "researched_on": (date(2026, 3, 2), ["Researched on 2026-03-02."]),
    "has_run": (False, ["No analysis yet."]),
    "sentences": ([sentence("glance")], ["Lab found it powerful. [low: Lab] (At a glance)"]),
    "verified": (SIDES[:1], ["Verified shape: round [high: Maker]", "“Shape: round”"]),
    "stated": ([fact("declared_specification", "core", "foam", "stated")], ["core: foam"]),
    "gaps": (["official_evidence_absent"], ["Nothing from the maker's own site."]),
    "disputed": (["power"], ["Sources disagree on: power."]),
    "scores": ([fact("rating", "sweet_spot", "4/10")], ["sweet spot: 4/10", "lab.example/1"]),
    "makers_word": ([fact("positioning", "style", "power", "declared")], ["style: power"]),
    "disagreements": (
        [{"attribute": "shape", "sides": SIDES, "settled_by": "maker"}],
        ["teardrop [disputed: Shop]", "The maker settles it", "“Shape: round”", "“A teardrop.”"],
    ),
}


@pytest.mark.parametrize(
    "field", sorted(Analysis.model_fields.keys() - {"racket_id", "racket_name"})
)
def test_every_field_is_printed(field):
    value, expected = CHANGES[field]
    added = " ".join(line for line in printed({}, {field: value}) if line.startswith("+"))
    assert [text for text in expected if text not in added] == []


@pytest.mark.parametrize("section", SECTIONS[1:])
def test_a_sentence_that_moves_under_another_heading_is_a_change(section):
    moved = printed({"sentences": [sentence(SECTIONS[0])]}, {"sentences": [sentence(section)]})
    assert [line[0] for line in moved] == ["-", "+"]


def test_a_new_quote_under_the_same_words_is_printed():
    before, after = ({"sentences": [sentence("glance", quote=quote)]} for quote in ("Old.", "New."))
    assert printed(before, after) == [
        "- Quotes Lab, https://lab.example/1: “Old.”",
        "+ Quotes Lab, https://lab.example/1: “New.”",
    ]


def test_a_release_from_before_the_new_fields_is_the_same_release():
    old = Analysis.model_validate_json(json.dumps(BARE))
    new = Analysis.model_validate_json(old.model_dump_json())
    assert (old, digest(old)) == (new, digest(new)) and not changed_lines(Move(old, new))
