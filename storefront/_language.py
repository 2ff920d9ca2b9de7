"""One language of the site: its words and addresses, and how it writes numbers, money and days."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from babel import Locale
from babel.numbers import get_currency_symbol, get_decimal_symbol, get_group_symbol

from storefront.catalogue import Racket


class Language:
    """`prefix` is its folder, as "es/". The site's first language has none."""

    def __init__(self, code: str, words: Mapping[str, Any], prefix: str = "") -> None:
        self.code, self.words, self.prefix = code, words, prefix
        self._locale = locale = Locale.parse(code, sep="-")
        self.own_name = str(locale.display_name)[:1].upper() + str(locale.display_name)[1:]
        self.is_english = locale.language == "en"
        self.months = [locale.months["format"]["abbreviated"][number] for number in range(1, 13)]
        self._marks = str.maketrans(
            {",": get_group_symbol(locale), ".": get_decimal_symbol(locale)}
        )
        # Pages repeat their words, links and prices, so each is worked out once.
        self._entry, self._plural = cache(self._find), cache(locale.plural_form)
        self._said, self._count = cache(self._say), cache(self.number)
        self.address, self.money = cache(self._address), cache(self._money)
        self.attribute_label = cache(self._attribute_label)
        self.value_label = cache(self._value_label)

    def say(self, key: str, **values: object) -> str:
        """Plain text. An entry with plural forms is chosen by `n`, which is written as a number."""
        return self._say(key, values) if values else self._said(key)

    def _say(self, key: str, values: dict[str, object] | None = None) -> str:
        entry, values = self._entry(key), values or {}
        if isinstance(entry, dict):
            count = values["n"]
            entry = entry.get(self._plural(count) if isinstance(count, int) else "", entry["other"])
        if isinstance(count := values.get("n"), int):
            values["n"] = self._count(count)
        return str(entry).format_map(values)

    def number(self, number: float | Decimal) -> str:
        return self.figures(f"{number:,}")

    def figures(self, english: str) -> str:
        """Figures that are written as English has them, with this language's marks."""
        return english.translate(self._marks)

    def _money(self, amount: Decimal, currency: str, *, whole: bool = False) -> str:
        figure = self.figures(f"{amount:,.0f}" if whole else f"{amount:,.2f}")
        return self.money_pattern(currency).replace("{amount}", figure)

    def money_pattern(self, currency: str) -> str:
        """With `{amount}` where the figure goes."""
        stated = self.words.get("currencies", {}).get(currency, self.words["formats"].get("money"))
        if stated:
            return str(stated).replace("{currency}", currency)
        usual = self._locale.currency_formats["standard"]
        pattern = f"{usual.prefix[0]}{{amount}}{usual.suffix[0]}"
        return pattern.replace("¤", get_currency_symbol(currency, self._locale))

    def day(self, moment: date, pattern: str = "day") -> str:
        month = self.months[moment.month - 1]
        return self.say(f"formats.{pattern}", day=moment.day, month=month, year=moment.year)

    def stretch(self, first: str, last: str) -> str:
        return last if first == last else self.say("formats.range", first=first, last=last)

    def spelt(self, number: int) -> str:
        numbers: list[str] = self.words["formats"]["numbers"]
        return numbers[number] if number < len(numbers) else str(number)

    def series(self, names: Sequence[str]) -> str:
        if len(names) < 2:
            return "".join(names)
        return self.say("formats.series", first=", ".join(names[:-1]), last=names[-1])

    def _attribute_label(self, attribute: str) -> str:
        return str(self.words["attributes"].get(attribute, _plain(attribute)))

    def _value_label(self, attribute: str, value: str) -> str:
        if attribute == "weight":
            return self.say("formats.grams", grams=self.figures(value.replace("-", "–")))
        return str(self.words["values"].get(attribute, {}).get(value, _plain(value)))

    def name(self, racket: Racket) -> str:
        """Its name, with the colours that end it in this language."""
        colours = self.words.get("colours", {})
        if not colours or not racket.colours:
            return racket.name
        ending = " ".join(racket.colours)
        said = " ".join(colours.get(colour.lower(), colour) for colour in racket.colours)
        before, found, after = racket.name.rpartition(ending)
        return before + said + after if found else racket.name

    def title(self, racket: Racket) -> str:
        parts = racket.brand, self.name(racket), racket.model_year
        return " ".join(str(part) for part in parts if part)

    def _address(self, path: str) -> str:
        """Where this language has the page or file that English has at `path`, below the root."""
        renamed = self.words.get("addresses", {})
        return self.prefix + re.sub(
            r"[^/]+", lambda part: renamed.get(path[: part.end()], part[0]), path
        )

    def _find(self, key: str) -> Any:
        entry = self.words
        for part in key.split("."):
            entry = entry[part]
        return entry


def _plain(name: str) -> str:
    return name.replace("_", " ").capitalize()
