"""List the runs, and void one that should not have landed."""

from typing import Any

from warehouse import clock, connections
from warehouse._appending import append
from warehouse._clock_check import runs_dated_ahead
from warehouse.errors import PadelScoutError
from warehouse.feed_runs import RUNS, VOIDED_IDS
from warehouse.workspace import Workspace


def list_runs(
    workspace: Workspace, retailer: str | None, limit: int
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The latest runs, oldest first. It reads the record, so it needs no build."""
    with workspace.read() as connection:
        result = connection.execute(
            f"""select
                run_id, retailer, date_trunc('second', looked_at) as looked_at, status,
                is_void, item_count, cause, message
            from {RUNS} as runs
            where $retailer is null or retailer = $retailer
            order by runs.looked_at desc, run_id desc
            limit $limit""",
            {"retailer": retailer, "limit": limit},
        )
        return [column[0] for column in result.description], result.fetchall()[::-1]


def set_void(workspace: Workspace, run_id: int, *, is_void: bool, reason: str | None = None) -> str:
    """Adds a row either way, and says what it did. The run's own rows stay in the record."""
    with workspace.write() as connection:
        runs = connections.rows(
            connection,
            f"""select *, run_id in {VOIDED_IDS} as is_void from raw.runs
            where $id in (run_id, sightings_run_id)
                or run_id = (select sightings_run_id from raw.runs where run_id = $id)""",
            {"id": run_id},
        )
        by_id = {run["run_id"]: run for run in runs}
        if not (run := by_id.get(run_id)):
            raise PadelScoutError(f"There is no run {run_id}. `padelscout runs` lists them.")
        name = f"Run {run_id} ({run['retailer']}, {run['looked_at']:%Y-%m-%d})"
        if run["status"] == "failed":
            raise PadelScoutError(f"{name} failed, so it changed nothing that could be voided.")
        original = by_id[run["sightings_run_id"]]
        if original is not run and original["is_void"]:
            raise PadelScoutError(
                f"{name} is void because it repeats run {original['run_id']}. Name that run."
            )
        state = "void" if is_void else "in force"
        if run["is_void"] == is_void:
            return f"{name} is {state} already."
        _record_void(connection, run_id, is_void, reason)
    repeats = sum(other["sightings_run_id"] == run_id != other["run_id"] for other in runs)
    if repeats:
        state += (
            f", and so {'is the run' if repeats == 1 else f'are the {repeats} runs'} repeating it"
        )
    elif is_void and original is not run:
        state += f". Its items came from run {original['run_id']}, which stays in force"
    return f"{name} is {state}. The next `padelscout build` or `daily` applies this."


def _void_runs_dated_ahead(workspace: Workspace) -> list[int]:
    """Left in force, their prices would become current when their false date came."""
    with workspace.write() as connection:
        run_ids = runs_dated_ahead(connection)
        for run_id in run_ids:
            _record_void(connection, run_id, True, "The clock was ahead.")
    return run_ids


def _record_void(
    connection: connections.Connection, run_id: int, is_void: bool, reason: str | None
) -> None:
    void_id = connections.next_id(connection, "operator.run_voids", "void_id")
    void = {"void_id": void_id, "run_id": run_id, "is_void": is_void, "reason": reason}
    append(connection, "operator.run_voids", [void | {"recorded_at": clock.now()}])
