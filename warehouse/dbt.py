"""Run dbt on a workspace."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from warehouse import _project, clock
from warehouse._clock_check import require_sound_clock
from warehouse._record.advice import damaged
from warehouse._record.errors import damage_in
from warehouse.errors import PadelScoutError
from warehouse.feed_settings import record_feed_settings
from warehouse.migrations import _open_record
from warehouse.processes import child
from warehouse.workspace import Workspace

PROJECT = _project.PROJECT

BUILD_PATIENCE_SECONDS = 900


class DbtError(PadelScoutError):
    """dbt failed. The message ends with what it printed."""


def build(workspace: Workspace, *, at: datetime | None = None, verbose: bool = False) -> None:
    """Rebuild every derived table from the record, as of `at` or of now."""
    settings = workspace.settings()
    if not at:
        require_sound_clock(workspace)
    with workspace.lock("build", patience=BUILD_PATIENCE_SECONDS):
        with workspace.write() as connection:
            record_feed_settings(connection, settings)
        # Unit tests check the code, not the data, so they belong to CI.
        run(workspace, ["build", "--exclude-resource-type", "unit_test"], at=at, verbose=verbose)


def run(
    workspace: Workspace,
    arguments: Sequence[str],
    *,
    at: datetime | None = None,
    verbose: bool = False,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Returns what dbt printed. It is a subprocess, as dbt in this process would keep the lock."""
    # Whatever is set for the operator's other dbt projects would redirect or thin out this build.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    variables = inherited | {
        # A path that never changes keeps dbt's parse cache valid when the workspace moves.
        "PADELSCOUT_WORKSPACE": ".",
        "PADELSCOUT_AS_OF": (at or clock.now()).isoformat(),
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
    with child(
        "warehouse.dbt_process",
        *arguments,
        cwd=workspace.root,
        env=variables | dict(environment or {}),
        stdout=None if verbose else subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        printed = process.communicate()[0] or ""
    if process.returncode:
        # The record may have gone or been damaged while dbt ran, and dbt may only have hinted so.
        _open_record(workspace.database, is_thorough=True)
        if damage := damage_in(printed or _log_of_last_run(workspace)):
            raise damaged(workspace.database, damage)
        is_starved = "Out of Memory" in printed
        mend = "Raise build_memory_mb under [daily] in padelscout.toml. " if is_starved else ""
        raise DbtError(
            f"dbt {arguments[0]} failed. The record is whole, and nothing was published. "
            f"{mend}Its log is {workspace.cache / 'logs' / 'dbt.log'}.\n{printed}".rstrip()
        )
    return printed


def _log_of_last_run(workspace: Workspace) -> str:
    """With --verbose, what dbt printed went straight to the terminal."""
    with suppress(OSError):
        log = (workspace.cache / "logs" / "dbt.log").read_text("utf-8", "replace")
        return log.rpartition("Running with dbt=")[2]
    return ""
