"""The search index. assets/search/load.js reads it.

A buyer waits for it, so it is kept small: rackets are in the order of their addresses and stored
by column, which compresses best. Photos and codes are apart, and are fetched only when needed.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from storefront import cards
from storefront._files import File
from storefront.catalogue import Racket
from storefront.pages import Pages

_PHOTOS_PER_FILE = 50
_FROM_ENTRY = (
    *("slug", "brand", "name", "year", "traits", "price", "shops", "where", "tag"),
    *("brandKey", "amount", "inStock", "saving", "grams"),
)
_NO_TERMS: dict[str, Any] = {"other_words": [], "players": [], "codes": []}


def rackets(pages: Pages) -> File:
    catalogue = pages.catalogue
    accepted: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in catalogue.rows("finder_values"):
        accepted[row["attribute"]][row["value"]] = row["accepted_values"]
    ranks = {racket_id: rank for rank, racket_id in enumerate(catalogue.rackets)}
    columns = defaultdict(list)
    for racket, terms in _with_terms(pages):
        entry = pages._finder_entries[racket.racket_id]
        stated = {name: found.value for name, found in racket.specifications.items()}
        fields = {
            **{name: entry.get(name) for name in _FROM_ENTRY},
            **{attribute: stated.get(attribute) for attribute in accepted},
            "rank": ranks[racket.racket_id],
            "audience": racket.audience,
            "catalogueName": racket.name if racket.name != entry.get("name") else None,
            "otherWords": tuple(terms["other_words"]),
            "players": tuple(player["slug"] for player in terms["players"]),
            "playerNames": tuple(player["name"] for player in terms["players"]),
        }
        for name, value in fields.items():
            columns[name].append(value)
    index = {
        "size": len(ranks),
        "columns": {name: _packed(cells) for name, cells in columns.items()},
        "words": _words(pages),
        "acceptedValues": accepted,
        "photosPerFile": _PHOTOS_PER_FILE,
    }
    return _file(pages.language.address("search/index.json"), index)


def photos(pages: Pages) -> Iterator[File]:
    """Neighbours share a file. Each is by slug, so yesterday's index shows no wrong photo."""
    ordered = _in_order(pages)
    for number, start in enumerate(range(0, len(ordered), _PHOTOS_PER_FILE)):
        found = {
            racket.slug: photo
            for racket in ordered[start : start + _PHOTOS_PER_FILE]
            if (photo := cards.photo(racket, pages.settings))
        }
        yield _file(f"search/photos-{number}.json", found)


def codes(pages: Pages) -> File:
    found = {racket.slug: terms["codes"] for racket, terms in _with_terms(pages) if terms["codes"]}
    return _file("search/codes.json", found)


def _in_order(pages: Pages) -> list[Racket]:
    return sorted(pages.catalogue.rackets.values(), key=lambda racket: racket.path)


def _with_terms(pages: Pages) -> list[tuple[Racket, dict[str, Any]]]:
    terms = {row["racket_id"]: row for row in pages.catalogue.rows("search_terms")}
    return [(racket, terms.get(racket.racket_id, _NO_TERMS)) for racket in _in_order(pages)]


def _words(pages: Pages) -> list[list[Any]]:
    """Each meaning once, with its phrases."""
    phrases = defaultdict(list)
    for row in pages.catalogue.rows("search_words"):
        meaning = tuple(row[name] or "" for name in ("role", "brand", "attribute", "means"))
        phrases[meaning].append(row["phrase"])
    return [[*meaning, sorted(said)] for meaning, said in sorted(phrases.items())]


def _packed(cells: list[Any]) -> dict[str, list[Any]]:
    """A column whose values repeat has each of them once, and their places."""
    places = {value: place for place, value in enumerate(dict.fromkeys(cells))}
    if len(places) > len(cells) / 2:
        return {"values": cells}
    return {"values": list(places), "places": [places[cell] for cell in cells]}


def _file(address: str, content: object) -> File:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return File(address, text)
