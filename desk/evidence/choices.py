"""Priorities, the cohort and weights. Each is an answer, so each can be undone."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from desk.answers import record_rows
from desk.evidence.naming import named_brand, named_racket
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

PRIORITIES = ("high", "normal", "low")


def set_priority(
    connection: Connection,
    priority: str,
    *,
    rackets: Sequence[str] = (),
    brands: Sequence[str] = (),
    source: str = "desk",
) -> tuple[int, str]:
    if priority not in PRIORITIES:
        raise PadelScoutError(f"{priority!r} is not a priority. Use {', '.join(PRIORITIES)}.")
    if not rackets and not brands:
        raise PadelScoutError("Name a racket or a brand to give that priority.")
    found = [named_racket(connection, racket) for racket in rackets]
    brands = [named_brand(connection, brand) for brand in brands]
    subjects: list[dict[str, object]] = [
        {"racket_id": racket["racket_id"], "brand": None} for racket in found
    ]
    subjects += [{"racket_id": None, "brand": brand} for brand in brands]
    names = _listed([*(racket["racket_title"] for racket in found), *brands])
    summary = f"Research priority is {priority} for {names}"
    records = [subject | {"priority": priority} for subject in subjects]
    return record_rows(connection, summary, "priorities", "priority_id", records, source)


def pick_cohort(
    connection: Connection, rackets: Sequence[str], *, is_picked: bool = True, source: str = "desk"
) -> tuple[int, str]:
    found = [named_racket(connection, racket) for racket in rackets]
    if not found:
        raise PadelScoutError("Name at least one racket.")
    if is_picked and (ambiguous := [r["racket_title"] for r in found if r["is_ambiguous"]]):
        raise PadelScoutError(
            f"Research refuses an ambiguous racket: {_listed(ambiguous)}. "
            "Settle its identity at `padelscout desk` first."
        )
    names = _listed([racket["racket_title"] for racket in found])
    summary = f"{'Picked for' if is_picked else 'Taken out of'} the research cohort: {names}"
    picks = [{"racket_id": racket["racket_id"], "is_picked": is_picked} for racket in found]
    return record_rows(connection, summary, "cohort_picks", "pick_id", picks, source)


def set_weights(
    connection: Connection, wanted: Mapping[str, str], *, source: str = "desk"
) -> tuple[int, str]:
    current = {row["name"]: row for row in rows(connection, "from eligibility.weights")}
    values = {name: _weight(current, name, text) for name, text in wanted.items()}
    changed = {name: value for name, value in values.items() if value != current[name]["value"]}
    if not changed:
        raise PadelScoutError("Those are the values in force already.")
    parts = [name for name in current if name.endswith("_weight")]
    if not any(changed.get(name, current[name]["value"]) for name in parts):
        raise PadelScoutError("At least one weight must be above 0.")
    summary = "Eligibility: " + ", ".join(f"{name} is {value:g}" for name, value in changed.items())
    records = [{"name": name, "value": value} for name, value in changed.items()]
    return record_rows(connection, summary, "eligibility_weights", "weight_id", records, source)


def _weight(current: Mapping[str, Mapping[str, Any]], name: str, text: str) -> float:
    if name not in current:
        raise PadelScoutError(f"{name!r} is not a weight. Use one of: {', '.join(current)}.")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    lowest, highest = current[name]["lowest"], current[name]["highest"]
    if not lowest <= value <= highest:
        raise PadelScoutError(f"{name} takes a number from {lowest} to {highest}, not {text!r}.")
    return value


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
