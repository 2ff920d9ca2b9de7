"""Work through the queue, as the only worker."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from research.evidence import Run, insert_run
from research.fetcher import Fetcher
from research.job import Job, job_name
from research.llm.client import Spent, spent
from research.planning import Planned, how_many, plan, require_models, worst_cost_per_racket
from research.runner import Ending, run_roles
from warehouse import clock
from warehouse.builds import require_passed_build
from warehouse.connections import Connection, append
from warehouse.errors import PadelScoutError
from warehouse.settings import Settings
from warehouse.workspace import Workspace

# A run that kills its worker every time must not hold up the queue for ever.
MAX_LEASES = 3

# The next racket would meet these too, and lose one of its three tries to them.
_SHARED_FAILURES = ("outage", "unauthorised", "rate_limited", "prompt_cut")
_MAX_FAILURES_IN_A_ROW = 3
_LAPSED = Ending("failed", "The racket's identity changed during the run.", "identity_changed")


@dataclass(frozen=True)
class Finished:
    run: Run
    ending: Ending
    spent: Spent


@dataclass
class Shift:
    finished: list[Finished] = field(default_factory=list)
    left: int = 0
    stopped_because: str | None = None


def work(
    workspace: Workspace,
    racket_ids: Sequence[str] = (),
    *,
    retry: bool = False,
    limit: int | None = None,
    fetcher: Fetcher | None = None,
    on_start: Callable[[Planned], None] = lambda planned: None,
    on_finish: Callable[[Finished], None] = lambda finished: None,
) -> Shift:
    settings = workspace.settings()
    require_models(settings)
    fetcher = fetcher or Fetcher()
    # The lease. The system frees it when its holder dies, so it needs no clock and no heartbeat.
    with workspace.lock("research"):
        with workspace.write() as connection:
            require_passed_build(connection)
            _end_lapsed_runs(connection)
            queue = plan(connection, racket_ids, retry=retry)
        shift = Shift(left=len(queue))
        for planned in queue[: how_many(settings, racket_ids, limit)]:
            shift.stopped_because = _reason_to_stop(settings, shift.finished)
            if shift.stopped_because:
                break
            on_start(planned)
            shift.finished.append(_research(workspace, settings, fetcher, planned))
            shift.left -= 1
            on_finish(shift.finished[-1])
    return shift


def _research(
    workspace: Workspace, settings: Settings, fetcher: Fetcher, planned: Planned
) -> Finished:
    with workspace.write() as connection:
        run_id = planned.unfinished_run_id
        run_id = run_id or insert_run(connection, planned.racket_id, at=clock.now()).run_id
        [(leases,)] = connection.execute(
            "select count(*) from research.leases where run_id = ?", [run_id]
        ).fetchall()
        lease = {"run_id": run_id, "process_id": os.getpid(), "taken_at": clock.now()}
        append(connection, "research.leases", [lease])
    run = Run(run_id, planned.racket_id, planned.racket_title)
    if leases >= MAX_LEASES:
        ending = Ending("failed", f"Its worker stopped {leases} times.", "interrupted")
    else:
        ending = run_roles(Job(workspace, settings, fetcher, run))
    with workspace.write() as connection:
        if run_id in _end_lapsed_runs(connection):
            ending = _LAPSED
        else:
            _end(connection, run_id, ending)
    return Finished(run, ending, spent(workspace, job_name(run_id)))


def _end_lapsed_runs(connection: Connection) -> list[int]:
    """Claims lapse with their racket's identity, which would read as a lack of evidence."""
    lapsed = connection.execute(
        """
        select run_id
        from research.runs
        semi join research.leases using (run_id)
        anti join research.run_ends using (run_id)
        anti join (from gates.evidence_runs where lapse is null) using (run_id, racket_id)
        """
    ).fetchall()
    for (run_id,) in lapsed:
        _end(connection, run_id, _LAPSED)
    return [run_id for (run_id,) in lapsed]


def _end(connection: Connection, run_id: int, ending: Ending) -> None:
    end = {
        "run_id": run_id,
        "outcome": ending.outcome,
        "failure_class": ending.failure_class,
        "reason": ending.reason,
        "finished_at": clock.now(),
    }
    append(connection, "research.run_ends", [end])


def _reason_to_stop(settings: Settings, finished: Sequence[Finished]) -> str | None:
    failures = [one.ending.failure_class for one in finished[-_MAX_FAILURES_IN_A_ROW:]]
    if failures and failures[-1] in _SHARED_FAILURES:
        return "the next racket would meet the same fault"
    if len(failures) == _MAX_FAILURES_IN_A_ROW and all(failures):
        return f"{_MAX_FAILURES_IN_A_ROW} runs in a row failed"
    if (budget := settings.research.max_cost) is None:
        return None
    if (worst := worst_cost_per_racket(settings)) is None:
        raise PadelScoutError(
            "max_cost cannot be held while a price is unknown. `padelscout research --dry-run` "
            "shows which role lacks one."
        )
    costs = [one.spent.most_cost or Decimal(0) for one in finished]
    # A server that goes past max_output_tokens, as in its thinking, may do so again.
    so_far, worst = sum(costs, Decimal(0)), max([worst, *costs])
    if so_far + worst > budget:
        return f"one more racket could cost {worst:.2f}, and pass max_cost ({budget})"
    return None
