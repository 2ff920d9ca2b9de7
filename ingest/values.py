"""The small vocabularies and date forms that feeds use. Each reader gives None for the unknown."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import TypeVar

from warehouse import clock

Meaning = TypeVar("Meaning")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Letters and digits alone, without case or accents: "En Stock." is "enstock"."""
    text = re.sub(r"^https?://schema\.org/", "", text)
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def _vocabulary(meanings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {fold(word): meaning for meaning, words in meanings.items() for word in words.split(",")}


_YES_OR_NO = _vocabulary(
    {
        True: "yes, y, true, sí, sim, ja, oui, verdadero, wahr, vrai, vero",
        False: "no, n, false, não, nein, nee, nej, non, falso, falsch, faux",
    }
)
_STOCK = _YES_OR_NO | _vocabulary(
    {
        True: """in stock, available, limited availability, limited stock, low stock, online only,
            en stock, disponible, en existencias, hay existencias, últimas unidades, disponibile,
            disponível, em stock, auf lager, lieferbar, verfügbar, op voorraad, i lager""",
        # What can be ordered but not sent today is not in stock.
        False: """out of stock, sold out, unavailable, not available, not in stock, no stock,
            discontinued, preorder, presale, backorder, on backorder, agotado, agotada, sin stock,
            fuera de stock, sin existencias, no disponible, preventa, esaurito, non disponibile,
            esgotado, indisponível, épuisé, rupture de stock, en rupture, indisponible,
            ausverkauft, nicht auf lager, nicht lieferbar, nicht verfügbar, uitverkocht,
            niet op voorraad, slutsåld, slut i lager""",
    }
)
_CONDITIONS = _vocabulary(
    {
        "new": """new, brand new, new condition, new with tags, nuevo, nueva, neuf, neu, nuovo,
            novo, nieuw, ny""",
        "used": """used, used condition, second hand, pre-owned, like new, open box, demo, test,
            damaged, usado, usada, segunda mano, seminuevo, seminueva, occasion, gebraucht, usato,
            gebruikt, begagnad""",
        "refurbished": """refurbished, refurbished condition, renewed, reacondicionado,
            reacondicionada, reconditionné, generalüberholt, ricondizionato, recondicionado""",
    }
)
_COUNT = re.compile(r"[>+]? ?(-?[0-9]{1,9})(?:[.,]0+)?\+?")


def read_stock(text: str) -> bool | None:
    """From a word, or from the number of units left."""
    return int(count[1]) > 0 if (count := _COUNT.fullmatch(text)) else _STOCK.get(fold(text))


def read_yes_or_no(text: str) -> bool | None:
    return int(count[1]) > 0 if (count := _COUNT.fullmatch(text)) else _YES_OR_NO.get(fold(text))


def read_condition(text: str) -> str | None:
    return _CONDITIONS.get(fold(text))


def read_moment(text: str, zone: tzinfo = UTC) -> datetime | None:
    """ISO 8601 or the form of mail and RSS. 01/02/2026 could be two days, so it is neither."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError, IndexError):
            moment = parse(text.strip().upper())
            return clock.to_utc(moment if moment.tzinfo else moment.replace(tzinfo=zone))
    return None


def read_window(text: str, zone: tzinfo) -> tuple[datetime, datetime] | None:
    """The start of "start/end", and the first moment after it. A date covers its whole day."""
    start, _, end = text.partition("/")
    with suppress(ValueError, OverflowError):
        day_after = date.fromisoformat(end.strip()) + timedelta(days=1)
        end = datetime.combine(day_after, time()).isoformat()
    starts_at, ends_before = read_moment(start, zone), read_moment(end, zone)
    return (starts_at, ends_before) if starts_at and ends_before else None
