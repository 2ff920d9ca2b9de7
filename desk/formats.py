"""Template filters: how the desk writes numbers, times and links."""

import re
from datetime import date, datetime
from decimal import Decimal

from markupsafe import Markup, escape

from warehouse.wording import counted

_NOTHING = "–"


def money(amount: Decimal | float | None) -> str:
    return _NOTHING if amount is None else f"{amount:,.2f}"


def number(value: float | None) -> str:
    return _NOTHING if value is None else f"{value:,.0f}"


def day(when: date | None) -> str:
    return _NOTHING if when is None else f"{when.day} {when:%b %Y}"


def moment(when: datetime | None) -> str:
    return _NOTHING if when is None else f"{day(when)}, {when:%H:%M} UTC"


def words(code: str | None) -> str:
    return (code or "").replace("_", " ")


def commands(message: str) -> Markup:
    """A message's `commands` as code. The rest is escaped first."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def web_url(url: str | None) -> str:
    """Empty unless it leads to a web page: a feed could send `javascript:`."""
    return url if url and url.lower().startswith(("https://", "http://")) else ""


FILTERS = {f.__name__: f for f in (money, number, counted, day, moment, words, commands, web_url)}
