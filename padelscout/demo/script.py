"""What the stand-in server answers in each role. It looks its answers up, and is not a model."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from padelscout.demo.evidence import Finding, findings
from padelscout.demo.market.rackets import RACKETS
from research.llm.scripted import Answer, Asked

Row = dict[str, Any]


def play_role(asked: Asked) -> Answer:
    """Brings back all that the invented web says, sound or not, and writes only what it may."""
    return _ROLES[asked.step.partition(".")[0] or "search"](asked.data)


def _findings(text: str) -> list[Finding]:
    return next(findings(racket) for racket in RACKETS if text.startswith(racket.full_name))


def _search(data: Row) -> Answer:
    return [finding.url for finding in _findings(data["query"])]


def _research(data: Row) -> Answer:
    found = _findings(data["racket"])
    sources = [
        {
            "url": page["url"],
            "quotes": [finding.quote for finding in found if finding.url == page["url"]],
            "is_reprint": False,
            "is_second_hand": False,
        }
        for page in data["pages"]
    ]
    return {"sources": sources, "unsure": [], "missing": ["No page describes the surface."]}


def _propose(data: Row) -> Answer:
    by_quote = {finding.quote: finding for finding in _findings(data["racket"])}
    claims = [
        {
            "source_id": source["source_id"],
            "claim_type": finding.claim_type,
            "attribute": finding.attribute,
            "value": finding.value,
            "confidence": "high",
        }
        for source in data["sources"]
        if (finding := by_quote.get(source["quote"]))
    ]
    return {"claims": claims}


def _project(data: Row) -> Answer:
    by_section = groupby(
        sorted(data["claims"], key=lambda claim: claim["section"]), lambda claim: claim["section"]
    )
    blocks = [
        {"section": section, "sentences": _sentences(data["racket"], list(claims))}
        for section, claims in by_section
    ]
    return {"blocks": blocks}


def _sentences(racket: str, claims: list[Row]) -> list[Row]:
    """The statements as they are, but for joining plain facts in pairs and using pronouns."""
    subject = f"The {racket} "
    sentences: list[Row] = []
    may_join = False
    for claim in claims:
        text: str = claim["statement"]
        if may_join and text.startswith(subject):
            sentences[-1]["text"] = f"{sentences[-1]['text'][:-1]} and {text[len(subject) :]}"
            sentences[-1]["claim_ids"].append(claim["claim_id"])
            may_join = False
            continue
        may_join = text.startswith(subject)
        text = text.replace(subject, "It ") if sentences else text
        text = text.replace(f"the {racket}", "the racket")
        sentences.append({"claim_ids": [claim["claim_id"]], "text": text})
    return sentences[:8]


def _repair(data: Row) -> Answer:
    claims = [claim for claim in data["claims"] if claim["section"] == data["section"]]
    return {"sentences": _sentences(data["racket"], claims)}


def _evaluate(data: Row) -> Answer:
    judgements = [
        {"number": sentence["number"], "reason": "Scripted: not judged.", "is_supported": True}
        for sentence in data["sentences"]
    ]
    return {"judgements": judgements}


_ROLES: dict[str, Callable[[Row], Answer]] = {
    "search": _search,
    "researcher": _research,
    "proposer": _propose,
    "projector": _project,
    "repair": _repair,
    "evaluator": _evaluate,
}
