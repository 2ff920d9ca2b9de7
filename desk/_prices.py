"""Prices in doubt, and the operator's word on whether a shop really charged a price."""

from collections.abc import Sequence

import duckdb

from desk.answers import record_rows
from desk.history import IN_FORCE
from desk.listings import Row
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.wording import counted

_MOST_OTHERS = 8
_MOST_PAST_PRICES = 50

# A form names a price as "LISTING PRICE", so an answer never lands on one that has changed since.
_ANSWERED = f"""(
    select listing_id || ' ' || price as key, arg_max(is_right, price_answer_id) as is_right
    from operator.price_answers semi join {IN_FORCE} using (answer_id)
    group by key
)"""

_OPEN = f"""(
    from (select *, listing_id || ' ' || price as key from catalogue.price_questions)
    anti join {_ANSWERED} using (key)
)"""


def count_price_questions(connection: Connection) -> int:
    try:
        [(count,)] = connection.execute(f"select count(*) from {_OPEN}").fetchall()
    except duckdb.CatalogException:
        # Nothing has been built yet.
        return 0
    return int(count)


def doubted_prices(connection: Connection) -> list[Row]:
    """Those that keep a lower price from buyers come first."""
    return rows(
        connection,
        f"""
        with others as (
            select racket_id, list(
                struct_pack(retailer, retailer_name, url, price, reason) order by price
            )[:{_MOST_OTHERS}] as others
            from catalogue.offer_prices
            where reason is null or reason not in ('ended', 'withdrawn')
            group by racket_id
        )
        select
            questions.*, racket_title, retailer_name, title, url, list_price, offers.image_url,
            list_filter(others, lambda it: it.retailer != questions.retailer) as others
        from {_OPEN} as questions
        join catalogue.offers using (listing_id)
        join catalogue.rackets on questions.racket_id = rackets.racket_id
        join others on questions.racket_id = others.racket_id
        order by would_be_best desc, since_day desc, racket_title, listing_id
        """,
    )


def past_prices(connection: Connection, racket_id: str) -> list[Row]:
    """Each price that a shop has asked for the racket, the lowest first."""
    return rows(
        connection,
        f"""
        from (
            select
                listing_id || ' ' || spans.price as key, spans.price, retailer_name, url,
                min(first_day) as first_day, max(last_day) as last_day,
                bool_or(spans.is_price_suspect) as is_price_suspect
            from catalogue.offer_spans as spans join catalogue.offers using (listing_id)
            where spans.racket_id = ?
            group by all
        ) left join {_ANSWERED} using (key)
        order by price, key limit {_MOST_PAST_PRICES}
        """,
        [racket_id],
    )


def answer_prices(
    connection: Connection, keys: Sequence[str], *, is_right: bool
) -> tuple[int | None, str]:
    """Returns the answer's id and its summary. The id is None if all this was said already."""
    prices = rows(
        connection,
        f"""
        select distinct key, listing_id, price, racket_title, retailer_name, is_right
        from (select *, listing_id || ' ' || price as key from catalogue.price_spans)
        join (select listing_id, racket_id, retailer_name from catalogue.offers) using (listing_id)
        join catalogue.rackets using (racket_id)
        left join {_ANSWERED} using (key)
        where key in (select unnest(?::varchar[]))
        order by key
        """,
        [list(keys)],
    )
    if not keys or len(prices) < len(set(keys)):
        raise PadelScoutError("No shop's offer has had that price. Open the page again.")
    if not (new := [each for each in prices if each["is_right"] != is_right]):
        return None, "You have said so already"
    answers = [
        {"listing_id": each["listing_id"], "price": each["price"], "is_right": is_right}
        for each in new
    ]
    summary = _summary(new, is_right)
    return record_rows(connection, summary, "price_answers", "price_answer_id", answers, "desk")


def _summary(prices: Sequence[Row], is_right: bool) -> str:
    shops = ", ".join(sorted({each["retailer_name"] for each in prices}))
    if len(prices) > 1:
        return f"{counted(len(prices), 'price')} at {shops} are {'right' if is_right else 'slips'}"
    what = f"{prices[0]['price']} for {prices[0]['racket_title']} at {shops}"
    return f"{what} is {'right' if is_right else 'a slip'}"
