"""The scripted projector's review: the statements that it is given, reworded by patterns."""

import re
from typing import Any

Row = dict[str, Any]

_SECTIONS = ("glance", "suitability", "not_for", "strengths", "weaknesses", "construction")
_MOST_CLAIMS, _MOST_SENTENCES = 4, 8
# What a statement says of the racket, and the same with a publisher as its subject.
_REWORDINGS = (
    (r"found that it is (.+)", r"found it \1"),
    (r"found that it (?:offers|has) (?!its)(.+)", r"found \1"),
    (r"found that it weighs (.+)", r"weighed it at \1"),
    (r"found that it has (its .+)", r"measured \1"),
    (r"found that it (may .+)", r"found that it \1"),
    (r".* does not suit (.+)", r"would not give it to \1"),
    (r".* suits (.+)", r"recommended it for \1"),
    (r".* (may (?:not )?suit .+)", r"said that it \1"),
    (r".* an overall score of (.+)", r"gave it \1 overall"),
    (r".* a score of (\S+) for (?:its )?(.+)", r"scored its \2 \1"),
)
# How a finding names a trait, where a score names it otherwise.
_TRAITS = {"powerful": "power", "comfortable": "comfort", "manoeuvrable": "manoeuvrability"}


def write_review(racket: str, claims: list[Row]) -> list[Row]:
    blocks = [
        {"section": section, "sentences": write_block(section, racket, claims)}
        for section in _SECTIONS
    ]
    return [block for block in blocks if block["sentences"]]


def write_block(section: str, racket: str, claims: list[Row]) -> list[Row]:
    if section == "glance":
        return _glance(racket, claims)
    sentences = []
    for voice in _by_voice([claim for claim in claims if claim["section"] == section]):
        backed = [each for claim in voice for each in (claim, *_backing(claim, claims))]
        sentences.append(_sentence(backed if len(backed) <= _MOST_CLAIMS else voice))
    return sentences[:_MOST_SENTENCES]


def _glance(racket: str, claims: list[Row]) -> list[Row]:
    """The first strength, and then the catch. With neither, whatever is known."""
    first = {claim["section"]: claim for claim in reversed(claims)}
    praise = [first[section] for section in ("strengths", "suitability") if section in first]
    catches = [first[section] for section in ("weaknesses", "not_for") if section in first]
    overall = [claim for claim in claims if "an overall score" in claim["statement"]]
    sentences = []
    if opening := (praise + overall[:1]) or ([] if catches else claims[:1]):
        sentences.append(_sentence(opening))
        named = re.sub(r"(?<!that) it\b", f" the {racket}", sentences[0]["text"], count=1)
        sentences[0]["text"] = named if len(named) <= 300 else sentences[0]["text"]
    if catches:
        sentences.append(_sentence(catches, "On the downside, " if praise else ""))
    return sentences


def _by_voice(claims: list[Row]) -> list[list[Row]]:
    """In pairs at most, as a sentence may also give each a score."""
    voices: dict[str, list[Row]] = {}
    for claim in claims:
        voices.setdefault(_speaker(claim), []).append(claim)
    return [said[at : at + 2] for said in voices.values() for at in range(0, len(said), 2)]


def _backing(finding: Row, claims: list[Row]) -> list[Row]:
    """The score that one of its publishers gave to the same trait."""
    said = " ".join(_TRAITS.get(word, word) for word in _predicate(finding).split())
    return [
        claim
        for claim in claims
        if finding["section"] in ("strengths", "weaknesses")
        and claim["section"] == "scores"
        and claim["publishers"][0] in finding["publishers"]
        and (trait := re.fullmatch(r"scored its (.+) \S+", _predicate(claim)))
        and trait[1] in said
    ][:1]


def _sentence(claims: list[Row], opening: str = "") -> Row:
    voices: dict[str, list[str]] = {}
    for claim in claims:
        voices.setdefault(_speaker(claim), []).append(_predicate(claim))
    clauses = [f"{speaker} {_listed(predicates)}" for speaker, predicates in voices.items()]
    text = ", and ".join(clauses) if len(clauses) < 3 else f"{clauses[0]}, while {clauses[1]}"
    text = ", and ".join([text, *clauses[2:]])
    return {"claim_ids": [claim["claim_id"] for claim in claims], "text": f"{opening}{text}."}


def _speaker(claim: Row) -> str:
    return _listed(claim["publishers"])


def _predicate(claim: Row) -> str:
    for pattern, replacement in _REWORDINGS:
        if found := re.search(pattern, claim["statement"].removesuffix(".")):
            return found.expand(replacement)
    raise ValueError(f"The script has no wording for: {claim['statement']}")


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
