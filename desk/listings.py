"""Listings and rackets, as the desk shows them."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from desk.visit import NotFoundError
from warehouse.connections import Connection, rows

Row = dict[str, Any]

# A shorter search word must be the whole of a code.
_SHORTEST_PART = 7

_RACKETS = """
    select rackets.*, best_prices.shop_count, best_prices.price as lowest_price
    from catalogue.rackets join catalogue.best_prices using (racket_id)
"""

_LISTINGS = """
    select
        parts.* exclude (kind),
        resolutions.kind,
        feeds.retailer_name,
        items.image_url,
        listings.price,
        coalesce(listings.status, 'stale') as status,
        resolutions.racket_id,
        resolutions.rung,
        resolutions.refusal
    from identity.listing_parts as parts
    join identity.resolutions using (listing_id)
    join raw.items on parts.item_id = items.item_id
    join staging.stg_feeds as feeds on parts.retailer = feeds.retailer
    left join catalogue.listings on parts.listing_id = listings.listing_id
"""

_LISTED_AS = "title, full_name, player_names, sku"
_CODES = "concat_ws(' ', array_to_string(barcodes, ' '), part_number, listing_id)"


def find_racket(connection: Connection, racket_id: str) -> Row | None:
    """An id that a merge retired gives the racket that took its place."""
    found = rows(
        connection,
        f"""{_RACKETS} where racket_id = $id or racket_id in (
            select racket_id from catalogue.racket_redirects where old_racket_id = $id
        )""",
        {"id": racket_id},
    )
    return found[0] if found else None


def require_racket(connection: Connection, racket_id: str) -> Row:
    if racket := find_racket(connection, racket_id):
        return racket
    raise NotFoundError("The catalogue has no racket with that id. Search for it by name.")


def search_rackets(
    connection: Connection, text: str, *, only_ambiguous: bool = False, limit: int
) -> list[Row]:
    """Every word must be in the racket's names or players, or in a listing's title or codes."""
    return rows(
        connection,
        f"""
        select *, count(*) over () as total
        from ({_RACKETS})
        join (
            select
                racket_id,
                string_agg(concat_ws(' ', {_LISTED_AS}), ' ') as listed_as,
                string_agg({_CODES}, ' ') as codes
            from identity.listing_parts join identity.resolutions using (listing_id)
            group by racket_id
        ) using (racket_id)
        where {_is_found("racket_title, aliases, players, listed_as, racket_id")}
            and (is_ambiguous or not $only_ambiguous)
        order by {_holds_all("racket_title")} desc, shop_count desc, racket_title, racket_id
        limit $limit
        """,
        {**_search_terms(text), "only_ambiguous": only_ambiguous, "limit": limit},
    )


def newest_rackets(connection: Connection, *, since: datetime, limit: int) -> list[Row]:
    order = "order by first_seen_at desc, shop_count desc, racket_title"
    return rows(connection, f"{_RACKETS} where first_seen_at > ? {order} limit ?", [since, limit])


def search_loose_listings(connection: Connection, text: str, *, limit: int) -> list[Row]:
    """Current listings that have no racket."""
    return rows(
        connection,
        f"""
        select *, count(*) over () as total from (select *, {_CODES} as codes from ({_LISTINGS}))
        where is_current and racket_id is null and {_is_found(f"brand, {_LISTED_AS}")}
        order by kind <> 'racket', title, listing_id
        limit $limit
        """,
        {**_search_terms(text), "limit": limit},
    )


def load_listings(connection: Connection, listing_ids: Sequence[str]) -> list[Row]:
    return _in_order(connection, "listing_id in (select unnest($1::varchar[]))", list(listing_ids))


def racket_listings(connection: Connection, racket_id: str) -> list[Row]:
    """Every listing that it ever had, as each holds a part of its price history."""
    return _in_order(connection, "racket_id = $1", racket_id)


def _in_order(connection: Connection, condition: str, value: object) -> list[Row]:
    """The oldest trusted listing comes first."""
    return rows(
        connection,
        f"""
        select * from ({_LISTINGS}) where {condition}
        order by may_create desc, first_seen_at, item_id
        """,
        [value],
    )


def _search_terms(text: str) -> dict[str, object]:
    """Codes are held as letters and digits. The whole text may be one, typed with spaces."""
    words = re.findall(r"\S+", text)[:12]
    *codes, whole = (re.sub(r"[^a-z0-9]", "", each.lower()) for each in [*words, text])
    return {"words": words, "codes": codes, "whole": whole}


def _holds_all(columns: str) -> str:
    return f"""len(list_filter($words::varchar[], lambda word: not {_has_word(columns)})) = 0"""


def _is_found(columns: str) -> str:
    """Each word is in the columns or in `codes`, or else the whole text is a code."""
    return f"""({_has_code("$whole")} or len(list_filter(
        $words::varchar[],
        lambda word, place: not ({_has_word(columns)} or {_has_code("($codes::varchar[])[place]")})
    )) = 0)"""


def _has_word(columns: str) -> str:
    return f"contains(lower(strip_accents(concat_ws(' ', {columns}))), lower(strip_accents(word)))"


def _has_code(code: str) -> str:
    """A barcode has 14 digits here, and so holds its shorter forms. But most hold a 04 or a 25."""
    wanted = f"if(len({code}) >= {_SHORTEST_PART}, {code}, ' ' || {code} || ' ')"
    return f"({code} <> '' and contains(' ' || lower(codes) || ' ', {wanted}))"
