"""A racket: its listings, what placed each, and what nearly joined it."""

from padelscout.explain.shared import answer_lines, racket_title, reasons, section
from warehouse.connections import Connection, rows

_AMBIGUITIES = {
    "listings_contradict": "its listings contradict each other",
    "has_namesake": "another racket has exactly its name",
}


def explain_racket(connection: Connection, racket_id: str) -> list[str]:
    [racket] = rows(connection, "select * from catalogue.rackets where racket_id = ?", [racket_id])
    listings = rows(
        connection,
        "select * from catalogue.listing_states where racket_id = ? "
        "order by listing_id != ?, retailer, sku",
        [racket_id, racket["founder_listing_id"]],
    )
    near_misses = rows(
        connection,
        """
        select states.* from identity.resolutions
        inner join catalogue.listing_states as states using (listing_id)
        where list_contains(near_racket_ids, ?) order by retailer, sku
        """,
        [racket_id],
    )
    reason = reasons(connection)
    about = [f"  First seen {racket['first_seen_at']:%Y-%m-%d}."]
    if racket["is_ambiguous"]:
        about.append(f"  It is ambiguous: {_AMBIGUITIES[racket['ambiguity']]}.")
    return [
        f"Racket {racket_title(connection, racket_id)}",
        *about,
        *section(
            "Its listings, and what placed each",
            [
                f"{each['listing_id']}  {each['rung']:<12}{each['status']:<12}"
                f"{each['retailer']}: {each['title']}"
                for each in listings
            ],
        ),
        *section(
            "Near misses",
            [
                f"{each['listing_id']}  {each['retailer']}: {each['title']}. "
                f"{reason[each['refusal']]}"
                for each in near_misses
            ],
        ),
        *section("Answers", answer_lines(connection, [each["listing_id"] for each in listings])),
    ]
