"""Find the listings and rackets that a person means."""

from dataclasses import dataclass

from warehouse.connections import Connection, rows

_SUBJECTS = """
    with subjects as (
        select
            racket_id as id, null as retailer, null as sku, true as is_racket, true as is_current,
            racket_title as label, label as words
        from catalogue.rackets
        union all
        select
            listing_id, retailer, sku, false, is_current,
            retailer || ' ' || sku || ': ' || title, concat_ws(' ', brand, title)
        from catalogue.listing_states
    )
    select * from subjects where ($retailer is null or retailer = $retailer)
"""


@dataclass(frozen=True)
class Subject:
    id: str
    is_racket: bool
    label: str
    is_exact: bool


def by_id(connection: Connection, wanted: str, retailer: str | None) -> list[Subject]:
    found = rows(
        connection,
        f"""
        select id, is_racket, label, is_current as is_exact from ({_SUBJECTS})
        where $wanted in (id, sku) or id in (
            select racket_id from catalogue.racket_redirects where old_racket_id = $wanted
        )
        order by label, id
        """,
        {"wanted": wanted.strip(), "retailer": retailer},
    )
    return [Subject(**row) for row in found]


def by_words(connection: Connection, wanted: str, retailer: str | None) -> list[Subject]:
    """Rackets first. One whose name has no word to spare is the exact match."""
    found = rows(
        connection,
        f"""
        with searched as (
            select
                *,
                string_split(strip_accents(lower(words)), ' ') as has,
                list_filter(
                    string_split(strip_accents(lower($wanted)), ' '), lambda word: word != ''
                ) as needs
            from ({_SUBJECTS})
        )
        select id, is_racket, label, is_racket and list_has_all(needs, has[2:]) as is_exact
        from searched
        where list_bool_and(
            list_transform(needs, lambda word: contains(array_to_string(has, ' '), word))
        )
        order by is_racket desc, label, id
        """,
        {"wanted": wanted, "retailer": retailer},
    )
    subjects = [Subject(**row) for row in found]
    rackets = [each for each in subjects if each.is_racket]
    return rackets if len(rackets) == 1 else subjects
