"""What the models would say if the record held other rows. Nothing is written.

A trial runs dbt's own compiled SQL into temporary tables on a read-only connection, so a preview
or a guard needs no second copy of a rule. It refuses a model for which dbt would do more than that.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeAlias

import pyarrow

from warehouse import _plan, clock, dbt
from warehouse._nodes import make_table
from warehouse.connections import PATIENCE_SECONDS, Connection, append
from warehouse.errors import PadelScoutError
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
            if node.kind == "source":
                stand_ins[node.relation] = overlaid.get(node.table, node.table)
            elif node.relation:
                _materialise(connection, node, stand_ins, at or clock.now())
                stand_ins[node.relation] = _temporary(node.name)
        yield connection


def _overlay(connection: Connection, table: str, rows: Rows, *, keep_record: bool) -> str:
    name = table.replace(".", "__")
    connection.execute(f"create temp table {name}__laid as from {table} limit 0")
    append(connection, f"{name}__laid", rows)
    record = f"from {table} union all" if keep_record else ""
    connection.execute(f"create temp view {name} as {record} from {name}__laid")
    return f"temp.main.{name}"


def _temporary(model: str) -> str:
    return f'temp.main."{model}"'


def _materialise(
    connection: Connection, node: _plan.Node, stand_ins: Mapping[str, str], at: datetime
) -> None:
    create = f'create temp {"view" if node.kind == "view" else "table"} "{node.name}" as'
    if node.kind == "seed":
        types = node.column_types
        connection.execute(
            f"""{create} from read_csv(
                ?, header = true, delim = ',', quote = '"', escape = '"', sample_size = -1
                {", types = ?" if types else ""})""",
            [str(dbt.PROJECT / node.file), *([types] if types else [])],
        )
    else:
        query = _RELATION.sub(lambda name: stand_ins.get(name[0], name[0]), node.code)
        make_table(connection, node, create, query=query, find=_temporary, at=at)


def _compiled(workspace: Workspace, models: Sequence[str], patience: float) -> list[_plan.Node]:
    """The models and their ancestors, parents first."""
    plan = dbt._current_plan(workspace, patience=patience)
    keys = [f"model.padelscout.{name}" for name in models]
    if not plan.nodes.keys() >= set(keys):
        raise LookupError(f"Not all of {list(models)} are models.")
    nodes = plan.ancestry(keys)
    for node in nodes:
        if node.refusal:
            raise PadelScoutError(
                f"There is no preview, as it would not run {node.file} as dbt does: "
                f"{node.refusal}. Make it a plain table or view, or build to see the result."
            )
    return nodes
