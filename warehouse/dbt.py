"""Run dbt on a workspace."""

import os
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from warehouse import _project, clock
from warehouse._clock_check import require_sound_clock
from warehouse._plan import GRAIN_TAG, Plan, project_hash, read_plan, save_plan
from warehouse._record.advice import damaged
from warehouse._record.errors import damage_in
from warehouse._stamps import is_stamped, stamp
from warehouse.errors import PadelScoutError
from warehouse.feed_settings import record_feed_settings
from warehouse.migrations import _open_record
from warehouse.processes import _child_in_waiting
from warehouse.workspace import Workspace

PROJECT = _project.PROJECT

BUILD_PATIENCE_SECONDS = 900

_BUT_GRAIN = ["--indirect-selection", "empty", "--exclude", f"tag:{GRAIN_TAG}"]
# Unit tests check the code, not the data, so they belong to CI.
_EVERYTHING = ["build", "--exclude-resource-type", "unit_test", *_BUT_GRAIN]
# The manifest takes a second to write, and would say what it said at the last whole build.
_TABLES_ONLY = [
    *_EVERYTHING,
    *("resource_type:seed", "resource_type:exposure", "config.materialized:quick_view"),
    *("--no-write-json", "--no-populate-cache"),
]

# dbt's arguments, the time to build as of, and more of its environment. Returns what it printed.
_Command = Callable[[Sequence[str], datetime | None, Mapping[str, str]], str]


class DbtError(PadelScoutError):
    """dbt failed. The message ends with what it printed."""


def build(workspace: Workspace, *, at: datetime | None = None, verbose: bool = False) -> None:
    """Rebuild every derived table from the record, as of `at` or of now."""
    with _started(workspace, verbose=verbose) as command:
        if not at:
            require_sound_clock(workspace)
        _build(workspace, command, project_hash(), at)


@contextmanager
def _ready_to_build(workspace: Workspace, *, verbose: bool = False) -> Iterator[Callable[[], None]]:
    """Yields `build`. dbt takes seconds to start and parse, and does so while the block works.

    The caller has just checked the clock, and every block of the record.
    """
    parsed_hash, checked = project_hash(), {"PADELSCOUT_RECORD_IS_CHECKED": "1"}
    with _started(workspace, "--parse", verbose=verbose, environment=checked) as command:
        yield partial(_build, workspace, command, parsed_hash, None)


def _build(workspace: Workspace, command: _Command, parsed_hash: str, at: datetime | None) -> None:
    settings = workspace.settings()
    with workspace.lock("build", patience=BUILD_PATIENCE_SECONDS):
        plan = read_plan(workspace)
        with workspace.write() as connection:
            record_feed_settings(connection, settings)
            is_unchanged = plan is not None and is_stamped(connection, plan)
        if is_unchanged:
            command(_TABLES_ONLY, at, {"PADELSCOUT_BUILD_IS_WHOLE": "1"})
            return
        command(_EVERYTHING, at, {"PADELSCOUT_BUILD_IS_WHOLE": ""})
        plan = save_plan(workspace, parsed_hash)
        with workspace.write() as connection:
            stamp(connection, plan)


def _current_plan(workspace: Workspace, *, patience: float) -> Plan:
    """dbt compiles one if the cache has none of this project, as after a restore or an upgrade."""
    if plan := read_plan(workspace):
        return plan
    with workspace.lock("build", patience=patience):
        # A build that held the lock has left a plan behind.
        return read_plan(workspace) or _compile(workspace)


def _compile(workspace: Workspace) -> Plan:
    compiled_hash = project_hash()
    nodes = ["--select", "resource_type:model", "resource_type:test"]
    run(workspace, ["compile", "--no-populate-cache", *nodes, *_BUT_GRAIN])
    return save_plan(workspace, compiled_hash)


def run(
    workspace: Workspace,
    arguments: Sequence[str],
    *,
    at: datetime | None = None,
    verbose: bool = False,
    environment: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> str:
    """Returns what dbt printed. It is a subprocess, as dbt in this process would keep the lock."""
    with _started(workspace, verbose=verbose, environment=environment, timeout=timeout) as command:
        return command(arguments, at, {})


@contextmanager
def _started(
    workspace: Workspace,
    *options: str,
    verbose: bool,
    environment: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> Iterator[_Command]:
    """A dbt process that waits for its one command."""
    variables = _environment(workspace, verbose=verbose) | dict(environment or {})
    _forget_another_projects_parse(Path(variables["DBT_TARGET_PATH"]))
    with _child_in_waiting(
        "warehouse.dbt_process",
        *options,
        cwd=workspace.root,
        env=variables,
        stdout=None if verbose else subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as (process, send):

        def command(arguments: Sequence[str], at: datetime | None, more: Mapping[str, str]) -> str:
            time = {"PADELSCOUT_AS_OF": (at or clock.now()).isoformat()}
            send({"arguments": list(arguments), "environment": {**time, **more}})
            printed = process.communicate(timeout=timeout)[0] or ""
            if process.returncode:
                raise _failure(workspace, arguments[0], printed)
            return printed

        yield command


def _forget_another_projects_parse(target: Path) -> None:
    """dbt mends its last parse for changed files, and fails where a definition has moved."""
    target.mkdir(parents=True, exist_ok=True)
    if not (mark := target / f"project-{project_hash()}").exists():
        for file in [*target.glob("project-*"), target / "partial_parse.msgpack"]:
            file.unlink(missing_ok=True)
        mark.touch()


def _environment(workspace: Workspace, *, verbose: bool) -> dict[str, str]:
    # Whatever is set for the operator's other dbt projects would redirect or thin out this build.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    return inherited | {
        # A path that never changes keeps dbt's parse cache valid when the workspace moves.
        "PADELSCOUT_WORKSPACE": ".",
        "PADELSCOUT_BUILD_MEMORY_MB": str(workspace.settings().daily.build_memory_mb),
        "DBT_PROJECT_DIR": str(PROJECT),
        "DBT_PROFILES_DIR": str(PROJECT),
        "DBT_TARGET_PATH": str(workspace.cache / "target"),
        "DBT_LOG_PATH": str(workspace.cache / "logs"),
        "DBT_LOG_LEVEL_FILE": "info",
        # dbt keeps six such files, and by default they would come to 60 MB.
        "DBT_LOG_FILE_MAX_BYTES": "500000",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        "DBT_USE_COLORS": "false",
        "DBT_QUIET": str(not verbose),
        "PYTHONUTF8": "1",
    }


def _failure(workspace: Workspace, command: str, printed: str) -> PadelScoutError:
    # The record may have gone or been damaged while dbt ran, and dbt may only have hinted so.
    _open_record(workspace.database, is_thorough=True)
    if damage := damage_in(printed or _log_of_last_run(workspace)):
        return damaged(workspace.database, damage)
    is_starved = "Out of Memory" in printed
    mend = "Raise build_memory_mb under [daily] in padelscout.toml. " if is_starved else ""
    return DbtError(
        f"dbt {command} failed. The record is whole, and nothing was published. "
        f"{mend}Its log is {workspace.cache / 'logs' / 'dbt.log'}.\n{printed}".rstrip()
    )


def _log_of_last_run(workspace: Workspace) -> str:
    """With --verbose, what dbt printed went straight to the terminal."""
    with suppress(OSError):
        log = (workspace.cache / "logs" / "dbt.log").read_text("utf-8", "replace")
        return log.rpartition("Running with dbt=")[2]
    return ""
