"""Refuse an answer that repeats or crosses one which its page did not show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from desk.answers import Decision
from desk.history import ANSWERS, pending_answer_ids, unsettled_listing_ids
from warehouse.connections import Connection, next_id, rows
from warehouse.errors import PadelScoutError

_Claim = tuple[str, ...]

_IN_FORCE = f"""
    select answer_id, summary, verdict, listing_id, other_listing_id, racket_name, scope
    from operator.decisions join {ANSWERS} using (answer_id)
    where not is_undone
    order by decision_id
"""


def latest_answer_id(connection: Connection) -> int:
    """A form carries it as `seen`."""
    return next_id(connection, "operator.answers", "answer_id") - 1


def require_news(connection: Connection, decisions: Sequence[Decision], seen: str | None) -> None:
    pending = pending_answer_ids(connection)
    last_seen = int(seen) if seen and seen.isdecimal() else latest_answer_id(connection)
    unsettled = unsettled_listing_ids(connection)
    rackets = _Rackets(connection, unsettled)
    wanted = {claim: each for each in decisions for claim in rackets.claims(each)}
    standing: dict[_Claim, tuple[int, str, Decision]] = {}
    for row in rows(connection, _IN_FORCE):
        answer_id, summary = row.pop("answer_id"), row.pop("summary")
        decision = Decision(**row)
        is_unseen = answer_id in pending or answer_id > last_seen
        for claim in rackets.claims(decision):
            standing[claim] = answer_id, summary, decision
            if is_unseen and claim in wanted and _crosses(wanted[claim], decision):
                raise _answered(answer_id, summary)
        if is_unseen and _renames_merged(decisions, decision, rackets):
            raise _answered(answer_id, summary)
    repeated = [
        standing[claim]
        for claim, decision in wanted.items()
        if claim in standing and _says(decision) == _says(standing[claim][2])
    ]
    if repeated and len(repeated) == len(wanted) and not any(map(_is_joining, decisions)):
        raise _answered(*repeated[0][:2])
    if unsettled & {each.listing_id for each in decisions if each.scope == "listing"}:
        raise PadelScoutError(
            "An undo changes that listing, and is not applied yet. Apply it first."
        )


class _Rackets:
    def __init__(self, connection: Connection, unsettled: set[str]) -> None:
        self.of: dict[str, str] = dict(
            connection.execute(
                "select listing_id, coalesce(racket_id, listing_id) from identity.resolutions"
            ).fetchall()
        )
        self._members = defaultdict(list)
        for listing_id in self.of.keys() - unsettled:
            self._members[self.of[listing_id]].append(listing_id)

    def claims(self, decision: Decision) -> Iterator[_Claim]:
        """What the decision settles."""
        ours = self.of.get(decision.listing_id, "")
        theirs = self.of.get(decision.other_listing_id or "", "")
        if decision.verdict == "rename":
            yield "name", ours
        elif decision.scope == "racket":
            if ours != theirs:
                yield "merge", ours
                yield from (("pair", each, theirs) for each in self._members[ours])
                yield from (("pair", each, ours) for each in self._members[theirs])
        elif decision.scope != "rest":
            if decision.verdict != "different":
                yield "place", decision.listing_id
            if theirs:
                yield "pair", decision.listing_id, theirs


def _crosses(new: Decision, earlier: Decision) -> bool:
    if new.verdict == "rename":
        return new.racket_name == earlier.racket_name
    return not new.verdict == earlier.verdict == "different"


def _renames_merged(decisions: Sequence[Decision], earlier: Decision, rackets: _Rackets) -> bool:
    """The name of a racket that is about to be merged away would be lost."""
    merged = ("merge", rackets.of.get(decisions[0].listing_id, ""))
    return decisions[0].verdict == "rename" and merged in rackets.claims(earlier)


def _says(decision: Decision) -> tuple[str, str | None]:
    return decision.verdict, decision.racket_name


def _is_joining(decision: Decision) -> bool:
    """The page shows where these left a listing, so a repeat of one is caught there."""
    return decision.verdict in ("same", "new")


def _answered(answer_id: int, summary: str) -> PadelScoutError:
    return PadelScoutError(
        f"That was answered already, perhaps in another tab: {summary} (answer {answer_id}). "
        "To change it, undo that answer in History."
    )
