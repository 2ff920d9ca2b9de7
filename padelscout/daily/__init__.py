"""The daily job."""

from collections.abc import Callable

from padelscout import _log
from padelscout.daily import reporting, steps, summary
from padelscout.daily.steps import Morning
from padelscout.terminal import warn
from warehouse._clock_check import require_sound_clock
from warehouse._record.errors import LostRecordError
from warehouse.daily_events import record_daily_event
from warehouse.errors import PadelScoutError
from warehouse.migrations import _open_record
from warehouse.workspace import Workspace

# A step that fails ends the job, so nothing is published from a build that did not pass.
STEPS: list[Callable[[Morning], None]] = [
    steps._start_dbt,
    steps.land_feeds,
    steps.build,
    steps.publish_site,
    steps._build_own_models,
]

_LOCK_PATIENCE_SECONDS = 1


def run_daily(workspace: Workspace, *, verbose: bool = False) -> bool:
    """Returns whether every feed and every step went well."""
    try:
        return _run(Morning(workspace, verbose))
    except LostRecordError as error:
        reporting._announce(workspace, str(error))
        raise


def _run(morning: Morning) -> bool:
    workspace = morning.workspace
    with _log.step("Checking the record"), reporting.announcing_failure(workspace):
        _open_record(workspace.database, is_thorough=True)
    with workspace.lock("daily", patience=_LOCK_PATIENCE_SECONDS):
        with reporting.announcing_failure(workspace):
            require_sound_clock(workspace)
            record_daily_event(workspace, "started")
        is_built = _take_steps(morning)
        # The day's prices are worth keeping even if the build failed, and the backup says so too.
        ending = [steps.back_up, _record_end]
        for step in reversed(ending) if morning.failures else ending:
            _attempt(morning, step)
        _attempt(morning, lambda morning: summary.show(morning, is_built=is_built))
        _attempt(morning, reporting.tell_changes)
        # The switch is the last resort, so it stays unpinged if the operator could not be told.
        if not morning.failures:
            _attempt(morning, reporting.ping_switch)
    for failure in morning.failures:
        warn(failure)
    return not morning.failures and all(run.status != "failed" for run in morning.runs)


def _take_steps(morning: Morning) -> bool:
    """Returns whether it reached the last."""
    try:
        with morning._cleanup:
            for step in STEPS:
                step(morning)
    except Exception as error:
        morning.fail(error)
        return False
    return True


def _attempt(morning: Morning, step: Callable[[Morning], None]) -> None:
    try:
        step(morning)
    except (PadelScoutError, OSError) as error:
        morning.fail(error)


def _record_end(morning: Morning) -> None:
    if morning.failures:
        record_daily_event(morning.workspace, "failed", morning.headline)
    else:
        record_daily_event(morning.workspace, "passed")
