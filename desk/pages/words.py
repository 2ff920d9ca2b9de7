"""Teach the catalogue a word, after seeing every listing and page that it would move."""

from starlette.datastructures import ImmutableMultiDict
from starlette.responses import Response

from desk._taught_words import STANDING, standing_word, teach
from desk.answers import ROLES, Word
from desk.history import IN_FORCE, pending_answer_ids
from desk.visit import PATIENCE_SECONDS, Visit, get, post
from desk.word_preview import preview_word
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

# A word that was saved since the last build is no longer proposed.
_PROPOSALS = f"""
    select *, count(*) over () as total
    from catalogue.word_proposals as proposals
    anti join {STANDING} as taught
        on taught.title_phrase = proposals.phrase
        and (taught.brand is null or taught.brand = proposals.brand)
    order by listing_count desc, shop_count desc, phrase
    limit 25
"""


def show(visit: Visit) -> Response:
    with visit.read() as connection:
        return visit.render(
            "words.html",
            form=visit.query,
            roles=ROLES,
            brands=_brands(connection),
            proposals=rows(connection, _PROPOSALS),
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
        taught = standing_word(connection, word)
    return visit.render(
        "word_preview.html",
        form=visit.query,
        roles=ROLES,
        brands=brands,
        word=word,
        taught=taught,
        preview=preview_word(visit.workspace, word, patience=PATIENCE_SECONDS),
    )


def save(visit: Visit) -> Response:
    with visit.write() as connection:
        word = _word(visit.form, _brands(connection))
        answer_id, summary = teach(connection, word, replaces=visit.form.get("replaces", ""))
    return visit.redirect("/words", f"{summary}.", undo=answer_id)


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
