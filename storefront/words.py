"""The site's words in English, and how it writes numbers, money and dates."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from storefront._language import Language
from storefront._word_files import shipped_words

ENGLISH = Language("en", shipped_words("en"))
WORDS = shipped_words("en") | {
    "language": ENGLISH.code,
    "formats": ENGLISH.words["formats"] | {"months": ENGLISH.months},
}


def say(key: str, **values: object) -> str:
    """Plain text. An entry with `one` and `other` is chosen by `n`."""
    return ENGLISH.say(key, **values)


def money(amount: Decimal, currency: str, *, whole: bool = False) -> str:
    return ENGLISH.money(amount, currency, whole=whole)


def day(moment: date, pattern: str = "day") -> str:
    return ENGLISH.day(moment, pattern)


def stretch(first: str, last: str) -> str:
    return ENGLISH.stretch(first, last)


def spelt(number: int) -> str:
    return ENGLISH.spelt(number)


def series(names: Sequence[str]) -> str:
    return ENGLISH.series(names)


def attribute_label(attribute: str) -> str:
    return ENGLISH.attribute_label(attribute)


def value_label(attribute: str, value: str) -> str:
    return ENGLISH.value_label(attribute, value)
