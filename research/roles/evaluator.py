"""Judges claims by their quotes, and sentences by their claims. It refuses, and never rescues."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pydantic import BaseModel, Field

from research.drafts import Evaluation, _Refusal
from research.entailment import DEFAULT_MODEL, Entailment
from research.llm.client import Model, Service
from research.llm.failures import ModelError
from research.llm.prices import NOTHING_USED
from research.llm.prompt import as_json, read_prompt
from research.llm.wire import Exchange, Request
from warehouse.errors import PadelScoutError
from warehouse.settings.models import ModelSettings

_Row = dict[str, Any]

_MOST_CLAIMS = 128
_SHOWN = ("claim_id", "claim", "publisher", "language", "quote", "context")


class Judgement(BaseModel):
    number: int
    # Before the verdict, so that a model reasons first.
    reason: str
    is_supported: bool


class _ClaimJudgement(BaseModel):
    claim_id: int
    reason: str
    is_supported: bool


class Judgements(BaseModel):
    # The claim gate has accepted these claims already, so one that the reply omits stays accepted.
    claims: list[_ClaimJudgement] = Field(default_factory=list, max_length=_MOST_CLAIMS)
    judgements: list[Judgement] = Field(max_length=64)


PROMPT = read_prompt(Judgements, "evaluator")


def evaluate(
    model: Model, step: str, sentences: Sequence[tuple[int, str, str]]
) -> list[Evaluation]:
    """Judges each (sentence_id, premise, text). One that the model passes over has no result."""
    if model.settings.api == "entailment":
        name = evaluator_name(model.settings)
        model = replace(model, service=Service("entailment", name, "", partial(_entail, name)))
    reply = model.ask(step, PROMPT, {"sentences": _numbered(sentences)}, is_trusted=True)
    return _evaluations(reply, sentences)


def _evaluate_with_quotes(
    model: Model,
    step: str,
    racket: str,
    sentences: Sequence[tuple[int, str, str]],
    claims: Sequence[_Row],
) -> tuple[list[Evaluation], list[_Refusal]]:
    """`claims` are rows of `gates.claims_to_evaluate`, the witnessed ones first."""
    if model.settings.api == "entailment":
        # It reads English sentences, and quotes are table rows and other languages too.
        return evaluate(model, step, sentences), []
    shown: list[_Row] = []
    data = {"racket": racket, "claims": shown, "sentences": _numbered(sentences)}
    room = model.settings.max_input_bytes - len(as_json(data).encode())
    for claim in claims:
        entry = {name: claim[name] for name in _SHOWN}
        room -= len(as_json(entry).encode()) + len(", ")
        # No witnessed claim goes unread: if they do not fit, the call fails and says what to raise.
        if claim["is_witnessed"] or (room >= 0 and len(shown) < _MOST_CLAIMS):
            shown.append(entry)
    try:
        reply = model.ask(step, PROMPT, data, is_trusted=True)
    except ModelError as error:
        if error.failure_class != "not_recorded":
            raise
        # A replay, perhaps of a run whose evaluator was given no quotes.
        return evaluate(model, step, sentences), []
    asked = {entry["claim_id"] for entry in shown}
    refusals = {
        one.claim_id: _Refusal(one.claim_id, " ".join(one.reason.split())[:300])
        for one in reply.claims
        if one.claim_id in asked and not one.is_supported
    }
    return _evaluations(reply, sentences), list(refusals.values())


def _numbered(sentences: Sequence[tuple[int, str, str]]) -> list[_Row]:
    return [
        {"number": number, "claims": premise, "sentence": text}
        for number, (_, premise, text) in enumerate(sentences, 1)
    ]


def _evaluations(reply: Judgements, sentences: Sequence[tuple[int, str, str]]) -> list[Evaluation]:
    return [
        Evaluation(sentences[one.number - 1][0], one.is_supported, one.reason[:500])
        for one in reply.judgements
        if 1 <= one.number <= len(sentences)
    ]


def evaluator_name(settings: ModelSettings) -> str:
    return settings.model or DEFAULT_MODEL


_loaded = cache(Entailment)


def _entail(name: str, request: Request, _seconds: float) -> Exchange:
    asked = json.loads(request.input)["sentences"]
    try:
        found = _loaded(name).evaluate([(a["number"], a["claims"], a["sentence"]) for a in asked])
    except PadelScoutError as error:
        return Exchange("", NOTHING_USED, "outage", str(error))
    judgements = [
        Judgement(number=one.sentence_id, reason=one.reason, is_supported=one.is_supported)
        for one in found
    ]
    return Exchange(Judgements(judgements=judgements).model_dump_json(), NOTHING_USED)
