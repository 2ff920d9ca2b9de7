"""Answers about rackets, put as decisions. The rackets are those of the last build."""

from collections.abc import Sequence
from dataclasses import replace

from desk import edits
from desk.answers import Decision
from desk.history import unsettled_listing_ids
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

_MEMBERS = """
    select listing_id, is_own, model_key, model_year
    from identity.resolutions
    join identity.listing_parts using (listing_id)
    join identity.stay_rackets as stays using (listing_id, racket_id)
    where racket_id = ? and stays.is_current
    order by is_own desc, standing
"""
# Each tie that loses a listing, with the first listing that leaves it.
_TIED = """
    select leaver.listing_id as leaver_id, leaver.verdict as leavers_verdict, stays.*
    from (
        from identity.stay_rackets
        where stay_id in (select unnest(?::varchar[])) and racket_id is not null
        qualify row_number() over (partition by tie_id order by standing) = 1
    ) as leaver
    join identity.stay_rackets as stays using (tie_id)
    where stays.listing_id != leaver.listing_id
    order by leaver.standing, stays.standing, stays.stay_id
"""
_WAITING = "An earlier answer changes this racket, and is not applied yet. Apply it first."


def speaker(connection: Connection, racket_id: str) -> str:
    """The listing by which an answer names a racket: one of its own that is not about to move."""
    members = rows(connection, _MEMBERS, [racket_id])
    unsettled = unsettled_listing_ids(connection)
    for member in members:
        if member["is_own"] == members[0]["is_own"] and member["listing_id"] not in unsettled:
            return str(member["listing_id"])
    raise PadelScoutError(_WAITING)


def staying(connection: Connection, racket_id: str, leaving: Sequence[str]) -> list[str]:
    gone = unsettled_listing_ids(connection) | set(leaving)
    members = rows(connection, _MEMBERS, [racket_id])
    return [row["listing_id"] for row in members if row["listing_id"] not in gone]


def join(
    connection: Connection, listing_ids: Sequence[str], racket_id: str | None, other_id: str
) -> list[Decision]:
    """Listings of `racket_id`, or of none, join another racket. If that is all of them, a merge."""
    host = speaker(connection, other_id)
    rest = staying(connection, racket_id, listing_ids) if racket_id else []
    if racket_id and not rest:
        return [Decision("same", speaker(connection, racket_id), host, scope="racket")]
    return [
        *_hold_the_rest(connection, listing_ids),
        *_part(connection, listing_ids, racket_id, rest),
        *_alone(edits.attach(listing_ids, host)),
    ]


def found(
    connection: Connection, listing_ids: Sequence[str], racket_id: str | None
) -> list[Decision]:
    rest = staying(connection, racket_id, listing_ids) if racket_id else []
    if racket_id and not rest:
        raise PadelScoutError("That is the whole racket, so it has a page of its own already.")
    return [
        *_hold_the_rest(connection, listing_ids),
        *_alone(edits.found(listing_ids)),
        *_part(connection, listing_ids, racket_id, rest),
    ]


def dismiss(connection: Connection, listing_ids: Sequence[str]) -> list[Decision]:
    return [*_hold_the_rest(connection, listing_ids), *_alone(edits.dismiss(listing_ids))]


def turn_down(
    connection: Connection, listing_ids: Sequence[str], racket_ids: Sequence[str]
) -> list[Decision]:
    return [
        decision
        for racket_id in racket_ids
        for decision in edits.keep_apart(listing_ids, speaker(connection, racket_id))
    ]


def _alone(decisions: Sequence[Decision]) -> list[Decision]:
    return [replace(decision, scope="listing") for decision in decisions]


def _hold_the_rest(connection: Connection, leaving: Sequence[str]) -> list[Decision]:
    """The ladder may have tied others to a racket through a listing that now leaves it."""
    holds = []
    for stay in rows(connection, _TIED, [list(leaving)]):
        if stay["verdict"] is None:
            holds.append(Decision("same", stay["listing_id"], stay["leaver_id"], scope="rest"))
        elif stay["is_current"] and stay["leavers_verdict"] is None:
            holds.append(Decision("same", stay["leaver_id"], stay["listing_id"], scope="rest"))
    return holds


def _part(
    connection: Connection, leaving: Sequence[str], racket_id: str | None, rest: Sequence[str]
) -> list[Decision]:
    """Each is told from a namesake if one stays, and so no longer speaks for that name."""
    if not racket_id:
        return []
    members = rows(connection, _MEMBERS, [racket_id])
    names = {row["listing_id"]: (row["model_key"], row["model_year"]) for row in members}
    namesakes = {names[each]: each for each in reversed(rest)}
    return [Decision("different", each, namesakes.get(names[each], rest[0])) for each in leaving]
