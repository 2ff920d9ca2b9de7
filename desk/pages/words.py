"""Teach the catalogue a word, after seeing every listing that it would move."""

from starlette.datastructures import ImmutableMultiDict
from starlette.responses import Response

from desk.answers import ROLES, Word, record_answer
from desk.history import IN_FORCE, pending_answer_ids
from desk.visit import PATIENCE_SECONDS, Visit, get, post
from desk.word_preview import preview_word
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

_UNKNOWN_WORDS = """
    select
        phrase,
        if(count(distinct brand) = 1, min(brand), null) as brand,
        count(distinct rank) as question_count,
        arg_min(title, rank) as title
    from (
        select distinct rank, questions.title, parts.brand, unnest(unknown_words) as phrase
        from (select *, unnest(listing_ids) as listing_id from identity.questions) as questions
        join identity.listing_parts as parts using (listing_id)
        where topic = 'listing'
    )
    group by phrase
    order by question_count desc, min(rank), phrase
    limit 15
"""


def show(visit: Visit) -> Response:
    with visit.read() as connection:
        return visit.render(
            "words.html",
            form=visit.query,
            roles=ROLES,
            brands=_brands(connection),
            unknown=rows(connection, _UNKNOWN_WORDS),
            taught=rows(
                connection,
                f"from operator.words semi join {IN_FORCE} using (answer_id) order by word_id desc",
            ),
            pending=pending_answer_ids(connection),
        )


def preview(visit: Visit) -> Response:
    with visit.read() as connection:
        brands = _brands(connection)
    word = _word(visit.query, brands)
    return visit.render(
        "word_preview.html",
        form=visit.query,
        roles=ROLES,
        brands=brands,
        word=word,
        preview=preview_word(visit.workspace, word, patience=PATIENCE_SECONDS),
    )


def save(visit: Visit) -> Response:
    with visit.write() as connection:
        word = _word(visit.form, _brands(connection))
        answer_id = record_answer(connection, str(word), words=[word])
    return visit.redirect("/words", f"{word}.", undo=answer_id)


def _brands(connection: Connection) -> list[str]:
    found = connection.execute(
        "select distinct brand from identity.listing_parts where brand is not null order by brand"
    )
    return [brand for (brand,) in found.fetchall()]


def _word(form: ImmutableMultiDict[str, str], brands: list[str]) -> Word:
    phrase, role, brand, means = (
        " ".join(form.get(name, "").split()) for name in ("phrase", "role", "brand", "means")
    )
    if role == "brand":
        return Word(phrase, role, means=means or phrase)
    if brand and brand not in brands:
        raise PadelScoutError(f"No listing has the brand {brand!r}. Choose one from the list.")
    return Word(phrase, role, brand or None, means or None)


ROUTES = [get("/words", show), get("/words/preview", preview), post("/words", save)]
