"""Judges sentences for what rules cannot catch. It can refuse one, and never rescue one."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from pydantic import BaseModel, Field

from research.drafts import Evaluation
from research.entailment import DEFAULT_MODEL, Entailment
from research.llm.client import Model, Service
from research.llm.prices import NOTHING_USED
from research.llm.prompt import read_prompt
from research.llm.wire import Exchange, Request
from warehouse.errors import PadelScoutError
from warehouse.settings.models import ModelSettings


class Judgement(BaseModel):
    number: int
    # Before the verdict, so that a model reasons first.
    reason: str
    is_supported: bool


class Judgements(BaseModel):
    judgements: list[Judgement] = Field(max_length=64)


PROMPT = read_prompt(Judgements, "evaluator")


def evaluate(
    model: Model, step: str, sentences: Sequence[tuple[int, str, str]]
) -> list[Evaluation]:
    """Judges each (sentence_id, premise, text). One that the model passes over has no result."""
    if model.settings.api == "entailment":
        name = evaluator_name(model.settings)
        model = replace(model, service=Service("entailment", name, "", partial(_entail, name)))
    numbered = dict(enumerate(sentences, 1))
    asked = [
        {"number": number, "claims": premise, "sentence": text}
        for number, (_, premise, text) in numbered.items()
    ]
    reply = model.ask(step, PROMPT, {"sentences": asked}, is_trusted=True)
    return [
        Evaluation(numbered[judgement.number][0], judgement.is_supported, judgement.reason[:500])
        for judgement in reply.judgements
        if judgement.number in numbered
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
