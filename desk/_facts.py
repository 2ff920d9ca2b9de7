"""What the operator states of a racket: a specification, its year or its photo."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from desk._moves import speaker
from desk.answers import record_rows
from desk.evidence.naming import named_racket
from ingest._reader import stored
from ingest.tables import read_rows
from research.pages import normalise
from storefront.links import web_address
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.spreadsheet import unescape
from warehouse.wording import counted

COLUMNS = ("racket", "attribute", "value")
_FIRST_YEAR = 2010
_LONGEST_ADDRESS = 2000
_OTHER_NAMES = {"feel": "hardness", "style_of_play": "style", "image": "photo"}

_STATED = """
    select racket_id, racket_title, attribute, value
    from identity.standing_facts
    inner join catalogue.rackets using (racket_id)
    where coalesce(racket_id = ?, true)
    order by all
"""


@dataclass(frozen=True)
class Fact:
    racket: str
    attribute: str
    # None takes back what the operator stated before.
    value: str | None
    # Where it was written, such as "Row 3", for a message about it.
    place: str = ""


def allowed_values(connection: Connection) -> dict[str, list[str]]:
    """By attribute. A weight, a year and a photo have no list."""
    listed = connection.execute(
        "select attribute, list(value order by rowid) from seeds.specification_values "
        "group by attribute order by min(rowid)"
    ).fetchall()
    return dict(listed) | {"weight": [], "year": [], "photo": []}


def stated_facts(connection: Connection, racket_id: str | None = None) -> list[dict[str, Any]]:
    """Those in force, whether or not a build has applied them."""
    return rows(connection, _STATED, [racket_id])


def read_facts(file: Path) -> list[Fact]:
    facts = [
        Fact(**{name: unescape(row[name] or "") for name in COLUMNS}, place=f"Row {number}")
        for number, row in read_rows(file, columns=COLUMNS, required=COLUMNS)
    ]
    if not facts:
        raise PadelScoutError(f"{file} has a header and no rows. Add a row for each fact.")
    return facts


def state_facts(
    connection: Connection, facts: Sequence[Fact], *, source: str = "desk"
) -> tuple[int, str] | None:
    """All of them as one answer, or none. Gives its id and summary, or None if nothing is new."""
    allowed = allowed_values(connection)
    standing = {(f["racket_id"], f["attribute"]): f["value"] for f in stated_facts(connection)}
    checked: dict[tuple[str, str], dict[str, Any]] = {}
    for fact in facts:
        try:
            row = _checked(connection, fact, allowed)
            if checked.setdefault((row["racket_id"], row["attribute"]), row) != row:
                raise PadelScoutError(f"An earlier row gives its {row['attribute']} another value.")
        except PadelScoutError as error:
            place = fact.place and f"{fact.place}: "
            raise PadelScoutError(f"{place}{error}{place and ' Nothing was saved.'}") from None
    new = [row for key, row in checked.items() if row["value"] != standing.get(key)]
    if not new:
        return None
    summary = f"Stated {counted(len(new), 'fact')} about rackets"
    if len(new) == 1:
        said = (new[0]["value"] or "left to the shops").replace("_", " ")
        summary = f"The {new[0]['attribute']} of {new[0]['racket_title']} is {said}"[:200]
    speakers = {each: speaker(connection, each) for each in {row["racket_id"] for row in new}}
    kept = [
        {"listing_id": speakers[row["racket_id"]]}
        | {name: row[name] for name in ("attribute", "value")}
        for row in new
    ]
    return record_rows(connection, summary, "racket_facts", "fact_id", kept, source)


def _checked(connection: Connection, fact: Fact, allowed: dict[str, list[str]]) -> dict[str, Any]:
    [racket] = rows(
        connection,
        "select racket_id, racket_title from catalogue.rackets where racket_id = ?",
        [named_racket(connection, fact.racket)["racket_id"]],
    )
    attribute = _spelt(fact.attribute)
    attribute = _OTHER_NAMES.get(attribute, attribute)
    if attribute not in allowed:
        raise PadelScoutError(
            f"{fact.attribute!r} cannot be stated. Use one of: {', '.join(allowed)}."
        )
    if fact.value is None:
        value = None
    elif attribute == "year":
        value = _year(connection, racket["racket_id"], normalise(fact.value))
    elif attribute == "photo":
        value = _photo(fact.value.strip())
    else:
        value = _specification(connection, attribute, normalise(fact.value), allowed[attribute])
    return racket | {"attribute": attribute, "value": value}


def _spelt(text: str) -> str:
    return re.sub(r"[\s-]+", "_", normalise(text).lower())


def _specification(connection: Connection, attribute: str, text: str, allowed: list[str]) -> str:
    """A value of the list, or whatever the reader takes for one: "Lágrima", "360-375 g"."""
    if _spelt(text) in allowed:
        return _spelt(text)
    mentions = stored.built_reader(connection).read(f"\n{attribute}: {text}").mentions
    values = {
        mention.value
        for mention in mentions
        if mention.attribute == attribute
        and mention.claim_type in ("declared_specification", "positioning")
        and mention.is_labelled
        and not (mention.is_negated or mention.is_compared)
    }
    if len(values) == 1 and (values <= set(allowed) or _is_weight(connection, *values)):
        return values.pop()
    wanted = f"one of: {', '.join(allowed)}" if allowed else "a racket's grams, as in 360-375"
    raise PadelScoutError(f"{text[:60]!r} is not a {attribute}. Give {wanted}.")


def _is_weight(connection: Connection, value: str) -> bool:
    ends = value.split("-")
    query = (
        "from gates.claim_vocabulary "
        "where attribute = 'weight' and ? >= least_figure and ? <= most_figure"
    )
    return value[0].isdigit() and bool(rows(connection, query, [float(ends[0]), float(ends[-1])]))


def _year(connection: Connection, racket_id: str, text: str) -> str:
    years = range(_FIRST_YEAR, clock.now().year + 3)
    if text not in map(str, years):
        raise PadelScoutError(f"{text[:60]!r} is not a year from {years[0]} to {years[-1]}.")
    namesakes = rows(
        connection,
        "select other.racket_title from catalogue.rackets as this "
        "inner join catalogue.rackets as other using (model_key) "
        "where this.racket_id = ? and other.racket_id != this.racket_id and other.model_year = ?",
        [racket_id, int(text)],
    )
    if namesakes:
        raise PadelScoutError(
            f"{namesakes[0]['racket_title']} is in the catalogue already. If this is that racket, "
            "merge the two at the desk."
        )
    return text


def _photo(text: str) -> str:
    if not (text.startswith("https://") and web_address(text)) or len(text) > _LONGEST_ADDRESS:
        raise PadelScoutError(f"{text[:60]!r} is not a photo's address. It starts with https://.")
    return text
