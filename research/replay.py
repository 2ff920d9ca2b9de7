"""Run a finished run again from the record, under today's rules, in a copy of the warehouse."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from research.evidence import Run, load_run
from research.fetcher import Fetcher
from research.job import Job
from research.runner import Ending, run_roles
from warehouse.builds import require_passed_build
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

Row = dict[str, Any]

# Leaves what the run saw and was told, and forgets what it concluded and all that came later.
# Ids count up from the highest, so the run's rows get the ids that its recorded replies cite.
_REWIND = (
    """delete from research.sources where run_id > $run or observation_id in (
        select observation_id from research.observations where run_id = $run and kind = 'page')""",
    # A run's feeds were frozen, and their claims proposed, as it started.
    """delete from research.claims where run_id > $run or run_id = $run and coalesce(source_id, 0)
        not in (select source_id from research.sources semi join research.frozen_listings
            using (observation_id))""",
    "delete from research.drafts where run_id >= $run",
    "delete from research.claim_refusals where run_id >= $run",
    "delete from research.verdicts where run_id >= $run",
    "delete from research.run_ends where run_id >= $run",
    "delete from research.steps where run_id >= $run and step not like 'pages.%'",
    "delete from research.observations where run_id > $run",
    "delete from research.runs where run_id > $run",
)
_ORPHANS = """
    delete from research.blocks where draft_id not in (select draft_id from research.drafts);
    delete from research.sentences where block_id not in (select block_id from research.blocks);
    delete from research.evaluations
    where sentence_id not in (select sentence_id from research.sentences);
    delete from research.dropped_sentences
    where sentence_id not in (select sentence_id from research.sentences);
"""


@dataclass(frozen=True)
class Difference:
    step: str
    subject: str
    then: str
    now: str


@dataclass(frozen=True)
class Replay:
    run: Run
    then: Ending
    now: Ending
    calls: list[Row]
    verdict_count: int
    differences: list[Difference]


def replay(workspace: Workspace, run_id: int) -> Replay:
    """Sends no request, and changes nothing in the workspace."""
    settings = workspace.settings()
    with TemporaryDirectory(prefix="padelscout-replay-") as folder:
        copy = Workspace(Path(folder))
        with workspace.read() as connection:
            require_passed_build(connection)
            then, calls = _ending(connection, run_id), _calls(connection, run_id)
            before = _verdicts(connection, run_id)
            _copy(connection, copy.database)
        with copy.write() as connection:
            for statement in _REWIND:
                connection.execute(statement, {"run": run_id})
            connection.execute(_ORPHANS)
        run = load_run(copy, run_id)
        now = run_roles(Job(copy, settings, Fetcher(resolver=_no_network), run, is_replay=True))
        with copy.read() as connection:
            after = _verdicts(connection, run_id)
    differences = [
        Difference(*key, before.get(key, "not asked"), after.get(key, "not asked"))
        for key in before | after
        if before.get(key) != after.get(key)
    ]
    return Replay(run, then, now, calls, len(before), differences)


def _no_network(host: str) -> NoReturn:
    raise OSError(f"A replay does not look up {host}.")


def _copy(connection: Connection, database: Path) -> None:
    path = str(database).replace("'", "''")
    connection.execute(f"attach '{path}' as replayed (read_write)")
    connection.execute("copy from database warehouse to replayed")
    connection.execute("detach replayed")


def _ending(connection: Connection, run_id: int) -> Ending:
    query = "select outcome, reason, failure_class from gates.outcomes where run_id = ?"
    if found := rows(connection, query, [run_id]):
        return Ending(**found[0])
    raise PadelScoutError(
        f"There is no finished research run {run_id}. "
        '`padelscout sql "select run_id, racket_title, outcome from gates.outcomes"` lists them.'
    )


def _calls(connection: Connection, run_id: int) -> list[Row]:
    query = "select * from staging.stg_model_calls where run_id = ? order by started_at"
    return rows(connection, query, [run_id])


def _verdicts(connection: Connection, run_id: int) -> dict[tuple[str, str], str]:
    found = connection.execute(
        """
        select
            step,
            concat_ws(' ', subject, coalesce(subject_id::varchar, rule)),
            concat_ws(', ', verdict, rule, band)
        from research.verdicts
        where run_id = ?
        order by recorded_at, subject, subject_id
        """,
        [run_id],
    )
    return {(step, subject): verdict for step, subject, verdict in found.fetchall()}
