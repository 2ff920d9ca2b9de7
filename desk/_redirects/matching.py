"""The racket or the brand that an old address's own words name. matching.sql decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from warehouse._rules import render
from warehouse.analyses import _relations
from warehouse.connections import rows
from warehouse.workspace import Workspace

DOUBTS = {
    "other_product": "Its words name something other than one racket.",
    "barcode_disagrees": "Its barcode and its words name different rackets.",
    "no_such_model": "Its words are no racket's whole name.",
    "no_year": "It gives no year.",
    "other_year": "The catalogue has that model only for another year or player.",
    "several": "Several rackets have that name.",
}


@dataclass(frozen=True)
class Match:
    address: str
    # "racket", "brand", or a key of DOUBTS.
    verdict: str
    title: str
    brand: str | None
    racket_id: str | None
    # The rackets that it may mean, the likeliest first.
    near_ids: Sequence[str]


def match_addresses(workspace: Workspace, addresses: Sequence[str]) -> dict[str, Match]:
    """Hold no connection meanwhile: a workspace without dbt's cache has to parse the project."""
    if not addresses:
        return {}
    sql = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
    query = render(sql, _relations(workspace).__getitem__)
    with workspace.read() as connection:
        found = rows(connection, query, {"addresses": list(addresses)})
    return {row["address"]: Match(**row) for row in found}
