"""Build a workspace's own dbt models after ours, and say how that went. No failure raises."""

import json
import shutil
import subprocess
import textwrap
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from warehouse import dbt
from warehouse._own_project import (
    SELECT_ALL,
    held_to_own,
    own_cache,
    own_files,
    run_with_package,
)
from warehouse.errors import PadelScoutError
from warehouse.wording import counted
from warehouse.workspace import Workspace

# A model that never ends would hold the warehouse, and so stop tomorrow's prices.
_TIME_LIMIT_SECONDS = 1800
_MOST_LINES_OF_AN_ERROR = 12
_REF_HINT = (
    "`ref` takes a model's name: ref('rackets') is catalogue.rackets, and ref('public_rackets') "
    "is public.rackets. `padelscout dbt ls --select package:padelscout` lists them."
)


@dataclass(frozen=True)
class Outcome:
    # What was built and tested, as a sentence, and then any warning.
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def trouble(self) -> str | None:
        if not self.failures:
            return None
        told = textwrap.indent("\n".join(self.failures), "  ")
        return f"Your own models did not all pass. The site does not depend on them.\n{told}"

    @property
    def lines(self) -> list[str]:
        return [*self.notes, self.trouble] if self.trouble else self.notes


def build_own_models(
    workspace: Workspace, *, at: datetime | None = None, verbose: bool = False
) -> Outcome:
    """All of them. `own_models_trouble` repeats any failure until the next time."""
    note = _trouble_file(workspace)
    if own_files(workspace):
        outcome = _build(workspace, [SELECT_ALL], at, verbose)
    else:
        outcome = Outcome()
        shutil.rmtree(own_cache(workspace), ignore_errors=True)
    # The caller tells the outcome anyway, so a full disk is not this function's trouble.
    with suppress(OSError):
        note.unlink(missing_ok=True)
        if outcome.trouble:
            note.write_text(outcome.trouble, encoding="utf-8")
    return outcome


def build_selected(
    workspace: Workspace, selectors: Sequence[str], *, verbose: bool = False
) -> Outcome:
    """dbt's selectors, held to the workspace's own nodes. Empty if they match none."""
    held = held_to_own(" ".join(selectors))
    return _build(workspace, held, None, verbose) if held and own_files(workspace) else Outcome()


def own_models_trouble(workspace: Workspace) -> str | None:
    with suppress(OSError):
        trouble = _trouble_file(workspace).read_text(encoding="utf-8")
        return f"{trouble}\nMend or remove those files, and run `padelscout build`."
    return None


def _trouble_file(workspace: Workspace) -> Path:
    return workspace.cache / "own_models_trouble.txt"


def _build(
    workspace: Workspace, selectors: list[str], at: datetime | None, verbose: bool
) -> Outcome:
    try:
        if unreadable := _not_utf8(workspace):
            return Outcome(failures=unreadable)
        with workspace.lock("build", patience=dbt.BUILD_PATIENCE_SECONDS):
            return _run_dbt(workspace, ["build", "--select", *selectors], at, verbose)
    except subprocess.TimeoutExpired:
        limit = counted(_TIME_LIMIT_SECONDS // 60, "minute")
        return Outcome(failures=[f"They were stopped after {limit}. See {_log(workspace)}."])
    except (PadelScoutError, OSError) as error:
        return Outcome(failures=[str(error)])


def _run_dbt(
    workspace: Workspace, arguments: list[str], at: datetime | None, verbose: bool
) -> Outcome:
    target, log = own_cache(workspace) / "target", _log(workspace)
    for stale in (target / "run_results.json", log):
        stale.unlink(missing_ok=True)
    try:
        run_with_package(workspace, arguments, at=at, verbose=verbose, timeout=_TIME_LIMIT_SECONDS)
    except dbt.DbtError:
        outcome = _read_results(target)
        return outcome if outcome.failures else Outcome(failures=_why_dbt_stopped(log))
    return _read_results(target)


def _why_dbt_stopped(log: Path) -> list[str]:
    """It has no result for any node if a file does not parse."""
    text = log.read_text("utf-8", "replace") if log.exists() else ""
    cause = _shortened(text.partition("Encountered an error:")[2]) or "dbt stopped early."
    # dbt names a YAML file by its package and its path within a folder.
    cause = cause.replace("Error reading own: ", "Error reading the YAML file ")
    hint = [_REF_HINT] if "depends on a node named" in cause else []
    return [cause, *hint, f"See {log}."]


def _not_utf8(workspace: Workspace) -> list[str]:
    """dbt's own error would not name the file."""
    found = []
    for file in own_files(workspace):
        try:
            file.read_text(encoding="utf-8")
        except UnicodeDecodeError:
            found.append(f"{file.relative_to(workspace.root)}: dbt reads only UTF-8. Save it so.")
    return found


def _read_results(target: Path) -> Outcome:
    if not (target / "run_results.json").exists():
        return Outcome()
    results = json.loads((target / "run_results.json").read_bytes())["results"]
    manifest = json.loads((target / "manifest.json").read_bytes())
    nodes = manifest["nodes"] | manifest["unit_tests"]
    own = [
        (nodes[result["unique_id"]], result)
        for result in results
        if nodes[result["unique_id"]]["package_name"] == "own"
    ]
    if not own:
        return Outcome()
    counts = Counter(result["status"] for _, result in own)
    tally = f"{counts['success']} built, {counted(counts['pass'], 'test')} passed"
    if counts["skipped"]:
        tally += f", {counts['skipped']} skipped after a failure"
    warnings = [_describe(node, result) for node, result in own if result["status"] == "warn"]
    return Outcome(
        [f"Your own models: {tally}.", *sorted(warnings)],
        sorted(
            _describe(node, result) for node, result in own if result["status"] in ("error", "fail")
        ),
    )


def _describe(node: dict[str, Any], result: dict[str, Any]) -> str:
    file = node["original_file_path"]
    if result["status"] == "error" or node["resource_type"] == "unit_test":
        # The first line of dbt's message only repeats the node and its file.
        message = result["message"] or ""
        cause = message.partition("\n")[2] or message
        return f"{file}: {node['name']} failed.\n{textwrap.indent(_shortened(cause), '  ')}"
    verb = "warns of" if result["status"] == "warn" else "failed on"
    return f"{file}: the test {node['name']} {verb} {counted(result['failures'], 'row')}."


def _shortened(error: str) -> str:
    lines = [line.rstrip() for line in textwrap.dedent(error).splitlines() if line.strip()]
    return "\n".join(lines[:_MOST_LINES_OF_AN_ERROR])


def _log(workspace: Workspace) -> Path:
    return own_cache(workspace) / "logs" / "dbt.log"
