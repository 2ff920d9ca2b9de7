"""Run a file of analyses/ on the last build. `dbt show` runs the same SQL, seconds slower."""

import difflib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from warehouse import dbt
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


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
        self._render(var=found.setdefault, relation=lambda *name: "")
        return found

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

        return self._render(var=parameters.get, relation=relation)

    def _render(self, *, var: Callable[..., object], relation: Callable[..., str]) -> str:
        files = (dbt.PROJECT / "macros" / "parameter.sql", self.file)
        template = jinja2.Template(
            "".join(file.read_text(encoding="utf-8") for file in files),
            undefined=jinja2.StrictUndefined,
        )
        return template.render(var=var, ref=relation, source=relation)


def all_analyses() -> list[Analysis]:
    return [Analysis(file) for file in sorted((dbt.PROJECT / "analyses").rglob("*.sql"))]


def find_analysis(name: str) -> Analysis:
    known = {analysis.name: analysis for analysis in all_analyses()}
    if found := known.get(name.removesuffix(".sql").replace("-", "_")):
        return found
    close = difflib.get_close_matches(name, known, n=1)
    hint = f"Did you mean {close[0]}?" if close else "`padelscout analysis` lists them."
    raise PadelScoutError(f"There is no analysis named {name}. {hint}")


def _relations(workspace: Workspace) -> dict[str, str]:
    manifest = workspace.cache / "target" / "manifest.json"
    try:
        nodes = json.loads(manifest.read_bytes())["nodes"]
    except (OSError, ValueError):
        # A restored workspace has its tables, but not dbt's cache.
        with workspace.lock("build", patience=dbt.BUILD_PATIENCE_SECONDS):
            dbt.run(workspace, ["parse"])
            nodes = json.loads(manifest.read_bytes())["nodes"]
    return {node["name"]: node["relation_name"] for node in nodes.values() if node["relation_name"]}
