"""The small vocabularies and date forms that feeds use. Each reader gives None for the unknown."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import TypeVar

from ingest._stock_words import NEGATION, any_of, read_stock_phrase, words
from warehouse import clock

Meaning = TypeVar("Meaning")

_SCHEMA = r"^https?://schema\.org/"


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Letters and digits alone, without case or accents: "En Stock." is "enstock"."""
    text = re.sub(_SCHEMA, "", text)
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def _vocabulary(meanings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {fold(word): meaning for meaning, said in meanings.items() for word in said.split(",")}


_YES_OR_NO = _vocabulary(
    {
        True: "yes, y, true, sí, sim, ja, oui, verdadero, wahr, vrai, vero",
        False: "no, n, false, não, nein, nee, nej, non, falso, falsch, faux",
    }
)
_NEW = """new, brand new, new condition, new with tags, unused, nuevo, nueva, a estrenar, neuf,
    neuve, neu, neuware, nuovo, nuova, novo, nova, nieuw, ny, nytt"""
_WORN = {
    "refurbished": """refurbished, refurbished condition, renewed, reacondicionado,
        reacondicionada, reconditionné, reconditionnée, generalüberholt, ricondizionato,
        ricondizionata, recondicionado, recondicionada, gereviseerd, renoverad""",
    "used": """used, used condition, second hand, pre-owned, like new, as new, open box, demo, test,
        damaged, ex display, usado, usada, segunda mano, seminuevo, seminueva, como nuevo,
        como nueva, buen estado, ocasión, exposición, con tara, occasion, seconde main, comme neuf,
        bon état, usato, usata, seconda mano, come nuovo, segunda mão, seminovo, como novo,
        bom estado, gebraucht, wie neu, neuwertig, b-ware, gebruikt, tweedehands, als nieuw,
        zo goed als nieuw, begagnad, begagnat, nyskick""",
}
_CONDITIONS = _vocabulary({"new": _NEW, **_WORN})
_WORN_PHRASES = {condition: any_of(phrases) for condition, phrases in _WORN.items()}
_COUNT = re.compile(
    r"[>+≥]?=? ?(-?[0-9]{1,9})(?:[.,' ][0-9]+)*\+?(?: ?(?:units?|pcs|uds?|unidades|stk|st)\.?)?"
)
_NO_YEAR = "(?:0001|1601|1753|1899|190[0-4]|1969|1970|9999)"
_NO_DATE = re.compile(
    rf"{_NO_YEAR}(?:[-/.][0-9]|[0-9]{{4}}$)|(?:\w+, )?\w+[-/. ]+\w+[-/., ]+{_NO_YEAR}\b"
)
_NO_DATE_WORDS = _vocabulary(
    {
        True: """never, none, no, always, forever, unlimited, indefinite, indefinitely, open,
            open ended, ongoing, permanent, no end, no end date, no expiry, no limit, now,
            immediate, immediately, while stocks last, until further notice, nunca, siempre,
            indefinido, indefinida, ilimitado, permanente, sin fecha, sin límite, sin fin,
            sin caducidad, inmediato, inmediata, ya, hasta agotar existencias,
            hasta fin de existencias, fin de existencias, jamais, toujours, illimité, aucune,
            indéterminée, immédiat, immédiatement, jusqu'à épuisement des stocks, sempre,
            illimitato, nessuna, immediato, subito, fino a esaurimento scorte, sem data,
            sem limite, imediato, nie, niemals, immer, unbegrenzt, unbefristet, dauerhaft, offen,
            sofort, ab sofort, bis auf weiteres, solange der Vorrat reicht, nooit, altijd,
            onbeperkt, direct, per direct, zolang de voorraad strekt, aldrig, alltid, obegränsad,
            tills vidare, omgående"""
    }
)


def read_stock(text: str) -> bool | None:
    """From a yes or no, the number of units left, or a phrase."""
    if (flag := read_yes_or_no(text)) is not None:
        return flag
    return read_stock_phrase(re.sub(_SCHEMA, "", text))


def read_yes_or_no(text: str) -> bool | None:
    return int(count[1]) > 0 if (count := _COUNT.fullmatch(text)) else _YES_OR_NO.get(fold(text))


def read_condition(text: str) -> str | None:
    """Only a known wording is new, but "Used, with marks" is used whatever else it says."""
    if known := _CONDITIONS.get(fold(text)):
        return known
    first = words(text[:300]).partition("|")[0]
    found = (condition for condition, phrase in _WORN_PHRASES.items() if phrase.search(first))
    return None if NEGATION.search(first) else next(found, None)


def read_moment(text: str, zone: tzinfo = UTC) -> datetime | None:
    """ISO 8601 or the form of mail and RSS. 01/02/2026 could be two days, so it is neither."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError, IndexError):
            moment = parse(text.strip().upper())
            return clock.to_utc(moment if moment.tzinfo else moment.replace(tzinfo=zone))
    return None


def _is_no_date(text: str) -> bool:
    """Databases write 0000-00-00 or their calendar's first day for none, and 9999 for never."""
    text = text.strip()
    return not text.strip("0-/.:+TZ ") or bool(_NO_DATE.match(text)) or fold(text) in _NO_DATE_WORDS


def read_window(text: str, zone: tzinfo) -> tuple[datetime | None, datetime | None] | None:
    """The start of "start/end", and the first moment after it. A date covers its whole day.

    A side that is left blank is open, and gives None.
    """
    start, slash, end = text.partition("/")
    with suppress(ValueError, OverflowError):
        day_after = date.fromisoformat(end.strip()) + timedelta(days=1)
        end = datetime.combine(day_after, time()).isoformat()
    moments = {side: read_moment(side, zone) for side in (start, end) if not _is_no_date(side)}
    if None in moments.values() or (moments and not slash):
        return None
    return moments.get(start), moments.get(end)
