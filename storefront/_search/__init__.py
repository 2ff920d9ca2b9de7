"""The finder, and the files that search reads in the browser."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from storefront._files import File, Page
from storefront._search import _index
from storefront.pages import Pages

_FIRST_CARDS = 24


def files(pages: Pages) -> Iterator[Page | File]:
    rackets = pages.catalogue.rackets.values()
    first = [racket.racket_id for racket in rackets if racket.audience != "children"][:_FIRST_CARDS]
    values = {"blank_card": defaultdict(str), "first_cards": first, **_choices(pages)}
    yield Page("", "finder.html", values, racket_ids=first)
    yield _index.rackets(pages)
    # Every language reads the same photos and codes.
    if not pages.language.prefix:
        yield from _index.photos(pages)
        yield _index.codes(pages)


def _choices(pages: Pages) -> dict[str, Any]:
    catalogue = pages.catalogue
    years = {racket.model_year for racket in catalogue.rackets.values() if racket.model_year}
    players = {
        player["slug"]: player["name"]
        for terms in catalogue.rows("search_terms")
        for player in terms["players"]
    }
    return {
        "brands": [(path.split("/")[1], of[0].brand) for path, of in catalogue.brands.items()],
        "years": [(year, year) for year in sorted(years, reverse=True)],
        "players": sorted(players.items()),
    }
