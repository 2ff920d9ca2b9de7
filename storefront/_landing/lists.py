"""A list's page."""

from statistics import median_low
from typing import Any

from storefront._files import Page
from storefront.catalogue import Catalogue, Racket


def list_page(row: dict[str, Any], catalogue: Catalogue) -> Page:
    members = (catalogue.rackets[racket_id] for racket_id in row["racket_ids"])
    rackets = [racket for racket in members if not _is_contradicted(racket, row)]
    prices = sorted(racket.best.price for racket in rackets if racket.best)
    shown = [racket.racket_id for racket in rackets[: row["most_cards"]]]
    values = {
        "listed": row,
        "shown": shown,
        "prices": prices,
        "middle_price": median_low(prices) if prices else None,
        "brand_count": len({racket.brand_path for racket in rackets}),
        "related": [
            other
            for other in sorted(catalogue.rows("lists"), key=lambda other: other["position"])
            if other["path"] != row["path"] and _is_related(other, row)
        ],
    }
    return Page(row["path"], "landing/list.html", values, is_indexed=bool(shown), racket_ids=shown)


def _is_contradicted(racket: Racket, row: dict[str, Any]) -> bool:
    """Research is promoted after the build, and can verify another value than the shops gave."""
    stated = racket.specifications.get(row["attribute"])
    return stated is not None and stated.value not in row["accepted_values"]


def _is_related(other: dict[str, Any], row: dict[str, Any]) -> bool:
    shares_a_part = any(row[part] and other[part] == row[part] for part in ("topic", "budget"))
    return shares_a_part or other["kind"] == row["kind"] != "crossing"
