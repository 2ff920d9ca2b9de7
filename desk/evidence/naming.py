"""The racket or the brand that an operator means by what they typed."""

import difflib
from typing import Any

from rapidfuzz import fuzz, process, utils

from research.pages import normalise
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError


def named_racket(connection: Connection, text: str) -> dict[str, Any]:
    """By its id, an id that it once had, or its whole title. A near miss is only suggested."""
    found = rows(
        connection,
        """
        select racket_id, racket_title, is_ambiguous from catalogue.rackets
        where racket_id = $text
            or lower(strip_accents(racket_title)) = lower(strip_accents($text))
            or racket_id in (
                select racket_id from catalogue.racket_redirects where old_racket_id = $text
            )
        order by racket_id
        """,
        {"text": normalise(text)},
    )
    if len(found) == 1:
        return found[0]
    if found:
        ids = ", ".join(racket["racket_id"] for racket in found)
        raise PadelScoutError(f"Several rackets are called {text!r}. Give one id: {ids}.")
    known = rows(connection, "select racket_title from catalogue.rackets")
    titles = [row["racket_title"] for row in known]
    near = process.extract(
        text, titles, scorer=fuzz.ratio, processor=utils.default_process, limit=3, score_cutoff=60
    )
    hint = f" The nearest are: {'; '.join(title for title, _, _ in near)}." if near else ""
    raise PadelScoutError(f"There is no racket {text!r}. Give its id or its whole title.{hint}")


def named_brand(connection: Connection, text: str) -> str:
    known = {
        row["brand"].lower(): row["brand"]
        for row in rows(
            connection,
            "select means as brand from identity.vocabulary where role = 'brand' "
            "union select brand from catalogue.rackets",
        )
    }
    if brand := known.get(normalise(text).lower()):
        return str(brand)
    near = difflib.get_close_matches(text.lower(), known, n=1)
    hint = f"Did you mean {known[near[0]]}?" if near else "Spell it as the catalogue does."
    raise PadelScoutError(f"There is no brand {text!r}. {hint}")
