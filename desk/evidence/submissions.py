"""Evidence with no model: the operator's URL, quote and claim pass the same fetcher and gates."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from desk.answers import record_answer
from desk.evidence.naming import named_racket
from research import evidence
from research._stated import propose_stated
from research.evidence import OWNED_URL, ProposedClaim, ProposedSource
from research.fetcher import Fetcher
from research.pages import Page, normalise
from warehouse import clock
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class Submission:
    racket: str
    claim_type: str
    attribute: str
    value: str
    url: str = ""
    """Without one, the claim is kept as a research question."""
    quote: str = ""
    place: str = ""
    """Where it was written, such as "Row 3", for a message about it."""


@dataclass(frozen=True)
class Receipt:
    answer_id: int
    claim_ids: list[int]
    racket_ids: list[str]
    """Both in the order of the submissions."""


def submit(
    workspace: Workspace,
    submissions: Sequence[Submission],
    fetcher: Fetcher,
    *,
    source: str = "desk",
    at: datetime | None = None,
) -> Receipt:
    """Records all of them as one answer, or none. No connection is held across a fetch."""
    with workspace.read() as connection:
        racket_ids = [_racket_id(connection, submission) for submission in submissions]
    urls = dict.fromkeys(normalise(submission.url) for submission in submissions)
    pages = {url: fetcher.read(url) for url in urls if url not in ("", OWNED_URL)}
    at = at or clock.now()
    with workspace.write() as connection:
        answer_id = record_answer(connection, _summary(submissions), source=source, at=at)
        runs = {
            racket_id: evidence._open_run(
                connection, racket_id, "submission", at=at, answer_id=answer_id
            )
            for racket_id in dict.fromkeys(racket_ids)
        }
        claim_ids = [
            _record(connection, runs[racket_id].run_id, submission, pages, at)
            for racket_id, submission in zip(racket_ids, submissions, strict=True)
        ]
        frozen = [evidence._freeze_listings(connection, run) for run in runs.values()]
        propose_stated(connection, list(chain(*frozen)), at=at)
    return Receipt(answer_id, claim_ids, racket_ids)


def _racket_id(connection: Connection, submission: Submission) -> str:
    try:
        if not submission.claim_type.strip():
            raise PadelScoutError("It has no claim type. Give one, such as performance.")
        if submission.quote.strip() and not submission.url.strip():
            raise PadelScoutError("It has a quote and no URL. Give the page that holds the quote.")
        racket = named_racket(connection, submission.racket)
        evidence.require_unambiguous(racket)
    except PadelScoutError as error:
        if not submission.place:
            raise
        raise PadelScoutError(f"{submission.place}: {error} Nothing was submitted.") from None
    return str(racket["racket_id"])


def _record(
    connection: Connection,
    run_id: int,
    submission: Submission,
    pages: dict[str, Page],
    at: datetime,
) -> int:
    source_id = None
    if url := normalise(submission.url):
        stored = evidence.stored_observation(connection, run_id, url)
        observation_id = (
            stored.observation_id
            if stored
            else evidence._store_page(connection, run_id, pages[url], at=at)
        )
        proposed = ProposedSource(url, [submission.quote])
        [source_id] = evidence.insert_sources(connection, run_id, observation_id, proposed, at=at)
    claim = ProposedClaim(submission.claim_type, submission.attribute, submission.value, source_id)
    return evidence.insert_claim(connection, run_id, claim, at=at)


def _summary(submissions: Sequence[Submission]) -> str:
    if len(submissions) > 1:
        return f"Submitted {len(submissions)} claims"
    [only] = submissions
    return normalise(f"Submitted a claim on {only.racket}: {only.attribute} {only.value}")[:200]
