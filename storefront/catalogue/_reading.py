"""Turn the rows of `public.rackets` and `public.offers` into rackets."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from storefront.catalogue._rackets import (
    Comparison,
    Likeness,
    LowestSeen,
    Offer,
    Racket,
    Specification,
    Statement,
    Voucher,
)
from storefront.catalogue._rows import printable, select
from warehouse.connections import Connection

_FIGURES = {figure.name for figure in fields(Comparison)}


def read_rackets(connection: Connection, only: Sequence[str] | None) -> dict[str, Racket]:
    """By id. Those on sale at the most shops come first."""
    offers = defaultdict(list)
    for offer in select(connection, "offers", "position", only):
        del offer["position"]
        vouchers = [Voucher(**printable(voucher)) for voucher in offer.pop("vouchers", ())]
        offers[offer.pop("racket_id")].append(Offer(**offer, vouchers=vouchers))
    order = "shop_count desc, model_year desc nulls last, path"
    return {
        row["racket_id"]: _racket(row, offers[row["racket_id"]])
        for row in select(connection, "rackets", order, only)
    }


def _racket(row: dict[str, Any], offers: list[Offer]) -> Racket:
    comparison = Comparison(
        price=row.pop("compared_price"),
        shops=row.pop("compared_shops"),
        **{name: row.pop(name) for name in _FIGURES & row.keys()},
    )
    specifications = {}
    for found in row.pop("specifications"):
        statements = [Statement(said["value"], said["shops"]) for said in found.pop("statements")]
        specifications[found["attribute"]] = Specification(statements=statements, **found)
    lowest_seen = row.pop("lowest_seen", None)
    return Racket(
        lowest_seen=lowest_seen and LowestSeen(**printable(lowest_seen)),
        comparison=comparison if comparison.covered_days else None,
        offers=offers,
        specifications=specifications,
        likenesses=[Likeness(**likeness) for likeness in row.pop("similar_rackets")],
        **row,
    )
