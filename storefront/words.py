"""The site's language: words.toml, and how numbers, money and dates are written."""

import tomllib
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_FORMATS = WORDS["formats"]


@cache
def _entry(key: str) -> Any:
    entry = WORDS
    for part in key.split("."):
        entry = entry[part]
    return entry


def say(key: str, **values: object) -> str:
    """Plain text. An entry with `one` and `other` is chosen by `n`."""
    entry = _entry(key)
    if isinstance(entry, dict):
        entry = entry["one" if values["n"] == 1 else "other"]
    return str(entry).format(**values)


def money(amount: Decimal, currency: str, *, whole: bool = False) -> str:
    figure = f"{amount:,.0f}" if whole else f"{amount:,.2f}"
    pattern: str = WORDS["currencies"].get(currency, _FORMATS["money"])
    return pattern.format(amount=figure, currency=currency)


def day(moment: date, pattern: str = "day") -> str:
    month = _FORMATS["months"][moment.month - 1]
    return say(f"formats.{pattern}", day=moment.day, month=month, year=moment.year)


def stretch(first: str, last: str) -> str:
    return last if first == last else say("formats.range", first=first, last=last)


def spelt(number: int) -> str:
    numbers: list[str] = _FORMATS["numbers"]
    return numbers[number] if number < len(numbers) else str(number)


def series(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return say("formats.series", first=", ".join(names[:-1]), last=names[-1])


def attribute_label(attribute: str) -> str:
    return str(WORDS["attributes"].get(attribute, _plain(attribute)))


def value_label(attribute: str, value: str) -> str:
    if attribute == "weight":
        return say("formats.grams", grams=value.replace("-", "–"))
    return str(WORDS["values"].get(attribute, {}).get(value, _plain(value)))


def _plain(name: str) -> str:
    return name.replace("_", " ").capitalize()
