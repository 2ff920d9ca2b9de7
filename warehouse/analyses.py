"""Run a file of analyses/ on the last build. `dbt show` runs the same SQL, seconds slower."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import duckdb
import jinja2

from warehouse import dbt
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

# What `in_scope` adds. They are listed last, and in this order.
_SCOPE = ("brand", "shop", "since", "until")


@dataclass(frozen=True)
class Analysis:
    file: Path

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def question(self) -> str:
        """The comment on its first line."""
        first_line = self.file.read_text(encoding="utf-8").partition("\n")[0]
        return first_line.removeprefix("--").strip() if first_line.startswith("--") else ""

    @property
    def defaults(self) -> dict[str, object]:
        found: dict[str, object] = {}
        _render(self._sql, var=found.setdefault, relation=lambda *name: "")
        scope = {name: found.pop(name) for name in _SCOPE if name in found}
        return found | scope

    @property
    def _sql(self) -> str:
        return self.file.read_text(encoding="utf-8")

    def query(self, workspace: Workspace, parameters: Mapping[str, str]) -> str:
        if unknown := parameters.keys() - self.defaults.keys():
            takes = ", ".join(self.defaults) or "none"
            raise PadelScoutError(f"{self.name} has no parameter {min(unknown)}. It takes {takes}.")
        relations = cache(lambda: _relations(workspace))

        def relation(*name: str) -> str:
            if len(name) == 2:
                return ".".join(name)
            if name[0] not in relations():
                raise PadelScoutError(f"The last build has no {name[0]}. Run `padelscout build`.")
            return relations()[name[0]]

        if parameters.keys() & set(_SCOPE):
            _check(workspace, _render("{{ check_scope() }}", var=parameters.get, relation=relation))
        return _render(self._sql, var=parameters.get, relation=relation)


def all_analyses() -> list[Analysis]:
    return [Analysis(file) for file in sorted((dbt.PROJECT / "analyses").rglob("*.sql"))]


def find_analysis(name: str) -> Analysis:
    known = {analysis.name: analysis for analysis in all_analyses()}
    if found := known.get(name.removesuffix(".sql").replace("-", "_")):
        return found
    close = difflib.get_close_matches(name, known, n=1)
    hint = f"Did you mean {close[0]}?" if close else "`padelscout analysis` lists them."
    raise PadelScoutError(f"There is no analysis named {name}. {hint}")


def _render(sql: str, *, var: Callable[..., object], relation: Callable[..., str]) -> str:
    macros = dbt.PROJECT / "macros"
    files = [macros / "parameter.sql", *sorted(macros.glob("analyses/*.sql"))]
    source = "".join(file.read_text(encoding="utf-8") for file in files) + sql
    template = jinja2.Template(source, undefined=jinja2.StrictUndefined)
    return template.render(var=var, ref=relation, source=relation).lstrip()


def _check(workspace: Workspace, query: str) -> None:
    with workspace.read() as connection:
        try:
            connection.execute(query).fetchall()
        except duckdb.InvalidInputException as error:
            raise PadelScoutError(str(error).removeprefix("Invalid Input Error: ")) from None
        except (duckdb.CatalogException, duckdb.BinderException):
            raise PadelScoutError("Some tables are missing. Run `padelscout build`.") from None


def _relations(workspace: Workspace) -> dict[str, str]:
    plan = dbt._current_plan(workspace, patience=dbt.BUILD_PATIENCE_SECONDS)
    built = (node for node in plan.nodes.values() if node.kind in ("table", "view", "seed"))
    return {node.name: node.relation for node in built}
