"""The reader as proposer: a claim for all that a page or a feed plainly says."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from ingest._reader import stored
from research._landing import read_new_pages
from research.pages import Page, normalise, normalise_lines
from warehouse.connections import Connection, append, next_id, rows

_RACKETS = """
    set variable gated_racket_ids = (
        select list(distinct racket_id) from research.runs
        where run_id in (select run_id from research.observations where observation_id in ?)
    )
"""


def unfrozen_listings(
    connection: Connection, racket_id: str
) -> Iterator[tuple[dict[str, Any], Page]]:
    """Each trusted listing whose present words no run has frozen, and those words as a page."""
    if not stored.is_built(connection):
        return
    query = "from gates.unfrozen_listings where racket_id = ? order by listing_id"
    listings = rows(connection, query, [racket_id])
    if not listings:
        return
    reader = stored.built_reader(connection)
    for listing in listings:
        url = normalise(listing["url"] or f"padelscout:feed/{listing['retailer']}")
        text = normalise_lines(stored.listing_text(reader, listing))
        yield (
            listing,
            Page(url, "read", final_url=url, title=normalise(listing["title"]), text=text),
        )


def propose_stated(connection: Connection, observation_ids: Sequence[int], *, at: datetime) -> int:
    """Reads every page that has landed, and proposes the claims of these. Gives how many."""
    read_new_pages(connection)
    if not observation_ids or not stored.is_built(connection):
        return 0
    connection.execute(_RACKETS, [list(observation_ids)])
    stated = rows(
        connection,
        "from gates.page_statements where observation_id in ? "
        "order by observation_id, starts_at, claim_type, attribute, value",
        [list(observation_ids)],
    )
    connection.execute("reset variable gated_racket_ids")
    first_source = next_id(connection, "research.sources", "source_id")
    sources: dict[tuple[int, str], dict[str, object]] = {}
    claims = []
    for claim_id, row in enumerate(stated, next_id(connection, "research.claims", "claim_id")):
        shared = {"run_id": row["run_id"], "recorded_at": at}
        cited = {"observation_id": row["observation_id"], "quote": normalise(row["quote"])}
        source = sources.setdefault(
            (cited["observation_id"], cited["quote"]),
            shared | cited | {"source_id": first_source + len(sources)},
        )
        claim = {name: row[name] for name in ("claim_type", "attribute", "value")}
        claims.append(shared | claim | {"claim_id": claim_id, "source_id": source["source_id"]})
    append(connection, "research.sources", list(sources.values()))
    append(connection, "research.claims", claims)
    return len(claims)
