"""One sitting at Releases: what to read next, and what the operator decides about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from desk.answers import record_rows
from storefront.release._lines import words_digest
from storefront.release.activation import Move
from storefront.release.states import ReleaseState, _reading_order
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError

_MOST_NAMED = 5


@dataclass(frozen=True)
class Unread:
    """Specifications are kept apart, so that hundreds of them do not bury the analyses."""

    analyses: list[ReleaseState]
    specifications: list[ReleaseState]

    @classmethod
    def among(cls, states: Iterable[ReleaseState]) -> "Unread":
        unread = cls([], [])
        for state in _reading_order(states):
            is_weighty = state.lapse or state.public_lapse or state.news[0]
            (unread.analyses if is_weighty else unread.specifications).append(state)
        return unread

    @property
    def first(self) -> ReleaseState | None:
        return next(iter(self.analyses or self.specifications), None)


@dataclass
class Sitting:
    """The order that Releases last showed. Judging every draft for each page takes seconds."""

    piles: list[list[str]] = field(default_factory=list)
    decided: set[str] = field(default_factory=set)

    def begin(self, states: Iterable[ReleaseState]) -> Unread:
        unread = Unread.among(states)
        piles = (unread.analyses, unread.specifications)
        self.piles, self.decided = [[state.racket_id for state in pile] for pile in piles], set()
        return unread

    def knows(self, state: ReleaseState) -> bool:
        is_listed = any(state.racket_id in pile for pile in self.piles)
        return bool(self.piles) and (is_listed or state.stage != "unread")

    def after(self, racket_id: str) -> list[str]:
        """What is left of its pile. After a racket that is in none, the analyses are."""
        pile = next((pile for pile in self.piles if racket_id in pile), None)
        rest = pile[pile.index(racket_id) + 1 :] if pile else self.piles[0]
        return [each for each in rest if each not in self.decided]


def require_as_shown(
    states: Mapping[str, ReleaseState], chosen: Sequence[str], seen: Sequence[str]
) -> None:
    """`seen` holds `ReleaseState.seen` for each racket on the page that sent the form."""
    shown = {each.rsplit(":", 2)[0]: each for each in seen}
    changed = [
        states[key].racket_name if key in states else key
        for key in chosen
        if key in shown and (key not in states or states[key].seen != shown[key])
    ]
    if changed:
        raise PadelScoutError(
            f"The research on {named(changed)} changed after that page was shown, perhaps in "
            "another tab. Read it as it is now, and choose again."
        )


def pass_over(connection: Connection, states: Iterable[ReleaseState]) -> tuple[int, str]:
    """Returns the answer's id and its summary."""
    unread = [state for state in states if state.can_activate and not state.is_passed_over]
    if not unread:
        raise PadelScoutError("There is no new research there to pass over.")
    passes = [
        {"racket_id": state.racket_id, "words_digest": words_digest(state.ready)}
        for state in unread
        if state.ready
    ]
    summary = f"Passed over the research on {named([state.racket_name for state in unread])}"
    return record_rows(connection, summary, "passed_over", "pass_id", passes, "desk")


def told(verb: str, moves: Sequence[Move]) -> str:
    return f"{verb} {named([move.racket_name for move in moves])}."


def named(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
