"""An arm is the rules with one evaluator behind them, or with none."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from padelscout.benchmark.cases import Case
from padelscout.benchmark.evidence import Evidence
from research.drafts import Block, Evaluation, Sentence, record_draft, record_evaluations
from research.entailment import Entailment
from research.llm.client import Model, Spent, require_model, spent
from research.llm.failures import ModelError
from research.roles.evaluator import evaluate
from warehouse import clock
from warehouse.connections import rows
from warehouse.errors import PadelScoutError
from warehouse.settings._toml import read_toml
from warehouse.settings.models import ModelSettings

RULES = "rules"
# About the length of a real draft.
_BATCH = 8


@dataclass(frozen=True)
class Judged:
    case: Case
    # A rule, `evaluator`, or `silence` where the evaluator gave no verdict. None: it passed.
    stopped_by: str | None
    reason: str | None
    # The evaluator's own verdict, whatever the rules said. None: not asked, or silent.
    is_supported: bool | None


@dataclass(frozen=True)
class Result:
    arm: str
    judged: list[Judged]
    seconds: float
    spent: Spent
    failures: list[str]


def read_arms(path: Path | None, *, entailment: bool) -> dict[str, ModelSettings]:
    """Fails now, before the slow part, if an arm cannot run."""
    arms = {"entailment": ModelSettings(api="entailment")} if entailment else {}
    if path:
        tables = read_toml(path)
        try:
            arms |= TypeAdapter(dict[str, ModelSettings]).validate_python(tables)
        except ValidationError as error:
            faults = "; ".join(
                f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()
            )
            raise PadelScoutError(
                f"{path} needs one table an arm, with the settings of [models.evaluator]. {faults}"
            ) from None
    if RULES in arms:
        raise PadelScoutError(f"The arm `{RULES}` always runs. Give yours another name.")
    for settings in arms.values():
        if settings.api == "entailment":
            Entailment.check_installed()
        else:
            require_model("evaluator", settings)
    return arms


def run_arm(
    evidence: Evidence,
    cases: Sequence[Case],
    arm: str,
    settings: ModelSettings | None,
    *,
    alone: bool = False,
) -> Result:
    """As in production, the evaluator sees only what the rules let by, unless `alone`."""
    workspace, job = evidence.workspace, f"benchmark/{arm}"
    draft_ids = _record(evidence, cases)
    started = time.monotonic()
    evaluations: list[Evaluation] = []
    failures = []
    if settings:
        model = Model(workspace, job, "evaluator", settings)
        asked = [
            (row["sentence_id"], row["premise"], row["text"])
            for row in _verdicts(evidence, draft_ids)
            if alone or row["verdict"] == "unevaluated"
        ]
        for start in range(0, len(asked), _BATCH):
            try:
                evaluations += evaluate(model, f"batch.{start}", asked[start : start + _BATCH])
            except ModelError as error:
                failures.append(str(error))
        with workspace.write() as connection:
            record_evaluations(connection, arm, evaluations, at=clock.now())
    # Sorted, so that a refusal outlasts an approval of the same sentence, as in the gate.
    opinions: Mapping[int, bool] = {
        one.sentence_id: one.is_supported
        for one in sorted(evaluations, key=lambda one: not one.is_supported)
    }
    judged = [
        Judged(
            case,
            "silence" if settings and row["verdict"] == "unevaluated" else row["rule"],
            row["reason"],
            opinions.get(row["sentence_id"]),
        )
        for case, row in zip(cases, _verdicts(evidence, draft_ids), strict=True)
    ]
    return Result(arm, judged, time.monotonic() - started, spent(workspace, job), failures)


def _record(evidence: Evidence, cases: Sequence[Case]) -> list[int]:
    """Each case is a draft of its own, so that no arm meets another's verdicts."""
    draft_ids = []
    with evidence.workspace.write() as connection:
        for case in cases:
            facts = [evidence.fact(key) for key in case.claims]
            block = Block(facts[0].section, [Sentence(case.text, [f.claim_id for f in facts])])
            run_id = evidence.run_ids[case.racket]
            draft_ids.append(record_draft(connection, run_id, [block], at=clock.now()))
    return draft_ids


def _verdicts(evidence: Evidence, draft_ids: Sequence[int]) -> list[dict[str, Any]]:
    with evidence.workspace.read() as connection:
        return rows(
            connection,
            "select * from gates.sentences where draft_id between ? and ? order by draft_id",
            [draft_ids[0], draft_ids[-1]],
        )
