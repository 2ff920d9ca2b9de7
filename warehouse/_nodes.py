"""Run one node of the compiled project without dbt, as previews and the desk's "Apply now" do."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from warehouse._plan import CLOCK, Node
from warehouse.connections import Connection


def make_table(
    connection: Connection,
    node: Node,
    create: str,
    *,
    query: str,
    find: Callable[[str], str],
    at: datetime,
) -> None:
    """`create` is the statement up to its query, and `find` names the relation of a model."""
    if node.name == CLOCK:
        # Its compiled SQL holds the time of an earlier build.
        connection.execute(f"{create} select cast(? as timestamp) as as_of", [at])
    elif node.is_python:
        module: dict[str, Any] = {}
        exec(node.code, module)
        made = module["model"](_PythonModelContext(connection, node, find), connection)
        connection.register("made", made)
        connection.execute(f"{create} from made")
        connection.unregister("made")
    else:
        connection.execute(f"{create} (\n{query}\n)")


class _PythonModelContext:
    """The `dbt` argument of a Python model."""

    def __init__(self, connection: Connection, node: Node, find: Callable[[str], str]) -> None:
        self._connection = connection
        self._find = find
        self.this = node.relation

    def config(self, **settings: object) -> None:
        """dbt has read these already, when it parsed the model."""

    def ref(self, name: str) -> object:
        return self._connection.sql(f"from {self._find(name)}")
