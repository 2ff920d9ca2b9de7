"""Categories that may not hold rackets, and the operator's word on them."""

from desk.answers import record_answer, record_rows
from desk.history import IN_FORCE, SKIPS
from desk.listings import Row
from warehouse.connections import Connection, rows

_MOST_SAMPLES = 12
_ANSWERED = f"(from operator.category_answers semi join {IN_FORCE} using (answer_id))"


def answered_categories(connection: Connection) -> set[str]:
    """The ids of the category questions that have an answer, built or not."""
    found = connection.execute(f"select question_id from {_ANSWERED}").fetchall()
    return {question_id for (question_id,) in found}


def open_categories(connection: Connection) -> list[Row]:
    """Those neither answered nor skipped, in order of rank."""
    return rows(
        connection,
        f"""
        select * exclude (listing_ids) from identity.category_questions
        anti join {_ANSWERED} using (question_id)
        anti join {SKIPS} using (question_id)
        order by worth desc, question_id
        """,
    )


def find_category(connection: Connection, question_id: str) -> Row | None:
    query = "select * exclude (listing_ids) from identity.category_questions where question_id = ?"
    return next(iter(rows(connection, query, [question_id])), None)


def earlier_answer(connection: Connection, question_id: str) -> str | None:
    """The summary of the answer in force, if there is one."""
    found = connection.execute(
        f"""
        select summary from {_ANSWERED} join operator.answers using (answer_id)
        where question_id = ? order by answer_id desc
        """,
        [question_id],
    ).fetchone()
    return found[0] if found else None


def sample_listings(connection: Connection, question_id: str) -> list[Row]:
    """Spread evenly over the prices, as a racket among shoes shows at one end."""
    return rows(
        connection,
        f"""
        with members as (
            select
                listing_id, title, url, image_url, price, is_published,
                ntile({_MOST_SAMPLES}) over (order by price desc, listing_id) as band
            from identity.doubted_listings join catalogue.listing_states using (listing_id)
            where listing_id in (
                select unnest(listing_ids) from identity.category_questions where question_id = ?
            )
        )
        from members
        qualify row_number() over (
            partition by band order by is_published desc, price desc, listing_id
        ) = 1
        order by band
        """,
        [question_id],
    )


def doubt_reasons(connection: Connection, question_id: str) -> list[str]:
    """The commonest first."""
    found = connection.execute(
        """
        select explanation from identity.doubted_listings join seeds.kind_reasons on doubt = reason
        where question_id = ? group by explanation order by count(*) desc, explanation
        """,
        [question_id],
    ).fetchall()
    return [explanation for (explanation,) in found]


def answer_category(connection: Connection, category: Row, *, is_racket: bool) -> tuple[int, str]:
    """Returns the answer's id and its summary."""
    said = {key: category[key] for key in ("question_id", "retailer", "category", "leading_word")}
    summary = f"{_named(category)}: {'rackets' if is_racket else 'not rackets'}"
    answers = [said | {"is_racket": is_racket}]
    return record_rows(
        connection, summary, "category_answers", "category_answer_id", answers, "desk"
    )


def skip_category(connection: Connection, category: Row) -> tuple[int | None, str]:
    """The id is None if it was skipped already."""
    query = f"from {SKIPS} where question_id = ?"
    if connection.execute(query, [category["question_id"]]).fetchall():
        return None, "You have skipped it already"
    summary = f"Skipped {_named(category)}"
    return record_answer(connection, summary, skips=[category["question_id"]]), summary


def _named(category: Row) -> str:
    return f"{category['label']} at {category['retailer_name']}"
