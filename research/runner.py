"""Take one racket through the four roles, with a gate between every pair.

The bounds are the shape of this code: it has no loop that asks a model again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from research._trimming import plan_trim
from research.checkpoints import (
    Prose,
    Row,
    _claims_to_evaluate,
    _readers_gate,
    _recalled_prose,
    citable_claims,
    claim_gate,
    prose_gate,
    source_gate,
)
from research.drafts import (
    _record_refusals,
    _record_trim,
    record_draft,
    record_evaluations,
    record_repair,
)
from research.evidence import ProposedClaim, observe
from research.finding import _first_shown, _read_known_pages, find_pages, hidden_by_outage
from research.job import Job
from research.llm.failures import ModelError
from research.pages import Page
from research.roles.evaluator import _evaluate_with_quotes, evaluator_name
from research.roles.projector import repair_block, write_draft
from research.roles.proposer import propose_claims
from research.roles.researcher import find_sources
from research.verdicts import one_racket
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.wording import counted

_KINDS_OF_GAP = 2
_NO_CLAIMS = "No independent publisher's finding, advice, score or measurement was accepted."


@dataclass(frozen=True)
class Ending:
    outcome: Literal["accepted", "limited_evidence", "failed"]
    reason: str
    failure_class: str | None = None


def run_roles(job: Job) -> Ending:
    try:
        # What the reader finds on known pages costs nothing, so only what it leaves is paid for.
        known = _read_known_pages(job)
        gaps = _readers_gate(job) if known else []
        if gaps or not known:
            gaps = _gather(job, 1, gaps, _first_shown(job, known))
        if gaps:
            gaps = _gather(job, 2, gaps, [])
        claims = citable_claims(job)
        # Feeds alone can verify a specification, which must not hide that the web was not seen.
        has_only_sellers = len(gaps) == _KINDS_OF_GAP
        unseen = hidden_by_outage(job) if has_only_sellers or not claims else None
        if claims and not unseen:
            return _write(job, claims)
    except ModelError as error:
        return Ending("failed", str(error), error.failure_class)
    if unseen:
        return Ending("failed", f"No evidence was found, and {unseen}", "unreachable")
    return Ending("limited_evidence", " ".join([_NO_CLAIMS, *map(_in_words, gaps), *_waiting(job)]))


def _gather(job: Job, number: int, gaps: Sequence[str], known: list[Page]) -> list[str]:
    """One pass of research. Returns the gaps that it leaves."""
    pages = known + find_pages(job, number, gaps, taken=len(known))
    sources = _research(job, number, gaps, pages) if pages else []
    claims = _propose(job, number, sources) if sources else []
    # With no new claim, the first pass's gaps stand.
    return claim_gate(job, number, claims) if claims or number == 1 else list(gaps)


def _write(job: Job, claims: list[Row]) -> Ending:
    prose = _mend(job, 1, claims, _project(job, claims))
    if prose.verdict == "unevaluated" and prose.has_witnessed_fact:
        prose = _evaluate(job, 1, prose)
        # The evaluator may have refused claims too, so they are asked for again.
        if prose.verdict == "refused" and (claims := citable_claims(job, 2)):
            prose = _mend(job, 2, claims, prose)
            if prose.verdict == "unevaluated" and prose.has_witnessed_fact:
                prose = _evaluate(job, 2, prose)
            if prose.can_be_trimmed:
                prose = _trim(job, 3, citable_claims(job, 3), prose, may_restate=False)

    if not claims:
        return Ending("limited_evidence", f"The evaluator refused claims. {_NO_CLAIMS}")
    if prose.verdict != "refused" and not prose.has_witnessed_fact:
        return Ending("limited_evidence", "The draft states no independent publisher's word.")
    if prose.verdict == "passed":
        return Ending("accepted", "Every sentence passed the rules and the evaluator.")
    if prose.verdict == "refused":
        return Ending("limited_evidence", f"The draft is quarantined. {prose.reason}")
    # A sentence that the evaluator skipped has not passed, but that is no fault of the evidence.
    return Ending("failed", "The evaluator did not judge every sentence.", "invalid_reply")


def _research(job: Job, number: int, gaps: Sequence[str], pages: list[Page]) -> list[Row]:
    model, step = job.model("researcher"), f"researcher.{number}"
    proposed = find_sources(model, step, job.run.racket_title, gaps, pages)
    for source in proposed:
        if all(source.url != page.url for page in pages):
            observe(job.workspace, job.run.run_id, job.fetcher, source.url)
    return source_gate(job, number, proposed) if proposed else []


def _propose(job: Job, number: int, sources: list[Row]) -> list[ProposedClaim]:
    model, step = job.model("proposer"), f"proposer.{number}"
    return propose_claims(model, step, job.run.racket_title, _vocabulary(job), sources)


def _project(job: Job, claims: list[Row]) -> Prose:
    step = "projector"
    blocks = write_draft(job.model("projector"), step, job.run.racket_title, claims)
    record = partial(record_draft, run_id=job.run.run_id, blocks=blocks, at=clock.now())
    return prose_gate(job, step, record)


def _mend(job: Job, number: int, claims: list[Row], prose: Prose) -> Prose:
    """One repair at most. What is still refused is dropped, if the rest can stand without it."""
    if prose.block_to_repair is not None:
        prose = _repair(job, number, claims, prose)
    return _trim(job, number, claims, prose, may_restate=True) if prose.can_be_trimmed else prose


def _repair(job: Job, number: int, claims: list[Row], prose: Prose) -> Prose:
    step, block_id = f"repair.{number}", prose.block_to_repair
    block = [sentence for sentence in prose.sentences if sentence["block_id"] == block_id]
    mended = repair_block(job.model("projector"), step, job.run.racket_title, claims, block)
    record = partial(record_repair, block_id=block[0]["block_id"], sentences=mended, at=clock.now())
    return prose_gate(job, step, record)


def _trim(job: Job, number: int, claims: list[Row], prose: Prose, *, may_restate: bool) -> Prose:
    trim = plan_trim(prose.sentences, claims, may_restate=may_restate)
    if trim is None:
        return prose
    record = partial(
        _record_trim, dropped_ids=trim.dropped_ids, restated=trim.restated, at=clock.now()
    )
    return prose_gate(job, f"trim.{number}", record)


def _evaluate(job: Job, number: int, prose: Prose) -> Prose:
    step, model = f"evaluator.{number}", job.model("evaluator")
    # An earlier release asked in other words, and its answer is not paid for again.
    if recalled := _recalled_prose(job, step):
        return recalled
    waiting = [sentence for sentence in prose.sentences if sentence["verdict"] == "unevaluated"]
    said, refusals = _evaluate_with_quotes(
        model,
        step,
        job.run.racket_title,
        [(sentence["sentence_id"], sentence["premise"], sentence["text"]) for sentence in waiting],
        # Only the first call judges claims. Asking again would only add random refusals.
        _claims_to_evaluate(job) if number == 1 else [],
    )

    def record(connection: Connection) -> None:
        name, at = evaluator_name(model.settings), clock.now()
        record_evaluations(connection, name, said, at=at)
        _record_refusals(connection, job.run.run_id, name, refusals, at=at)

    return prose_gate(job, step, record)


def _vocabulary(job: Job) -> list[Row]:
    """Of the claims that the web can support. The catalogue already knows prices and stock."""
    with job.workspace.read() as connection:
        return rows(
            connection,
            """
            select
                claim_type,
                attribute,
                coalesce(string_agg(value, ' | ' order by value), any_value(value_format)) as value
            from gates.claim_vocabulary
            where is_from_the_web
            group by all
            order by all
            """,
        )


def _waiting(job: Job) -> list[str]:
    """Evidence that was found, and that only the operator can let through."""
    with job.workspace.read() as connection, one_racket(connection, job.run.racket_id):
        [(count,)] = connection.execute(
            "select count(distinct url) from gates.claims where rule = 'whose_page'"
        ).fetchall()
    if not count:
        return []
    return [
        f"{counted(count, 'page')} may be about this racket or another.",
        "Say which under Evidence at the desk, and the racket rejoins the queue.",
    ]


def _in_words(gap: str) -> str:
    return f"{gap.replace('_absent', ' is absent').replace('_', ' ').capitalize()}."
