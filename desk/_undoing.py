"""Undo an answer or put it back, unless another answer stands in the way."""

from collections.abc import Iterable
from typing import Any

from desk.answers import set_undone
from desk.history import ANSWERS, IN_FORCE, PLACES_A_LISTING
from warehouse._rules import macro_sql
from warehouse.builds import last_build
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

# How each answer uses a listing: it `moves` or `places` it, `names` a racket by it, or `parts` it
# from another.
_USES = f"""(
    select answer_id, listing_id, case
        when {PLACES_A_LISTING} then if(scope is null, 'places', 'moves')
        when verdict = 'different' then 'parts'
        when scope = 'rest' then 'holds'
        else 'names'
    end as use
    from operator.decisions
    union all
    select answer_id, other_listing_id, case
        when verdict = 'different' then 'parts' when scope is null then 'follows' else 'names'
    end
    from operator.decisions
    union all
    select answer_id, listing_id, 'names' from operator.racket_facts
)"""
_LATER = f"""
    select distinct later.answer_id, summary, placed.use as placed_by, later.use
    from {_USES} as placed
    join {_USES} as later on placed.listing_id = later.listing_id
    join {ANSWERS} as answers on later.answer_id = answers.answer_id
    where placed.answer_id = $1 and placed.use in ('moves', 'places')
        and later.answer_id > $1 and not is_undone
    order by later.answer_id desc
"""
_LEFT_A_RACKET = "from operator.decisions where answer_id = $1 and scope = 'rest'"
_UNDONE_WHEN_GIVEN = macro_sql(
    "undone_answers", "(select recorded_at from operator.answers where answer_id = $1)"
)
# An earlier answer that says where one of its listings is, and has been undone or put back since.
_CHANGED_SINCE = f"""
    select distinct earlier.answer_id, earlier.summary, earlier.is_undone
    from {_USES} as used
    join {_USES} as placed on used.listing_id = placed.listing_id
    join {ANSWERS} as earlier on placed.answer_id = earlier.answer_id
    where used.answer_id = $1 and used.use in ('moves', 'names')
        and placed.answer_id < $1 and placed.use in ('moves', 'places')
        and earlier.is_undone != (earlier.answer_id in ({_UNDONE_WHEN_GIVEN}))
    order by earlier.answer_id
"""
# The same word, skip or merge given again, or the two merged rackets told apart.
_SAID_AGAIN = f"""
    select answer_id, summary from {ANSWERS}
    where answer_id > $1 and not is_undone and answer_id in (
        select later.answer_id from operator.words join operator.words as later using (phrase)
        where words.answer_id = $1 and words.brand is not distinct from later.brand
        union all
        select later.answer_id from operator.skips join operator.skips as later using (question_id)
        where skips.answer_id = $1
        union all
        select later.answer_id from operator.decisions as merges, operator.decisions as later
        where merges.answer_id = $1 and merges.scope = 'racket' and (
            (later.scope = 'racket' and later.listing_id = merges.listing_id)
            or list_has_all(
                [merges.listing_id, merges.other_listing_id],
                [later.listing_id, coalesce(later.other_listing_id, '')]
            ) and (later.scope = 'racket' or later.verdict = 'different')
        )
    )
    order by answer_id desc
"""
_DECIDED_DESPITE_WORD = f"""
    select distinct later.answer_id, summary
    from operator.words
    join identity.listing_parts on contains(
        lower(strip_accents(listing_parts.title)), lower(strip_accents(words.phrase))
    )
    join {_USES} as later using (listing_id)
    join operator.answers on later.answer_id = answers.answer_id
    where words.answer_id = $1 and later.answer_id > $1 and later.answer_id in {IN_FORCE}
    order by later.answer_id desc
"""
_MOST_NAMED = 3


def undo(connection: Connection, answer_id: int) -> str:
    """Returns what to tell the operator."""
    if _is_undone(connection, answer_id):
        raise PadelScoutError(f"Answer {answer_id} is undone already, perhaps in another tab.")
    later = rows(connection, _LATER, [answer_id])
    # A later "not that racket" blocks the undo too: it would apply to the racket that the listing
    # returns to.
    resting = {"names", "parts"} if rows(connection, _LEFT_A_RACKET, [answer_id]) else {"names"}
    in_the_way = [
        row
        for row in later
        if row["use"] in resting or (row["placed_by"], row["use"]) == ("moves", "moves")
    ]
    if in_the_way:
        raise PadelScoutError(
            f"Answer {answer_id} was not undone, as a later one rests on it. "
            f"First undo {_named(in_the_way)}."
        )
    outlasting = [row for row in later if row["use"] in ("moves", "places")]
    if last_build(connection).state == "passed":
        outlasting += rows(connection, _DECIDED_DESPITE_WORD, [answer_id])
    told = f"Undone: {set_undone(connection, answer_id)}."
    return f"{told} Some of its listings stay as {_named(outlasting)} says." if outlasting else told


def redo(connection: Connection, answer_id: int) -> str:
    if _is_undone(connection, answer_id) is False:
        raise PadelScoutError(f"Answer {answer_id} is in force already.")
    later = [row for row in rows(connection, _LATER, [answer_id]) if row["use"] != "holds"]
    if in_the_way := later + rows(connection, _SAID_AGAIN, [answer_id]):
        raise PadelScoutError(
            f"Answer {answer_id} was not put back, as a later one stands in the way. "
            f"First undo {_named(in_the_way)}."
        )
    if changed := rows(connection, _CHANGED_SINCE, [answer_id]):
        raise PadelScoutError(
            f"Answer {answer_id} was not put back, as it would now mean another racket. "
            f"First {'put back' if changed[0]['is_undone'] else 'undo'} {_named(changed[:1])}."
        )
    return f"Put back: {set_undone(connection, answer_id, False)}."


def _is_undone(connection: Connection, answer_id: int) -> bool | None:
    found = rows(connection, f"select is_undone from {ANSWERS} where answer_id = ?", [answer_id])
    return bool(found[0]["is_undone"]) if found else None


def _named(answers: Iterable[dict[str, Any]]) -> str:
    names = list({f"answer {row['answer_id']} ({row['summary']})": None for row in answers})
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return " and ".join(names[:_MOST_NAMED]) + more
