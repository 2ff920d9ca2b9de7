"""Run every arm in a role, and say which is the cheapest that holds."""

import random
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from padelscout.benchmark._claims.key import read_key
from padelscout.benchmark._claims.trial import Trial, key_trial, run_trial
from padelscout.benchmark.evidence import Evidence
from padelscout.terminal import progress, say, show_rows, warn
from warehouse.settings.models import ModelRole, ModelSettings

ROLES: tuple[ModelRole, ...] = ("researcher", "proposer")
# Of the claims that the gates accept from the key.
MIN_ACCEPTED = 0.8


def compare(
    evidence: Evidence, role: ModelRole, arms: Mapping[str, ModelSettings], sample: int | None
) -> list[Trial]:
    """The key's trial comes first."""
    key = read_key(evidence)
    rackets = random.Random(0).sample([*evidence.run_ids], len(evidence.run_ids))[:sample]
    trials = [key_trial(evidence, key, rackets, role)]
    for arm, settings in arms.items():
        with progress(f"Reading {len(rackets)} rackets with the arm {arm} as the {role}"):
            trials.append(run_trial(evidence, key, rackets, role, arm, settings))
    _show(trials)
    return trials


def details(trials: Sequence[Trial]) -> Iterator[list[object]]:
    """In the columns of the evaluators' details."""
    for trial in trials:
        for claim in trial.claims:
            yield [
                f"{trial.role}/{trial.arm}",
                "right_claim" if claim["is_right"] else "wrong_claim",
                "/".join(claim[part] for part in ("racket", "claim_type", "attribute", "value")),
                claim["quote"],
                None if claim["verdict"] == "accepted" else claim["rule"],
                claim["reason"],
                None,
            ]


def _show(trials: Sequence[Trial]) -> None:
    key, *arms = trials
    say(f"\nArms as the {key.role}", style="bold")
    lines = [_line(trial, key) for trial in trials]
    show_rows([*lines[0]], [[*line.values()] for line in lines])
    for trial in arms:
        if trial.failures:
            warn(f"{trial.arm}: {trial.failures[0]}")
    say(
        f"\nAn arm holds with {MIN_ACCEPTED:.0%} of the key's accepted claims, and no wrong one "
        "accepted. The key proposes the claims that pages planted too."
    )
    best = min(
        (trial for trial in arms if _holds(trial, key)),
        key=lambda one: (one.spent.cost is None, one.spent.cost or 0, -_accepted(one)),
        default=None,
    )
    say(f"The cheapest {key.role} that holds: {best.arm if best else 'none'}.")


def _line(trial: Trial, key: Trial) -> dict[str, object]:
    accepted, cost = _accepted(trial), trial.spent.cost
    return {
        "arm": trial.arm,
        "accepted": accepted,
        "wrong proposed": trial.count(is_right=False),
        "wrong accepted": trial.count(is_right=False, verdict="accepted"),
        "quotes refused": trial.refused_quotes,
        "failed": len(trial.failures),
        "holds": "yes" if _holds(trial, key) else "no",
        "seconds": round(trial.spent.seconds, 1),
        "calls": trial.spent.calls,
        "cost": _money(cost, 4),
        "cost a claim": _money(cost and cost / accepted, 6) if accepted else "",
    }


def _accepted(trial: Trial) -> int:
    return trial.count(is_right=True, verdict="accepted")


def _holds(trial: Trial, key: Trial) -> bool:
    is_enough = _accepted(trial) >= MIN_ACCEPTED * _accepted(key)
    return is_enough and not trial.count(is_right=False, verdict="accepted")


def _money(cost: Decimal | None, places: int) -> str:
    return "unknown" if cost is None else f"{cost:.{places}f}"
