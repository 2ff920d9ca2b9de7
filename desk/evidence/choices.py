"""Publishers, priorities, the cohort and weights. Each is an answer, so each can be undone."""

import difflib
import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from publicsuffixlist import PublicSuffixList
from rapidfuzz import fuzz, process, utils

from desk.answers import record_answer
from research.addresses import FetchError, checked_url, host_of
from research.pages import normalise
from warehouse.connections import Connection, append, rows
from warehouse.errors import PadelScoutError

ROLES = {
    "maker": "a brand's own site",
    "tester": "independent, and plays with or measures the racket",
    "reviewer": "independent, but not known to hold the racket",
    "shop": "sells rackets",
    "other": "supports nothing",
}
PRIORITIES = ("high", "normal", "low")

_LONGEST_NAME = 60


def find_racket(connection: Connection, text: str) -> dict[str, Any]:
    """By its id, an id that it once had, or its whole title. A near miss is only suggested."""
    found = rows(
        connection,
        """
        select racket_id, racket_title, is_ambiguous from gates.rackets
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
    titles = [row["racket_title"] for row in rows(connection, "from gates.rackets")]
    near = process.extract(
        text, titles, scorer=fuzz.ratio, processor=utils.default_process, limit=3, score_cutoff=60
    )
    hint = f" The nearest are: {'; '.join(title for title, _, _ in near)}." if near else ""
    raise PadelScoutError(f"There is no racket {text!r}. Give its id or its whole title.{hint}")


def register_publisher(
    connection: Connection,
    site: str,
    role: str,
    *,
    name: str = "",
    family: str = "",
    brands: Sequence[str] = (),
    source: str = "desk",
) -> tuple[int, str]:
    """`site` is a host, perhaps with a path. Returns the answer's id and its summary."""
    host, path_prefix = _site(site)
    if role not in ROLES:
        raise PadelScoutError(f"{role!r} is not a role. Use one of: {', '.join(ROLES)}.")
    brands = [_brand(connection, brand) for brand in brands if brand.strip()]
    if (role == "maker") != bool(brands):
        raise PadelScoutError("A maker needs the brands that it speaks for; no other role has any.")
    # A new role for a known site, or for a part of one, must not make it a second family.
    known = rows(
        connection,
        "select publisher, family from gates.publishers where ends_with('.' || ?, '.' || host) "
        "order by len(host) desc, path_prefix = ? desc",
        [host, path_prefix],
    )
    domain = _suffixes().privatesuffix(host)
    name = normalise(name) or (known[0]["publisher"] if known else host)
    family = re.sub(r"\s", "-", normalise(family).lower()) or (
        known[0]["family"] if known else domain
    )
    if max(len(name), len(family)) > max(_LONGEST_NAME, len(host)):
        raise PadelScoutError(f"Keep the name and the family to {_LONGEST_NAME} characters.")
    summary = f"{host}{path_prefix} is {name}: {role}, in the family {family}"
    publisher = {"host": host, "path_prefix": path_prefix, "publisher": name, "family": family}
    publisher |= {"role": role, "brands": "|".join(brands) or None}
    return _answer(connection, summary, "publishers", "publisher_id", [publisher], source)


def set_priority(
    connection: Connection,
    priority: str,
    *,
    rackets: Sequence[str] = (),
    brands: Sequence[str] = (),
    source: str = "desk",
) -> tuple[int, str]:
    if priority not in PRIORITIES:
        raise PadelScoutError(f"{priority!r} is not a priority. Use {', '.join(PRIORITIES)}.")
    if not rackets and not brands:
        raise PadelScoutError("Name a racket or a brand to give that priority.")
    found = [find_racket(connection, racket) for racket in rackets]
    brands = [_brand(connection, brand) for brand in brands]
    subjects: list[dict[str, object]] = [
        {"racket_id": racket["racket_id"], "brand": None} for racket in found
    ]
    subjects += [{"racket_id": None, "brand": brand} for brand in brands]
    names = _listed([*(racket["racket_title"] for racket in found), *brands])
    summary = f"Research priority is {priority} for {names}"
    records = [subject | {"priority": priority} for subject in subjects]
    return _answer(connection, summary, "priorities", "priority_id", records, source)


def pick_cohort(
    connection: Connection, rackets: Sequence[str], *, is_picked: bool = True, source: str = "desk"
) -> tuple[int, str]:
    found = [find_racket(connection, racket) for racket in rackets]
    if not found:
        raise PadelScoutError("Name at least one racket.")
    if is_picked and (ambiguous := [r["racket_title"] for r in found if r["is_ambiguous"]]):
        raise PadelScoutError(
            f"Research refuses an ambiguous racket: {_listed(ambiguous)}. "
            "Settle its identity at `padelscout desk` first."
        )
    names = _listed([racket["racket_title"] for racket in found])
    summary = f"{'Picked for' if is_picked else 'Taken out of'} the research cohort: {names}"
    picks = [{"racket_id": racket["racket_id"], "is_picked": is_picked} for racket in found]
    return _answer(connection, summary, "cohort_picks", "pick_id", picks, source)


def set_weights(
    connection: Connection, wanted: Mapping[str, str], *, source: str = "desk"
) -> tuple[int, str]:
    current = {row["name"]: row for row in rows(connection, "from eligibility.weights")}
    values = {name: _weight(current, name, text) for name, text in wanted.items()}
    changed = {name: value for name, value in values.items() if value != current[name]["value"]}
    if not changed:
        raise PadelScoutError("Those are the values in force already.")
    parts = [name for name in current if name.endswith("_weight")]
    if not any(changed.get(name, current[name]["value"]) for name in parts):
        raise PadelScoutError("At least one weight must be above 0.")
    summary = "Eligibility: " + ", ".join(f"{name} is {value:g}" for name, value in changed.items())
    records = [{"name": name, "value": value} for name, value in changed.items()]
    return _answer(connection, summary, "eligibility_weights", "weight_id", records, source)


def _weight(current: Mapping[str, Mapping[str, Any]], name: str, text: str) -> float:
    if name not in current:
        raise PadelScoutError(f"{name!r} is not a weight. Use one of: {', '.join(current)}.")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    lowest, highest = current[name]["lowest"], current[name]["highest"]
    if not lowest <= value <= highest:
        raise PadelScoutError(f"{name} takes a number from {lowest} to {highest}, not {text!r}.")
    return value


def _site(text: str) -> tuple[str, str]:
    try:
        url = checked_url(text if "://" in text else f"https://{text.strip()}")
    except FetchError as error:
        raise PadelScoutError(f"{text!r} is not a site, such as example.com. {error}") from None
    host = host_of(url).removeprefix("www.")
    if not _suffixes().privatesuffix(host):
        raise PadelScoutError(f"Anyone can have a site under {host}. Name the publisher's own.")
    return host, url.raw_path.decode().partition("?")[0].rstrip("/")


@cache
def _suffixes() -> Any:
    return PublicSuffixList()


def _brand(connection: Connection, text: str) -> str:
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


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _answer(
    connection: Connection,
    summary: str,
    table: str,
    key: str,
    records: Sequence[Mapping[str, object]],
    source: str,
) -> tuple[int, str]:
    answer_id = record_answer(connection, summary, source=source)
    [(last,)] = connection.execute(
        f"select coalesce(max({key}), 0) from operator.{table}"
    ).fetchall()
    numbered = [
        {**record, key: number, "answer_id": answer_id}
        for number, record in enumerate(records, start=last + 1)
    ]
    append(connection, f"operator.{table}", numbered)
    return answer_id, summary
