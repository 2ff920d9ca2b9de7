"""The project as dbt last compiled it: each node's SQL and parents, kept in the cache.

dbt's manifest holds the same, but it is slow to write and to read, and any dbt command replaces it.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from warehouse import _project
from warehouse.workspace import Workspace

CLOCK = "stg_clock"
# Tests with this tag check the code more than the data, so they are left to a plain `dbt build`.
GRAIN_TAG = "grain"

_FILE = "plan.json"
_PROJECT_FILES = (
    "dbt_project.yml",
    "selectors.yml",
    "macros/**/*",
    "models/**/*",
    "seeds/**/*",
    "tests/data/**/*",
)
_KINDS = {
    "quick_table": "table",
    "table": "table",
    "renewed": "table",
    "quick_view": "view",
    "view": "view",
    "ephemeral": "ephemeral",
    "seed": "seed",
    "test": "test",
}
# dbt does something more for these than run the node's query.
_SETTINGS = ("pre-hook", "post-hook", "sql_header", "store_failures")
_USUAL_SETTINGS = {"delimiter": ",", "error_if": "!= 0", "fail_calc": "count(*)"}
# With one of these, the SQL that dbt would compile now may not be the SQL that it compiled then.
_CHANGING_JINJA = re.compile(
    r"\{[{%][^}]*?\b(env_var|run_started_at|invocation_id|run_query|statement|modules\.datetime)\b"
)
_UNKNOWN_TO_PYTHON = re.compile(r"\bdbt\.(source|is_incremental|config\.\w+)\b")


@dataclass(frozen=True)
class Node:
    name: str
    # source, seed, table, view, ephemeral or test
    kind: str
    # As compiled SQL spells it.
    relation: str
    # schema.table
    table: str
    parents: list[str]
    is_python: bool = False
    code: str = ""
    file: str = ""
    column_types: dict[str, str] | None = None
    # Why running `code` would not do what dbt does.
    refusal: str | None = None


@dataclass(frozen=True)
class Plan:
    project_hash: str
    nodes: dict[str, Node]

    def ancestry(self, keys: Iterable[str]) -> list[Node]:
        """These nodes and their ancestors, parents first."""
        waiting, parents = list(keys), {}
        while waiting:
            key = waiting.pop()
            parents[key] = self.nodes[key].parents
            waiting += [parent for parent in parents[key] if parent not in parents]
        return [self.nodes[key] for key in TopologicalSorter(parents).static_order()]


def project_hash() -> str:
    """The migrations count too, as a view keeps the columns that its source had."""
    digest = hashlib.sha256()
    places = [(_project.PROJECT, pattern) for pattern in _PROJECT_FILES]
    for folder, pattern in [*places, (Path(__file__).parent, "migrations/*/*.sql")]:
        for name, file in sorted((path.as_posix(), path) for path in folder.glob(pattern)):
            if file.suffix in (".sql", ".py", ".yml", ".md", ".csv"):
                digest.update(f"{name.removeprefix(folder.as_posix())}\0".encode())
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def read_plan(workspace: Workspace) -> Plan | None:
    """None unless it was made from the project as that is now."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        kept = json.loads((workspace.cache / _FILE).read_bytes())
        if kept["project_hash"] == project_hash():
            nodes = {key: Node(**node) for key, node in kept["nodes"].items()}
            return Plan(kept["project_hash"], nodes)
    return None


def save_plan(workspace: Workspace, compiled_hash: str) -> Plan:
    """From the manifest of a dbt command that has just compiled every model and daily test."""
    manifest = json.loads((workspace.cache / "target" / "manifest.json").read_bytes())
    nodes = {
        key: Node(node["name"], "source", node["relation_name"], _table(node, "identifier"), [])
        for key, node in manifest["sources"].items()
    } | {
        key: _node(node, manifest["macros"])
        for key, node in manifest["nodes"].items()
        if node["resource_type"] in ("model", "seed") or _can_fail_a_build(node)
    }
    plan = Plan(compiled_hash, nodes)
    draft = workspace.cache / f"{_FILE}.draft"
    draft.write_text(json.dumps(asdict(plan)), encoding="utf-8")
    draft.replace(workspace.cache / _FILE)
    return plan


def _can_fail_a_build(node: Mapping[str, Any]) -> bool:
    is_daily = node["resource_type"] == "test" and GRAIN_TAG not in node["tags"]
    return is_daily and node["config"]["severity"].lower() == "error"


def _table(node: Mapping[str, Any], name: str) -> str:
    return f"{node['schema']}.{node[name]}"


def _node(node: Mapping[str, Any], macros: Mapping[str, Any]) -> Node:
    is_python = node.get("language") == "python"
    return Node(
        name=node["name"],
        kind=_KINDS.get(node["config"]["materialized"], "table"),
        relation=node["relation_name"] or "",
        table=_table(node, "alias"),
        parents=node["depends_on"].get("nodes", []),
        is_python=is_python,
        code=node["raw_code"] if is_python else node.get("compiled_code") or "",
        file=node["original_file_path"],
        column_types=node["config"].get("column_types"),
        refusal=_refusal(node, macros),
    )


def _refusal(node: Mapping[str, Any], macros: Mapping[str, Any]) -> str | None:
    config = node["config"]
    if config["materialized"] not in _KINDS:
        return f"it is materialized as {config['materialized']}"
    unusual = [name for name in _SETTINGS if config.get(name)]
    unusual += [name for name, usual in _USUAL_SETTINGS.items() if config.get(name, usual) != usual]
    if unusual:
        return f"it sets {unusual[0]}"
    if node.get("language") == "python":
        found = _UNKNOWN_TO_PYTHON.search(node["raw_code"])
        return f"it uses {found[0]}" if found else None
    if node["relation_name"] and node["relation_name"] in (node.get("compiled_code") or ""):
        return "it reads its own last table"
    # The time is given to the clock afresh.
    for jinja in [] if node["name"] == CLOCK else _jinja(node, macros):
        if found := _CHANGING_JINJA.search(jinja):
            return f"its SQL depends on {found[1]}"
    return None


def _jinja(node: Mapping[str, Any], macros: Mapping[str, Any]) -> list[str]:
    """The node's own, and that of the project's macros that it calls."""
    waiting, called = list(node["depends_on"]["macros"]), {}
    while waiting:
        key = waiting.pop()
        if key not in called and macros[key]["package_name"] == node["package_name"]:
            called[key] = macros[key]["macro_sql"]
            waiting += macros[key]["depends_on"]["macros"]
    return [node["raw_code"], *called.values()]
