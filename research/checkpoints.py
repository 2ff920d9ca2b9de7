"""Record a role's proposal, ask the gate, and record its verdict with what stood behind it.

No rule lives here: each verdict is selected from the gates' views.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from ingest._reader import stored
from research._stated import propose_stated
from research.evidence import (
    ProposedClaim,
    ProposedSource,
    insert_claim,
    insert_sources,
    stored_observation,
)
from research.job import Job, job_name
from research.pages import normalise
from research.roles import evaluator, projector, proposer, researcher
from research.verdicts import one_racket
from warehouse import clock
from warehouse.connections import Connection, append, rows
from warehouse.judged_claims import JUDGED_CLAIMS, claims_judged_once

Row = dict[str, Any]
Result = TypeVar("Result")

_PROMPTS = (
    researcher.PROMPT,
    proposer.PROMPT,
    projector.PROMPT,
    projector.REPAIR_PROMPT,
    evaluator.PROMPT,
)


@dataclass(frozen=True)
class Prose:
    verdict: str
    reason: str
    faulty_block_ids: list[int]
    sentences: list[Row]
    can_be_trimmed: bool = False
    has_witnessed_fact: bool = True

    @property
    def can_be_repaired(self) -> bool:
        """A repair mends one block, so paying for one is useless if two are at fault."""
        return self.verdict == "refused" and len(self.faulty_block_ids) == 1

    @property
    def block_to_repair(self) -> int | None:
        """The one faulty block. Of several, the glance, as the others can be restated."""
        if self.can_be_repaired:
            return self.faulty_block_ids[0]
        faulty = (s for s in self.sentences if self.can_be_trimmed and s["verdict"] == "refused")
        return next((s["block_id"] for s in faulty if s["section"] == "glance"), None)


def source_gate(job: Job, number: int, proposed: Sequence[ProposedSource]) -> list[Row]:
    """The quotes that were not rejected, those that can corroborate first. Each page is stored."""

    def ask(connection: Connection) -> tuple[list[Row], list[Row]]:
        source_ids: list[int] = []
        for source in proposed:
            if seen := stored_observation(connection, job.run.run_id, normalise(source.url)):
                source_ids += insert_sources(
                    connection, job.run.run_id, seen.observation_id, source, at=clock.now()
                )
        sources = rows(
            connection,
            "select * from gates.sources where list_contains(?::integer[], source_id) "
            "order by verdict, role = 'other', source_id",
            [source_ids],
        )
        accepted = [source for source in sources if source["verdict"] != "rejected"]
        shown = _only(accepted, "source_id", "role", "quote", "context")
        return shown, _verdicts("source", sources)

    return _gate(job, f"source_gate.{number}", ask)


def claim_gate(job: Job, number: int, proposed: Sequence[ProposedClaim]) -> list[str]:
    """The gaps that remain in the racket's evidence."""

    def ask(connection: Connection) -> tuple[list[str], list[Row]]:
        for claim in proposed:
            insert_claim(connection, job.run.run_id, claim, at=clock.now())
        return _gaps(connection, job, has_claims=bool(proposed))

    return _gate(job, f"claim_gate.{number}", ask)


def _readers_gate(job: Job) -> list[str]:
    """The gaps that remain once the reader has proposed what the known pages plainly say."""

    def ask(connection: Connection) -> tuple[list[str], list[Row]]:
        run_id = job.run.run_id
        seen = [
            stored_observation(connection, run_id, u) for u in job.recall(connection, "pages.0")
        ]
        propose_stated(connection, [each.observation_id for each in seen if each], at=clock.now())
        return _gaps(connection, job, has_claims=True)

    return _gate(job, "claim_gate.0", ask)


def _gaps(connection: Connection, job: Job, *, has_claims: bool) -> tuple[list[str], list[Row]]:
    with claims_judged_once(connection):
        query = f"select * from {JUDGED_CLAIMS} where run_id = ?"
        claims = rows(connection, query, [job.run.run_id]) if has_claims else []
        found = connection.execute("select unnest(gaps) from gates.coverage").fetchall()
    gaps = [gap for (gap,) in found]
    coverage = [{"verdict": "gap", "rule": gap} for gap in gaps] or [{"verdict": "covered"}]
    return gaps, _verdicts("claim", claims) + _verdicts("coverage", coverage)


