"""Put the ladder's own tables into words. Nothing here decides anything."""

from padelscout.explain import search
from padelscout.explain.listing import explain_listing
from padelscout.explain.racket import explain_racket
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError

_MOST_CHOICES = 25


def explain_lines(connection: Connection, wanted: str, retailer: str | None) -> list[str]:
    found = search.by_id(connection, wanted, retailer) or search.by_words(
        connection, wanted, retailer
    )
    if not found:
        where = f" in the feed {retailer}" if retailer else ""
        raise PadelScoutError(
            f"No listing or racket{where} matches {wanted!r}. Try a SKU, an id or fewer words."
        )
    best = [each for each in found if each.is_exact] or found
    if len(best) == 1:
        explain = explain_racket if best[0].is_racket else explain_listing
        return explain(connection, best[0].id)
    more = f" The first {_MOST_CHOICES} are shown." if len(found) > _MOST_CHOICES else ""
    return [
        f"{len(found)} match. Give one's id, more words, or --feed.{more}",
        *(f"  {each.id:<16}  {each.label}" for each in found[:_MOST_CHOICES]),
    ]
