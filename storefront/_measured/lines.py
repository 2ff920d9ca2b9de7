"""A line of the analysis, and the phrases that all kinds of line share."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from storefront._language import Language
    from storefront.catalogue import Racket

# The table of specifications names them all.
_MOST_SOURCES = 3


class Line(NamedTuple):
    voice: str
    kind: str
    # The heading that it stands under.
    block: str
    said: str
    proof: Sequence[str]
    # A few words that sum it up, and stand before it.
    verdict: str = ""
    # The racket that it is compared with.
    other: "Racket | None" = None

    @property
    def text(self) -> str:
        return f"{self.verdict} {self.said}".strip()


def shown_values(racket: "Racket", disputed: Sequence[str] = ()) -> dict[str, str]:
    """What its page's table shows and nobody disputes. A line may rest on nothing else."""
    left_out = {*disputed, *racket.disputed_by_research} - set(racket.operators_facts)
    return {
        attribute: stated.value
        for attribute, stated in racket.specifications.items()
        if stated.value and attribute not in left_out
    }


class Wording(NamedTuple):
    language: "Language"
    currency: str
    site_name: str

    def say(self, key: str, **values: object) -> str:
        return self.language._say(f"measured.{key}", values)

    def money(self, amount: Decimal) -> str:
        return self.language.money(amount, self.currency)

    def attribute(self, attribute: str) -> str:
        return _within_sentence(self.language.attribute_label(attribute))

    def attributes(self, attributes: Iterable[str]) -> str:
        return self.language.series([self.attribute(name) for name in attributes])

    def value(self, attribute: str, value: str) -> str:
        return _within_sentence(self.language.value_label(attribute, value))

    def sources(self, sources_of_each: Sequence[Sequence[str]]) -> str:
        """Who states some values. One that has no source is the operator's."""
        names = sorted({name for sources in sources_of_each for name in sources})
        if len(names) > _MOST_SOURCES + 1:
            names[_MOST_SOURCES:] = [self.say("more_sources", n=len(names) - _MOST_SOURCES)]
        if not all(sources_of_each):
            names.append(self.say("editor", site=self.site_name))
        return self.language.series(names)


@cache
def _within_sentence(label: str) -> str:
    """Soft EVA becomes soft EVA, and EVA stays."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]
