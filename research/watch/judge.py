"""Ask a model which changes matter. Its reply has no room for a fact, so it can change none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pydantic import BaseModel, Field

from research.llm.client import Model
from research.llm.failures import ModelError, NoModelError
from research.llm.prompt import as_json, read_prompt
from research.pages import normalise

MAX_CALLS = 4
CHANGES_A_CALL = 25

_MAX_WHY_LENGTH = 240
_MAX_NAMES = 8
_GIVENS = ("finding", "publisher", "title", "excerpt", "own_date", "age", "is_new_to_us")


class Judgement(BaseModel):
    number: int
    # Before the verdict, so that a model reasons first.
    why: str
    matters: bool


class Judgements(BaseModel):
    judgements: list[Judgement] = Field(max_length=2 * CHANGES_A_CALL)


PROMPT = read_prompt(Judgements, "watch")


@dataclass
class Ruling:
    by_item: dict[int, Judgement] = field(default_factory=dict)
    unjudged_because: str | None = None
    has_failed: bool = False


def judge(model: Model, changes: Sequence[dict[str, Any]]) -> Ruling:
    """`changes` are rows of watch.verdicts, the weightiest first. With none, nothing is sent."""
    ruling = Ruling()
    if changes and not (model.settings.model or model.settings.address):
        return Ruling(unjudged_because="No model is set under [models] or [models.watch].")
    batches = list(islice(_batches(changes, model.settings.max_input_bytes), MAX_CALLS))
    try:
        for step, batch in enumerate(batches, start=1):
            reply = model.ask(f"judge {step}", PROMPT, _question(batch))
            # If the model answers twice for one change, keep the answer that says it matters.
            for one in sorted(reply.judgements, key=lambda one: one.matters):
                if 1 <= one.number <= len(batch):
                    why = normalise(one.why)[:_MAX_WHY_LENGTH]
                    item_id = batch[one.number - 1]["item_id"]
                    ruling.by_item[item_id] = one.model_copy(update={"why": why})
    except (ModelError, NoModelError) as error:
        # The client names the role, but the watch itself goes on.
        reason = str(error).replace("The watch failed.", "The model failed.")
        return Ruling(ruling.by_item, reason, has_failed=True)
    if sum(map(len, batches)) < len(changes):
        ruling.unjudged_because = f"There were more changes than {MAX_CALLS} calls hold."
    elif len(ruling.by_item) < len(changes):
        ruling.unjudged_because = "The model gave no answer for some changes."
    return ruling


def _batches(changes: Sequence[dict[str, Any]], max_bytes: int) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    for change in changes:
        size = len(as_json(_question([*batch, change])).encode())
        if batch and (len(batch) == CHANGES_A_CALL or size > max_bytes):
            yield batch
            batch = []
        batch.append(change)
    if batch:
        yield batch


def _question(batch: Sequence[dict[str, Any]]) -> dict[str, object]:
    return {"changes": [{"number": n} | _givens(change) for n, change in enumerate(batch, start=1)]}


def _givens(change: dict[str, Any]) -> dict[str, object]:
    rackets = change["rackets"] or []
    givens = {name: change[name] for name in _GIVENS} | {
        "publisher_role": change["role"],
        "rackets_in_shops": [one["name"] for one in rackets if one["racket_id"]][:_MAX_NAMES],
        "rackets_in_no_shop": [one["name"] for one in rackets if one["is_announced"]][:_MAX_NAMES],
        "brands": (change["brands"] or [])[:_MAX_NAMES],
    }
    return {name: value for name, value in givens.items() if value not in (None, [])}
