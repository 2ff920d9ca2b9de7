"""Turns quotes that the source gate accepted into structured claims."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from research.evidence import ProposedClaim
from research.llm.client import Model
from research.llm.prompt import as_json, read_prompt


class Claim(BaseModel):
    source_id: int | None
    claim_type: str
    attribute: str
    value: str
    confidence: Literal["high", "medium", "low"]


class Claims(BaseModel):
    claims: list[Claim] = Field(max_length=80)


PROMPT = read_prompt(Claims, "proposer")


def propose_claims(
    model: Model,
    step: str,
    racket: str,
    vocabulary: Sequence[dict[str, Any]],
    sources: Sequence[dict[str, Any]],
) -> list[ProposedClaim]:
    """Sources come best first: those that the role's input has no room for are left out."""
    shown = list(sources)
    data = {"racket": racket, "vocabulary": vocabulary, "sources": shown}
    while len(shown) > 1 and len(as_json(data).encode()) > model.settings.max_input_bytes:
        shown.pop()
    known = {source["source_id"] for source in shown}
    return [
        ProposedClaim(
            claim.claim_type,
            claim.attribute,
            claim.value,
            source_id=claim.source_id if claim.source_id in known else None,
            opinion_confidence=claim.confidence,
        )
        for claim in model.ask(step, PROMPT, data).claims
    ]
