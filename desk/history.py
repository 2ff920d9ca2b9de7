"""Read the operator's answers from the record, which works whether or not a build has passed."""

from typing import Any

import duckdb

from warehouse._rules import macro_sql, model_sql
from warehouse.connections import Connection, rows

# Each constant is a subquery, to stand after `from` or `join`.
ANSWERS = model_sql("stg_answers")
IN_FORCE = f"(select answer_id from {ANSWERS} where not is_undone)"
SKIPS = f"({macro_sql('in_force', 'skips')})"

# A condition on a row of operator.decisions.
PLACES_A_LISTING = macro_sql("places_a_listing", "verdict", "scope")

# Other answers, such as a skip or a publisher, take effect at once.
_NEEDS_BUILD = """answer_id in (
    select answer_id from operator.decisions
    union all select answer_id from operator.words
    union all select answer_id from operator.reader_words
    union all select answer_id from operator.racket_facts
    union all select answer_id from operator.price_answers
    union all select answer_id from operator.category_answers
)"""


def pending_answer_ids(connection: Connection) -> set[int]:
    """Answers given or undone since the last build. One given and then undone needs no build."""
    try:
        applied = connection.execute("select answer_id from identity.applied_answers").fetchall()
    except duckdb.CatalogException:
        applied = []
    answers = connection.execute(
        f"select answer_id, is_undone from {ANSWERS} where {_NEEDS_BUILD}"
    ).fetchall()
    applied_ids = {answer_id for (answer_id,) in applied}
    return {each for each, is_undone in answers if is_undone == (each in applied_ids)}


def pending_decisions(connection: Connection) -> list[dict[str, Any]]:
    return rows(
        connection,
        f"""
        select decisions.*, ours.racket_id, theirs.racket_id as other_racket_id
        from (select *, {PLACES_A_LISTING} as places_a_listing from operator.decisions) as decisions
        semi join {IN_FORCE} using (answer_id)
        anti join identity.applied_answers using (answer_id)
        left join identity.resolutions as ours using (listing_id)
        left join identity.resolutions as theirs on other_listing_id = theirs.listing_id
        order by decision_id
        """,
    )


def unsettled_listing_ids(connection: Connection) -> set[str]:
    """Those that the next build moves, by an answer or by its undo."""
    found = connection.execute(
        f"select listing_id from operator.decisions where {PLACES_A_LISTING} "
        "and answer_id in (select unnest(?::integer[]))",
        [list(pending_answer_ids(connection))],
    )
    return {listing_id for (listing_id,) in found.fetchall()}


def read_answers(
    connection: Connection,
    *,
    about: list[str] | None = None,
    before: int | None = None,
    limit: int = 100,
) -> list[dict[str, Any]]:
    """Newest first. `about` keeps those that name one of these listings."""
    return rows(
        connection,
        f"""
        select *, {_NEEDS_BUILD} as needs_build
        from {ANSWERS}
        where ($before is null or answer_id < $before) and (
            $about is null or answer_id in (
                select answer_id from operator.decisions
                where list_has_any($about::varchar[], [listing_id, other_listing_id])
            )
        )
        order by answer_id desc
        limit $limit
        """,
        {"about": about, "before": before, "limit": limit},
    )


def read_decisions(connection: Connection, answer_id: int | None = None) -> list[dict[str, Any]]:
    """One answer's decisions and words, or else all that are in force, oldest first."""
    return rows(
        connection,
        f"""
        select * exclude (answer_id, decision_id, word_id) from (
            select
                decisions.*,
                ours.retailer, ours.sku, ours.title,
                theirs.retailer as other_retailer, theirs.sku as other_sku,
                theirs.title as other_title
            from operator.decisions
            left join identity.listing_parts as ours on decisions.listing_id = ours.listing_id
            left join identity.listing_parts as theirs on other_listing_id = theirs.listing_id
            union all by name
            select *, 'word' as verdict from operator.words
        )
        where answer_id = $id or ($id is null and answer_id in {IN_FORCE})
        order by answer_id, decision_id, word_id
        """,
        {"id": answer_id},
    )
