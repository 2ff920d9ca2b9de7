"""Writes prose from accepted claims. It is given statements that SQL worded, and never a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from research import drafts
from research.llm.client import Model
from research.llm.prompt import read_prompt
from warehouse._sections import OFFERED_TO_A_MODEL, RETIRED

if TYPE_CHECKING:
    _Section = str
else:
    # No model is offered a retired section, but recorded replies hold it.
    _Section = Literal[OFFERED_TO_A_MODEL] | SkipJsonSchema[Literal[RETIRED]]


class Sentence(BaseModel):
    claim_ids: list[int] = Field(max_length=8)
    text: str


class Block(BaseModel):
    section: _Section
    sentences: list[Sentence] = Field(max_length=8)


class Draft(BaseModel):
    blocks: list[Block] = Field(max_length=8)


class Repair(BaseModel):
    sentences: list[Sentence] = Field(max_length=8)


PROMPT = read_prompt(Draft, "projector", "wording")
REPAIR_PROMPT = read_prompt(Repair, "repair", "wording")


def write_draft(
    model: Model, step: str, racket: str, claims: Sequence[dict[str, Any]]
) -> list[drafts.Block]:
    draft = model.ask(step, PROMPT, {"racket": racket, "claims": claims})
    return [drafts.Block(block.section, _sentences(block.sentences)) for block in draft.blocks]


def repair_block(
    model: Model,
    step: str,
    racket: str,
    claims: Sequence[dict[str, Any]],
    block: Sequence[dict[str, Any]],
) -> list[drafts.Sentence]:
    """`block` holds the prose gate's rows for the faulty block."""
    sentences = [
        {
            "text": row["text"],
            "claim_ids": [int(claim_id) for claim_id in row["claim_ids"]],
            "fault": row["reason"] if row["verdict"] == "refused" else None,
        }
        for row in block
    ]
    section = block[0]["section"]
    data = {"racket": racket, "claims": claims, "section": section, "sentences": sentences}
    return _sentences(model.ask(step, REPAIR_PROMPT, data).sentences)


def _sentences(written: Sequence[Sentence]) -> list[drafts.Sentence]:
    return [drafts.Sentence(sentence.text, sentence.claim_ids) for sentence in written]
