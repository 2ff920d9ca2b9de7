"""One run in a worker's hands: its models, its fetcher, and the steps that it has finished."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from research.evidence import Run
from research.fetcher import Fetcher
from research.llm.client import Model
from research.llm.prompt import as_json
from warehouse import clock
from warehouse.connections import Connection, append
from warehouse.settings import Settings
from warehouse.settings.models import ModelRole
from warehouse.workspace import Workspace

Result = TypeVar("Result")


def job_name(run_id: int) -> str:
    return f"research/{run_id}"


@dataclass(frozen=True)
class Job:
    """A run resumes by starting again from the top: a finished step returns what it did before."""

    workspace: Workspace
    settings: Settings
    fetcher: Fetcher
    run: Run
    is_replay: bool = False

    def model(self, role: ModelRole) -> Model:
        settings = self.settings.models.of(role)
        return Model(self.workspace, job_name(self.run.run_id), role, settings, self.is_replay)

    def once(self, step: str, work: Callable[[Connection], Result]) -> Result:
        """The work is committed together with the step, so a crash leaves both or neither."""
        with self.workspace.write() as connection:
            if (recalled := self.recall(connection, step)) is not None:
                return cast(Result, recalled)
            result = as_json(work(connection))
            done = {"run_id": self.run.run_id, "step": step, "result": result}
            append(connection, "research.steps", [done | {"recorded_at": clock.now()}])
        return cast(Result, json.loads(result))

    def recall(self, connection: Connection, step: str) -> Any:
        """None if the step is not finished."""
        found = connection.execute(
            "select result from research.steps where run_id = ? and step = ?",
            [self.run.run_id, step],
        ).fetchone()
        return json.loads(found[0]) if found else None