def citable_claims(job: Job, number: int = 1) -> list[Row]:
    """The witnessed facts, as the projector is given them. `number` counts the askings."""
    query = (
        "select claim_id, section, band, publishers, statement from gates.citable_claims "
        "where is_witnessed order by claim_id"
    )
    return _gate(job, f"citable_claims.{number}", lambda connection: (rows(connection, query), []))


def _claims_to_evaluate(job: Job) -> list[Row]:
    query = "select * from gates.claims_to_evaluate order by not is_witnessed, claim_id"
    return _gate(job, "claims_to_evaluate", lambda connection: (rows(connection, query), []))


def _recalled_prose(job: Job, after: str) -> Prose | None:
    with job.workspace.read() as connection:
        recalled = job.recall(connection, f"prose_gate.{after}")
    return Prose(**recalled) if recalled else None


def prose_gate(job: Job, after: str, record: Callable[[Connection], object]) -> Prose:
    """Judges the draft as it stands once `record` has added a role's reply."""

    def ask(connection: Connection) -> tuple[Row, list[Row]]:
        record(connection)
        [draft] = rows(
            connection,
            "select * from gates.drafts where run_id = ? and is_latest",
            [job.run.run_id],
        )
        [prose] = _only([draft], *(field.name for field in fields(Prose)))
        return prose, _verdicts("draft", [draft]) + _verdicts("sentence", draft["sentences"])

    return Prose(**_gate(job, f"prose_gate.{after}", ask))


def rules_hash(connection: Connection) -> str:
    """Of the gates as built, the reader, the seeds, and the operator's rows over them."""
    views = connection.execute(
        "select sql from duckdb_views() where schema_name = 'gates' order by view_name"
    ).fetchall()
    seeds = connection.execute(
        "select 'seeds.' || table_name from duckdb_tables() where schema_name = 'seeds' order by 1"
    ).fetchall()
    worded = ("gates.claim_vocabulary", "gates.publishers", "identity.vocabulary")
    tables = [*(name for (name,) in seeds), *worded]
    contents = " union all ".join(f"select r::varchar as line from {name} as r" for name in tables)
    lines = connection.execute(f"select md5(string_agg(line order by line)) from ({contents})")
    parts = [text or "" for (text,) in views + lines.fetchall()]
    return _digest(
        parts + ([stored.built_reader(connection).hash] if stored.is_built(connection) else [])
    )


def _gate(job: Job, step: str, ask: Callable[[Connection], tuple[Result, list[Row]]]) -> Result:
    def work(connection: Connection) -> Result:
        with one_racket(connection, job.run.racket_id):
            result, verdicts = ask(connection)
        if verdicts:
            behind = {
                "run_id": job.run.run_id,
                "step": step,
                "rules_hash": rules_hash(connection),
                "prompts_hash": _digest(prompt.hash for prompt in _PROMPTS),
                "models": _models_so_far(connection, job),
                "recorded_at": clock.now(),
            }
            append(connection, "research.verdicts", [row | behind for row in verdicts])
        return result

    return job.once(step, work)


def _models_so_far(connection: Connection, job: Job) -> str:
    used = connection.execute(
        "select distinct role || '=' || model from research.model_requests "
        "where job = ? order by all",
        [job_name(job.run.run_id)],
    )
    return ", ".join(name for (name,) in used.fetchall())


def _verdicts(subject: str, judged: Iterable[Row]) -> list[Row]:
    return [
        {"subject": subject, "subject_id": row.get(f"{subject}_id")}
        | {name: row.get(name) for name in ("verdict", "rule", "reason", "band")}
        for row in judged
    ]


def _only(found: Iterable[Row], *names: str) -> list[Row]:
    return [{name: row[name] for name in names} for row in found]


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
