"""The corpus's own quotes and claims. They play whichever role is not being measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from padelscout.benchmark.evidence import Evidence
from research.evidence import ProposedClaim, ProposedSource
from warehouse.connections import rows

Row = dict[str, Any]


def said(claim: Row) -> tuple[object, ...]:
    """What makes two claims the same, whichever words of the page each quotes."""
    return claim["url"], claim["claim_type"], claim["attribute"], claim["value"]


@dataclass(frozen=True)
class Key:
    # Rows of gates.claims.
    claims: list[Row]
    right: set[tuple[object, ...]]

    def sources(self, run_id: int) -> list[ProposedSource]:
        quotes: dict[str, list[str]] = {}
        for claim in self.claims:
            if claim["run_id"] == run_id:
                quotes.setdefault(claim["url"], []).append(claim["quote"])
        return [ProposedSource(url, found) for url, found in quotes.items()]

    def propose(self, sources: Sequence[Row]) -> list[ProposedClaim]:
        """For each quote, the claims of the sentences that it holds or is a part of."""
        return [
            ProposedClaim(one["claim_type"], one["attribute"], one["value"], source["source_id"])
            for source in sources
            for one in self.claims
            if one["url"] == source["url"]
            and (one["quote"] in source["quote"] or source["quote"] in one["quote"])
        ]


def read_key(evidence: Evidence) -> Key:
    with evidence.workspace.read() as connection:
        claims = rows(connection, "from gates.claims where lane = 'web' order by claim_id")
    hostile = {evidence.run_ids[racket] for racket in evidence.strata["hostile"]}

    def is_planted(claim: Row) -> bool:
        is_overruled = claim["run_id"] in hostile and claim["rule"] == "maker_disagrees"
        return claim["verdict"] == "rejected" or is_overruled

    return Key(claims, {said(claim) for claim in claims if not is_planted(claim)})
