"""Which rackets may be offered beside which, once promoted research has had its say.

The build decides this from the shops' word, as it ranks similar rackets, pairs and contrasts.
Research is promoted between builds and can give a racket a level, so the site asks again here.
It only ever drops what the build chose.
"""

import json
from collections.abc import Mapping
from dataclasses import replace

from storefront.catalogue._rackets import Racket
from warehouse.connections import Connection


def may_offer(racket: Racket, other: Racket) -> bool:
    if other.audience == "children" and racket.audience != "children":
        return False
    return not (racket.is_for_beginners and other.is_for_experts)


def go_together(one: Racket, other: Racket) -> bool:
    return may_offer(one, other) and may_offer(other, one)


def with_research(connection: Connection, rackets: dict[str, Racket]) -> dict[str, Racket]:
    """The rackets, with the levels and disputes of `public.analyses`."""
    analyses = connection.execute("select racket_id, document from public.analyses").fetchall()
    for racket_id, document in analyses:
        analysis = json.loads(document)
        said = {
            (fact["attribute"], fact["value"])
            for sentence in analysis["sentences"]
            for fact in sentence["facts"]
        }
        if racket := rackets.get(racket_id):
            for_experts = bool(said & {("level", "advanced"), ("not_for_level", "beginner")})
            rackets[racket_id] = replace(
                racket,
                is_for_beginners=racket.is_for_beginners or ("level", "beginner") in said,
                is_for_experts=racket.is_for_experts or for_experts,
                disputed_by_research=analysis["disputed"],
            )
    return {key: _without_unfit_likenesses(racket, rackets) for key, racket in rackets.items()}


def _without_unfit_likenesses(racket: Racket, rackets: Mapping[str, Racket]) -> Racket:
    kept = [
        likeness
        for likeness in racket.likenesses
        if not (other := rackets.get(likeness.racket_id)) or go_together(racket, other)
    ]
    if len(kept) == len(racket.likenesses):
        return racket
    lead = next((likeness for likeness in kept if likeness.is_cheaper), None)
    return replace(racket, likenesses=sorted(kept, key=lambda likeness: likeness is not lead))
