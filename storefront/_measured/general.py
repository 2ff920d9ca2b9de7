"""What the values on a racket's page mean in any racket. The seed `meanings` has the sentences."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from storefront._measured.lines import Line, Wording

if TYPE_CHECKING:
    from storefront.catalogue import Catalogue, Racket


def meaning_of(catalogue: "Catalogue", attribute: str, value: str) -> Mapping[str, Any] | None:
    rows = catalogue.rows_by("meanings", "attribute").get(attribute, ())
    return next((row for row in rows if row["value"] in (value, None)), None)


def general_lines(
    catalogue: "Catalogue", racket: "Racket", shown: Mapping[str, str], wording: Wording
) -> Iterator[Line]:
    found = filter(None, (meaning_of(catalogue, *cell) for cell in shown.items()))
    for count, row in enumerate(sorted(found, key=lambda row: row["position"])):
        if count == row["most_meanings"]:
            return
        name = row["attribute"]
        sources = tuple(
            tuple(said.sources)
            for said in racket.specifications[name].statements
            if said.value == shown[name] or name == "weight"
        )
        yield _line(name, shown[name], row["meaning"], sources, wording)


@lru_cache(maxsize=10_000)
def _line(
    name: str, value: str, meaning: str, sources: tuple[tuple[str, ...], ...], wording: Wording
) -> Line:
    """Many rackets have the same line."""
    proof = wording.say(
        "proof.general",
        attribute=wording.language.attribute_label(name),
        value=wording.value(name, value),
        sources=wording.sources(sources),
    )
    text = wording.language.say(f"general.{name}.{meaning}")
    return Line("general", name, "general", text, [proof])
