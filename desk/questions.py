"""The queue as it stands now: the last build's questions, less those answered since."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from desk._categories import answered_categories
from desk.history import SKIPS, pending_decisions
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
_SKIPPED = f"select question_id from {SKIPS}"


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
    pending = _Pending(pending_decisions(connection))
    skipped = {question_id for (question_id,) in connection.execute(_SKIPPED).fetchall()}
    answered = answered_categories(connection)
    left = (pending.left_of(each) for each in questions if each.question_id not in answered)
    return [
        replace(question, is_skipped=True) if question.question_id in skipped else question
        for question in left
        if question
    ]


class _Pending:
    """What the answers since the last build have settled."""

    def __init__(self, decisions: list[dict[str, Any]]) -> None:
        self._placed: set[str] = set()
        self._merged: set[str] = set()
        self._apart: set[tuple[str, str | None]] = set()
        for row in decisions:
            if row["scope"] == "racket":
                self._merged.add(row["racket_id"])
            elif row["places_a_listing"]:
                self._placed.add(row["listing_id"])
            elif row["verdict"] == "different":
                self._apart.add((row["listing_id"], row["other_racket_id"]))
                self._apart.add((row["other_listing_id"], row["racket_id"]))

    def left_of(self, question: Question) -> Question | None:
        waiting = [each for each in question.listing_ids if each not in self._placed]
        candidates = [each for each in question.candidates if self._is_open(question, each)]
        if question.racket_id in self._merged:
            return None
        if (waiting, candidates) == (question.listing_ids, question.candidates):
            return question
        # Once every likely racket is turned down, the next build says what is left to ask.
        is_exhausted = candidates != question.candidates and not any(
            each.is_likely for each in candidates
        )
        if is_exhausted or not waiting:
            return None
        return replace(question, listing_ids=waiting, candidates=candidates)

    def _is_open(self, question: Question, candidate: Candidate) -> bool:
        turned_down = [
            (each, candidate.racket_id) in self._apart
            for each in question.listing_ids
            if each not in self._placed
        ]
        if question.topic != "duplicate":
            return not all(turned_down)
        # A page that is being merged or split is no longer the page that was suggested.
        return not (
            any(turned_down)
            or candidate.racket_id in self._merged
            or candidate.founder_listing_id in self._placed
        )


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
