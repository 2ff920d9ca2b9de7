"""The queue as it stands now: the last build's questions, less those answered since."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

from desk.answers import PLACING_VERDICTS
from desk.history import IN_FORCE, pending_decisions
from warehouse.connections import Connection, rows

_QUESTIONS = """
    select
        question_id, topic, title, listing_ids, brand, racket_id, refusal, image_url, rank,
        live_offers, lowest_price, is_new_best_price, first_seen_at
    from identity.questions
    order by rank
"""
_CANDIDATES = """
    select question_id, racket_id, founder_listing_id, title, lowest_price, is_likely, pattern
    from identity.question_candidates
    semi join identity.questions using (question_id)
    order by position
"""
_SKIPPED = f"select question_id from operator.skips semi join {IN_FORCE} using (answer_id)"


@dataclass(frozen=True)
class Candidate:
    racket_id: str
    founder_listing_id: str
    racket_title: str
    lowest_price: float | None
    is_likely: bool
    # Equal where two questions differ from their candidates in the same way.
    pattern: str


@dataclass(frozen=True)
class Question:
    question_id: str
    topic: str
    title: str
    listing_ids: list[str]
    brand: str | None = None
    racket_id: str | None = None
    refusal: str | None = None
    image_url: str | None = None
    rank: int = 0
    live_offers: int = 0
    lowest_price: float | None = None
    is_new_best_price: bool = False
    first_seen_at: datetime = datetime.min
    is_skipped: bool = False
    candidates: list[Candidate] = field(default_factory=list)


def open_questions(connection: Connection) -> list[Question]:
    """In order of rank."""
    candidates = defaultdict(list)
    for question_id, *facts in connection.execute(_CANDIDATES).fetchall():
        candidates[question_id].append(Candidate(*facts))
    built = [
        Question(**row, candidates=candidates[row["question_id"]])
        for row in rows(connection, _QUESTIONS)
    ]
    return still_open(connection, built)


def still_open(connection: Connection, questions: list[Question]) -> list[Question]:
    """What the pending answers leave of these questions."""
    pending = pending_decisions(connection)
    placed = {row["listing_id"] for row in pending if row["verdict"] in PLACING_VERDICTS}
    apart = {
        frozenset((row["listing_id"], row["other_listing_id"]))
        for row in pending
        if row["verdict"] == "different"
    }
    skipped = {question_id for (question_id,) in connection.execute(_SKIPPED).fetchall()}
    left = (_left_of(question, placed, apart) for question in questions)
    return [
        replace(question, is_skipped=True) if question.question_id in skipped else question
        for question in left
        if question
    ]


def _left_of(question: Question, placed: set[str], apart: set[frozenset[str]]) -> Question | None:
    waiting = [each for each in question.listing_ids if each not in placed]
    candidates = [
        candidate
        for candidate in question.candidates
        if not all(frozenset((each, candidate.founder_listing_id)) in apart for each in waiting)
        # A page that is being merged or split is no longer the page that was suggested.
        and not (question.topic == "duplicate" and candidate.founder_listing_id in placed)
    ]
    if (waiting, candidates) == (question.listing_ids, question.candidates):
        return question
    # Once every likely racket is turned down, the next build says what is left to ask.
    is_exhausted = candidates != question.candidates and not any(c.is_likely for c in candidates)
    if is_exhausted or not waiting:
        return None
    return replace(question, listing_ids=waiting, candidates=candidates)


def similar_questions(question: Question, questions: list[Question]) -> list[Question]:
    """Those that differ from their best candidate just as this one does."""
    return [
        other
        for other in questions
        if other is not question and not other.is_skipped and _pattern(other) == _pattern(question)
    ]


def _pattern(question: Question) -> tuple[str | None, ...]:
    difference = question.candidates[0].pattern if question.candidates else question.brand
    return question.topic, question.refusal, difference
