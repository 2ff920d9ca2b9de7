"""A listing: the parts read from its title, and what each rung made of them."""

from typing import Any

from padelscout.explain.shared import answer_lines, labelled, racket_title, reasons, section
from warehouse.connections import Connection, rows

Row = dict[str, Any]

_PARTS = {
    "kind": "kind",
    "brand": "brand",
    "name": "name",
    "model_year": "year",
    "generations": "generation",
    "variants": "variant",
    "colours": "colour",
    "players": "player",
    "title_codes": "code",
    "unknown_words": "not known",
}
_OTHER = """
    concat(others.retailer, ': ', others.title, ' (' || others.racket_id || ')') as other
"""


def explain_listing(connection: Connection, listing_id: str) -> list[str]:
    [listing] = rows(
        connection,
        """
        select parts.*, states.racket_id, states.rung, states.refusal, states.status, states.price
        from identity.ladder_listings as parts
        inner join catalogue.listing_states as states using (listing_id)
        where listing_id = ?
        """,
        [listing_id],
    )
    reason = reasons(connection)
    if listing["racket_id"]:
        result = (
            f"{racket_title(connection, listing['racket_id'])}, by the rung `{listing['rung']}`."
        )
    else:
        result = f"No racket. {reason[listing['refusal']]} ({listing['refusal']})"
    rungs = labelled("operator", answer_lines(connection, [listing_id]) or ["No answer names it."])
    if listing["kind"] == "racket":
        rungs += [
            *labelled("barcode", _barcode_lines(connection, listing, reason)),
            *labelled("part_number", _part_number_lines(connection, listing, reason)),
            *labelled("name", _name_lines(connection, listing, reason)),
            *labelled("created", [_creation_line(listing)]),
        ]
    return [
        f"Listing {listing_id}: {listing['title']}",
        f"  {listing['retailer']}, SKU {listing['sku']}, {listing['status']} at "
        f"{listing['price']}, first seen {listing['first_seen_at']:%Y-%m-%d}",
        *section("Result", [result]),
        *section("Read from its title", _part_lines(listing)),
        *section("Whether it is a racket", _sign_lines(connection, listing_id)),
        *section("Rungs", rungs),
        *section("Suggestions, which decide nothing", _suggestion_lines(connection, listing_id)),
    ]


def _part_lines(listing: Row) -> list[str]:
    return [
        labelled(label, [", ".join(part) if isinstance(part, list) else str(part)])[0]
        for column, label in _PARTS.items()
        if (part := listing[column])
    ]


def _sign_lines(connection: Connection, listing_id: str) -> list[str]:
    [found] = rows(
        connection,
        """
        select kinds.*, signs.explanation as sign_text, doubts.explanation as doubt_text
        from identity.listing_kinds as kinds
        left join seeds.kind_reasons as signs on kinds.racket_sign = signs.reason
        left join seeds.kind_reasons as doubts on kinds.doubt = doubts.reason
        where listing_id = ?
        """,
        [listing_id],
    )
    lines = labelled("category", [found["category"] or "It states none."])
    if found["racket_sign"]:
        lines += labelled("sign", [f"{found['sign_text']} ({found['racket_sign']})"])
    elif found["is_answered_racket"] is False:
        lines += labelled("sign", ["None. The operator said that its category is not rackets."])
    elif found["doubt"]:
        lines += labelled("sign", ["None, so it creates no racket and joins none by name."])
    else:
        lines += labelled("sign", [f"None. Its title or category reads as {found['kind']}."])
    if found["doubt"]:
        lines += labelled("doubt", [f"{found['doubt_text']} ({found['doubt']})"])
    return lines


def _barcode_lines(connection: Connection, listing: Row, reason: dict[str, str]) -> list[str]:
    stated = rows(
        connection,
        "select distinct stated, barcode from identity.item_barcodes "
        "inner join identity.listing_items using (item_id) where listing_id = ? order by stated",
        [listing["listing_id"]],
    )
    lines = []
    for each in stated:
        if each["barcode"] is None:
            lines.append(f"{each['stated']} is no barcode: its length or check digit is wrong.")
        elif each["barcode"] not in listing["barcodes"]:
            lines.append(f"{each['stated']} is a placeholder or an in-store code.")
        else:
            lines += _link_lines(connection, listing, "barcode", each["barcode"], reason)
    if in_address := listing["address_barcode"]:
        lines.append(f"The address of its page or photo holds {in_address}.")
        lines += _link_lines(connection, listing, "barcode", in_address, reason)
    return lines or ["It states none."]


def _part_number_lines(connection: Connection, listing: Row, reason: dict[str, str]) -> list[str]:
    if not listing["part_number"]:
        return ["It states none that is usable."]
    return _link_lines(connection, listing, "part_number", listing["part_number"], reason)


def _link_lines(
    connection: Connection, listing: Row, rung: str, code: str, reason: dict[str, str]
) -> list[str]:
    links = rows(
        connection,
        f"""
        select links.objection, {_OTHER} from identity.code_links as links
        inner join catalogue.listing_states as others on links.other_listing_id = others.listing_id
        where links.listing_id = ? and links.rung = ? and links.code = ? order by other
        """,
        [listing["listing_id"], rung, code],
    )
    return [
        f"{code} is also on {link['other']}. {reason.get(link['objection'], 'Nothing disagrees.')}"
        for link in links
    ] or [f"{code} is on no other listing that could teach it."]


def _name_lines(connection: Connection, listing: Row, reason: dict[str, str]) -> list[str]:
    if listing["verdict"]:
        return ["Not tried: the operator decided."]
    followers = rows(
        connection,
        f"""
        select {_OTHER} from identity.name_verdicts as verdicts
        inner join catalogue.listing_states as others using (listing_id)
        where verdicts.holder_id = ? order by other
        """,
        [listing["listing_id"]],
    )
    matches = rows(
        connection,
        f"""
        select coalesce(ruled_out_by, matches.doubt) as objection, one_season, {_OTHER}
        from identity.name_matches as matches
        inner join catalogue.listing_states as others on matches.holder_id = others.listing_id
        left join identity.year_matches as evidence
            on matches.listing_id = evidence.listing_id and matches.holder_id = evidence.holder_id
        where matches.listing_id = $id and matches.holder_id != $id
        order by objection nulls first, other
        """,
        {"id": listing["listing_id"]},
    )
    lines = [f"Shared by {follower['other']}." for follower in followers]
    for match in matches:
        if match["objection"]:
            lines.append(f"Not {match['other']}. {reason[match['objection']]}")
        elif match["one_season"]:
            lines.append(
                f"Fits {match['other']}. Only one states a year, and this {match['one_season']} "
                "is known in that season alone."
            )
        else:
            lines.append(f"Fits {match['other']}.")
    return lines or ["No other listing stands for this name, or a near one."]


def _creation_line(listing: Row) -> str:
    if listing["rung"] == "created":
        return "It was the first of its racket's listings to land from a feed that may create."
    if listing["racket_id"]:
        return "Not needed."
    return "Not while it is in doubt." if listing["may_create"] else "Its feed may not create."


def _suggestion_lines(connection: Connection, listing_id: str) -> list[str]:
    suggested = rows(
        connection,
        """
        select candidates.racket_id from identity.question_candidates as candidates
        inner join identity.review_sides as sides on candidates.question_id = sides.side_id
        where list_contains(sides.listing_ids, ?) order by position
        """,
        [listing_id],
    )
    return [racket_title(connection, each["racket_id"]) for each in suggested]
