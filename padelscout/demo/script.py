"""What the stand-in server answers in each role. It looks its answers up, and is not a model."""

from collections.abc import Callable
from typing import Any

from padelscout.demo._review import write_block, write_review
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
    return {"blocks": write_review(data["racket"], data["claims"])}


def _repair(data: Row) -> Answer:
    return {"sentences": write_block(data["section"], data["racket"], data["claims"])}


def _evaluate(data: Row) -> Answer:
    verdict = {"reason": "Scripted: not judged.", "is_supported": True}
    return {
        "claims": [{"claim_id": claim["claim_id"]} | verdict for claim in data.get("claims", [])],
        "judgements": [{"number": each["number"]} | verdict for each in data["sentences"]],
    }


_ROLES: dict[str, Callable[[Row], Answer]] = {
    "search": _search,
    "researcher": _research,
    "proposer": _propose,
    "projector": _project,
    "repair": _repair,
    "evaluator": _evaluate,
}
