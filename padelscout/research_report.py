"""What `padelscout research` prints."""

from collections.abc import Sequence
from decimal import Decimal

from padelscout.terminal import say, show_rows, warn
from research._check import Check
from research.planning import (
    Planned,
    ceilings,
    how_many,
    plan,
    require_models,
    total,
    worst_cost_per_racket,
)
from research.replay import Replay
from research.runner import Ending
from research.worker import Finished, Shift
from storefront.release._next_step import next_step
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

_SETTINGS_FAILURES = {"unauthorised", "bad_request", "too_long", "prompt_cut"}
_CALL_COLUMNS = {
    "step": "step",
    "attempt": "attempt",
    "model": "model",
    "duration_ms": "ms",
    "input_tokens": "tokens in",
    "cached_input_tokens": "cached",
    "output_tokens": "out",
    "cost": "cost",
    "failure_class": "failure",
}


def show_dry_run(
    workspace: Workspace, racket_ids: Sequence[str], *, retry: bool, limit: int | None
) -> None:
    settings = workspace.settings()
    with workspace.read() as connection:
        queue = plan(connection, racket_ids, retry=retry)
        [(past_runs, usual)] = connection.execute(
            "select count(*), avg(known_cost) from gates.outcomes "
            "where outcome != 'failed' and calls_of_unknown_cost = 0 and calls > 0"
        ).fetchall()
    taken, worst = queue[: how_many(settings, racket_ids, limit)], worst_cost_per_racket(settings)
    if taken:
        show_rows(
            ["racket", "id", "state", "why"],
            [[one.racket_title, one.racket_id, one.state, one.reason] for one in taken],
        )
        say(f"\nThese are the next {len(taken)} of {len(queue)} in the queue.\n")
    else:
        say("No racket is due for research.\n")
    show_rows(
        ["role", "model", "requests at most", "cost at most"],
        [[c.role, c.model or "not set", c.requests, _money(c.cost)] for c in ceilings(settings)],
    )
    say()
    if worst is None:
        say(
            "The worst-case cost is unknown. Set input_price and output_price under [models], and "
            "search_price for the provider's search. For a local model they are 0."
        )
    else:
        say(f"At worst {_money(worst)} a racket, and {_money(worst * len(taken))} in all.")
    if (budget := settings.research.max_cost) is not None:
        say(f"No racket is started that could take the total past max_cost ({budget}).")
    if past_runs:
        say(f"Finished runs have cost {usual:.4f} on average ({past_runs} so far).")
    _show_held_back(workspace)
    try:
        require_models(settings)
    except PadelScoutError as error:
        warn(str(error))


def _show_check(workspace: Workspace) -> bool:
    """Returns whether it found no fault."""
    check, faults = Check(workspace), 0
    first_with: dict[str, str] = {}
    for finding in check.findings():
        said, is_fault = finding.said, finding.verdict == "fault"
        if is_fault:
            faults += 1
            first = first_with.setdefault(said.replace(finding.subject, ""), finding.subject)
            said = said if first == finding.subject else f"As for the {first}."
        say(f"{finding.subject:<11}{finding.verdict:<7}{said}", style="red" * is_fault)
    spent = check.spent
    cost = _money(spent.cost)
    if spent.cost is None and spent.most_cost is not None:
        cost = f"at most {_money(spent.most_cost)}"
    say(f"\nRequests: {spent.calls}, in {spent.seconds:.0f} s. Cost: {cost}. No racket lost a try.")
    if faults:
        warn(f"Faults: {faults}. Mend them, and run `padelscout research --check` again.")
    else:
        say("The check passed.")
    return not faults


def show_start(planned: Planned) -> None:
    say(f"{'Resuming' if planned.unfinished_run_id else 'Researching'} {planned.racket_title}")


def show_finish(finished: Finished) -> None:
    spent = finished.spent
    say(f"  Run {finished.run.run_id}: {_ending(finished.ending)}")
    say(f"  Requests: {spent.calls}, in {spent.seconds:.0f} s. Cost: {_money(spent.cost)}.")


def show_shift(workspace: Workspace, shift: Shift) -> None:
    outcomes = [one.ending.outcome for one in shift.finished]
    if outcomes:
        cost = _money(total([one.spent.cost for one in shift.finished]))
        say(
            f"\n{outcomes.count('accepted')} accepted, {outcomes.count('limited_evidence')} with "
            f"limited evidence, {outcomes.count('failed')} failed. Cost: {cost}. "
            f"Left in the queue: {shift.left}."
        )
    elif not shift.left:
        say("No racket is due for research. `padelscout eligibility rank` shows why.")
    if {one.ending.failure_class for one in shift.finished} & _SETTINGS_FAILURES:
        say("`padelscout research --check` tries the settings, and costs no racket a try.")
    if shift.stopped_because:
        warn(f"Stopped early: {shift.stopped_because}.")
    _show_held_back(workspace)
    if outcomes and (step := next_step(workspace)):
        say(step)


def show_replay(replay: Replay) -> None:
    say(f"Run {replay.run.run_id}, {replay.run.racket_title}\n", style="bold")
    calls = [[call[name] for name in _CALL_COLUMNS] for call in replay.calls]
    show_rows(list(_CALL_COLUMNS.values()), calls)
    say(f"\nThen: {_ending(replay.then)}")
    if replay.now.failure_class == "not_recorded":
        say(f"Now:  a model would be asked something new. {replay.now.reason}")
    else:
        say(f"Now:  {_ending(replay.now)}")
    if replay.differences:
        say("\nThese verdicts differ under today's rules, registry and catalogue:\n")
        show_rows(
            ["step", "subject", "then", "now"],
            [[one.step, one.subject, one.then, one.now] for one in replay.differences],
        )
    else:
        say(f"None of its {replay.verdict_count} verdicts differs under today's rules.")


def _show_held_back(workspace: Workspace) -> None:
    with workspace.read() as connection:
        [(later, waiting)] = connection.execute(
            "select count(*) filter (state = 'retry'), count(*) filter (state = 'waiting') "
            "from eligibility.queue"
        ).fetchall()
    if later or waiting:
        say(
            f"After failed runs: {later} to be tried on a later day, {waiting} waiting for you. "
            "`padelscout research --retry` takes them now."
        )


def _ending(ending: Ending) -> str:
    failure = f" ({ending.failure_class})" if ending.failure_class else ""
    return f"{ending.outcome.replace('_', ' ')}{failure}. {ending.reason}"


def _money(cost: Decimal | None) -> str:
    return "unknown" if cost is None else f"{cost:.4f}"
