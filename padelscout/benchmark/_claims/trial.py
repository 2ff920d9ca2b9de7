"""One arm in one role, on a copy of the corpus that has its pages and none of its claims."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from padelscout.benchmark._claims.key import Key, Row, said
from padelscout.benchmark.evidence import Evidence
from research.checkpoints import source_gate
from research.evidence import ProposedClaim, load_run, record_claims, stored_observation
from research.fetcher import Fetcher
from research.job import Job
from research.llm.client import Model, Spent, spent
from research.llm.failures import ModelError
from research.roles.proposer import propose_claims
from research.roles.researcher import find_sources
from research.runner import _vocabulary
from warehouse.connections import rows
from warehouse.settings import Settings
from warehouse.settings.models import ModelRole, ModelSettings
from warehouse.workspace import Workspace

KEY = "key"


@dataclass(frozen=True)
class Trial:
    role: ModelRole
    arm: str
    # Rows of gates.claims, each with its `racket` and whether it `is_right`.
    claims: list[Row]
    # None for the key, whose quotes were judged as the corpus was laid.
    refused_quotes: int | None
    spent: Spent
    failures: list[str]

    def count(self, *, is_right: bool, verdict: str | None = None) -> int:
        """Two quotes of one page for one fact are one claim."""
        return len(
            {
                said(claim)
                for claim in self.claims
                if claim["is_right"] == is_right and verdict in (None, claim["verdict"])
            }
        )


def key_trial(evidence: Evidence, key: Key, rackets: Sequence[str], role: ModelRole) -> Trial:
    claims = _marked(evidence, key, rackets, key.claims)
    return Trial(role, KEY, claims, None, spent(evidence.workspace, KEY), [])


def run_trial(
    evidence: Evidence,
    key: Key,
    rackets: Sequence[str],
    role: ModelRole,
    arm: str,
    settings: ModelSettings,
) -> Trial:
    failures = []
    with _unread(evidence) as workspace:
        model = Model(workspace, f"benchmark/{arm}", role, settings)
        for racket in rackets:
            run = load_run(workspace, evidence.run_ids[racket])
            play = _as_researcher if role == "researcher" else _as_proposer
            try:
                proposed = play(model, Job(workspace, Settings(), Fetcher(), run), key)
            except ModelError as error:
                failures.append(str(error))
            else:
                # A claim with no source is only a question, which the proposer may ask.
                record_claims(workspace, run.run_id, [one for one in proposed if one.source_id])
        with workspace.read() as connection:
            claims = rows(connection, "from gates.claims order by claim_id")
            [(refused,)] = connection.execute(
                "select count(*) from research.verdicts "
                "where subject = 'source' and verdict = 'rejected'"
            ).fetchall()
        marked = _marked(evidence, key, rackets, claims)
        return Trial(role, arm, marked, refused, spent(workspace, model.job), failures)


def _as_researcher(model: Model, job: Job, key: Key) -> list[ProposedClaim]:
    """A URL that it was not shown is not fetched, as the corpus has no more pages."""
    run = job.run
    with job.workspace.read() as connection:
        seen = [stored_observation(connection, run.run_id, s.url) for s in key.sources(run.run_id)]
    pages = [each.page for each in seen if each]
    proposed = find_sources(model, f"researcher.{run.run_id}", run.racket_title, [], pages)
    passed = [source["source_id"] for source in source_gate(job, 1, proposed)]
    with job.workspace.read() as connection:
        quotes = rows(
            connection,
            "select source_id, url, quote from research.sources "
            "join research.observations using (observation_id) "
            "where list_contains(?::integer[], source_id) order by source_id",
            [passed],
        )
    return key.propose(quotes)


def _as_proposer(model: Model, job: Job, key: Key) -> list[ProposedClaim]:
    run = job.run
    sources = source_gate(job, 1, key.sources(run.run_id))
    return propose_claims(
        model, f"proposer.{run.run_id}", run.racket_title, _vocabulary(job), sources
    )


@contextmanager
def _unread(evidence: Evidence) -> Iterator[Workspace]:
    """So that no arm's claim is borne out by the key's, or by another arm's."""
    with TemporaryDirectory(prefix="padelscout-benchmark-") as folder:
        copy = Workspace(Path(folder))
        shutil.copy(evidence.workspace.database, copy.database)
        with copy.write() as connection:
            connection.execute("delete from research.claims; delete from research.sources")
        yield copy


def _marked(evidence: Evidence, key: Key, rackets: Sequence[str], claims: list[Row]) -> list[Row]:
    by_run = {evidence.run_ids[racket]: racket for racket in rackets}
    return [
        claim | {"racket": by_run[claim["run_id"]], "is_right": said(claim) in key.right}
        for claim in claims
        if claim["run_id"] in by_run
    ]
