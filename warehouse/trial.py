"""What the models would say if the record held other rows. Nothing is written.

A trial runs dbt's own compiled SQL into temporary tables on a read-only connection, so a preview
or a guard needs no second copy of a rule.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from graphlib import TopologicalSorter
from typing import Any, TypeAlias

import pyarrow

from warehouse import clock, dbt
from warehouse.connections import PATIENCE_SECONDS, Connection
from warehouse.workspace import Workspace

Rows: TypeAlias = Sequence[Mapping[str, object]] | pyarrow.Table
Node = dict[str, Any]

_RELATION = re.compile(r'"\w+"\."\w+"\."\w+"')


@contextmanager
def trial(
    workspace: Workspace,
    models: Sequence[str],
    *,
    add: Mapping[str, Rows] | None = None,
    replace: Mapping[str, Rows] | None = None,
    at: datetime | None = None,
    patience: float = PATIENCE_SECONDS,
) -> Iterator[Connection]:
    """Works out `models` and their ancestors afresh, as of `at` or of now.

    `add` lays rows over tables of the record, such as "operator.words"; `replace` stands in for
    the whole table. On the connection, a bare name (`resolutions`) is the trial's result, and a
    qualified one (`identity.resolutions`) is the last build's. Hold no other connection meanwhile.
    """
    nodes = _compiled(workspace, models, patience)
    with workspace.read(patience=patience) as connection:
        overlaid = {
            table: _overlay(connection, table, rows, keep_record=keep_record)
            for tables, keep_record in ((add, True), (replace, False))
            for table, rows in (tables or {}).items()
        }
        stand_ins: dict[str, str] = {}
        for node in nodes:
            if node["resource_type"] == "source":
                table = f"{node['schema']}.{node['identifier']}"
                stand_ins[node["relation_name"]] = overlaid.get(table, table)
            elif node["relation_name"]:
                _materialise(connection, node, stand_ins, at or clock.now())
                stand_ins[node["relation_name"]] = f'temp.main."{node["name"]}"'
        yield connection


def _overlay(connection: Connection, table: str, rows: Rows, *, keep_record: bool) -> str:
    name = table.replace(".", "__")
    connection.execute(f"create temp table {name}__laid as from {table} limit 0")
    if len(rows):
        is_arrow = isinstance(rows, pyarrow.Table)
        connection.register("laid", rows if is_arrow else pyarrow.Table.from_pylist(list(rows)))
        connection.execute(f"insert into {name}__laid by name from laid")
        connection.unregister("laid")
    record = f"from {table} union all" if keep_record else ""
    connection.execute(f"create temp view {name} as {record} from {name}__laid")
    return f"temp.main.{name}"


def _materialise(
    connection: Connection, node: Node, stand_ins: Mapping[str, str], at: datetime
) -> None:
    create_table = f'create temp table "{node["name"]}" as'
    if node["name"] == "stg_clock":
        # Its compiled SQL holds the time of the last build.
        connection.execute(f"{create_table} select cast(? as timestamp) as as_of", [at])
    elif node["resource_type"] == "seed":
        types = node["config"]["column_types"]
        connection.execute(
            f"""{create_table} from read_csv(
                ?, header = true, delim = ',', quote = '"', escape = '"', sample_size = -1
                {", types = ?" if types else ""})""",
            [str(dbt.PROJECT / node["original_file_path"]), *([types] if types else [])],
        )
    elif node["language"] == "python":
        module: dict[str, Any] = {}
        exec(node["raw_code"], module)
        connection.register(
            "made", module["model"](_PythonModelContext(connection, node), connection)
        )
        connection.execute(f"{create_table} from made")
        connection.unregister("made")
    else:
        query = _RELATION.sub(lambda name: stand_ins.get(name[0], name[0]), node["compiled_code"])
        kind = "view" if node["config"]["materialized"] == "quick_view" else "table"
        connection.execute(f'create temp {kind} "{node["name"]}" as (\n{query}\n)')


class _PythonModelContext:
    """The `dbt` argument of a Python model."""

    def __init__(self, connection: Connection, node: Node) -> None:
        self._connection = connection
        self.this = node["relation_name"]

    def config(self, **settings: object) -> None:
        """dbt has read these already, when it parsed the model."""

    def ref(self, name: str) -> object:
        return self._connection.sql(f'from temp.main."{name}"')


def _compiled(workspace: Workspace, models: Sequence[str], patience: float) -> list[Node]:
    if nodes := _from_manifest(workspace, models):
        return nodes
    with workspace.lock("build", patience=patience):
        # A build that held the lock has left a compiled manifest behind.
        if not (nodes := _from_manifest(workspace, models)):
            only_models = ["--select", "resource_type:model", "--indirect-selection", "empty"]
            dbt.run(workspace, ["compile", "--no-populate-cache", *only_models])
            nodes = _from_manifest(workspace, models, is_fresh=True)
    if not nodes:
        raise LookupError(f"Not all of {list(models)} are models.")
    return nodes


def _from_manifest(
    workspace: Workspace, models: Sequence[str], *, is_fresh: bool = False
) -> list[Node] | None:
    """The models and their ancestors, parents first. None if the manifest cannot give them."""
    file = workspace.cache / "target" / "manifest.json"
    try:
        if not is_fresh and file.stat().st_mtime < _project_changed_at():
            return None
        manifest = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return None
    known: dict[str, Node] = manifest["nodes"] | manifest["sources"]
    waiting = [f"model.padelscout.{name}" for name in models]
    parents: dict[str, list[str]] = {}
    while waiting:
        node = known.get(key := waiting.pop())
        if not node or (node.get("language") == "sql" and not node.get("compiled_code")):
            return None
        parents[key] = node.get("depends_on", {}).get("nodes", [])
        waiting += [parent for parent in parents[key] if parent not in parents]
    return [known[key] for key in TopologicalSorter(parents).static_order()]


def _project_changed_at() -> float:
    files = [dbt.PROJECT / "dbt_project.yml"]
    for folder in ("macros", "models", "seeds"):
        files += (dbt.PROJECT / folder).rglob("*")
    # An installer may keep a file's old mtime, but it cannot keep the ctime.
    return max(file.stat().st_ctime for file in files)
