"""A guide's list: the build's, less what promoted research contradicts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from storefront._guides.naming import catalogue_names, name_of, title, wishes
from storefront._measured.lines import shown_values
from storefront.catalogue import Racket, Specification
from storefront.pages import Pages


@dataclass(frozen=True)
class Guide:
    filter: str
    path: str
    title: str
    # The brand's and the player's name, where the filter asks for one.
    names: Mapping[str, str]
    # The values that meet it, for each specification that the filter asks about.
    accepted: Mapping[str, Sequence[str]]
    rackets: Sequence[Racket]
    is_filled: bool
    most_described: int
    most_listed: int

    @property
    def prices(self) -> list[Decimal]:
        return sorted(racket.best.price for racket in self.rackets if racket.best)


def read_guides(pages: Pages) -> list[Guide]:
    """By title."""
    catalogue = pages.catalogue
    if not (rows := catalogue.rows("guides")):
        return []
    names, guides = catalogue_names(catalogue), []
    for row in rows:
        asked = wishes(row["filter"])
        accepted = {
            each["attribute"]: each["accepted_values"]
            for each in catalogue.rows("finder_values")
            if asked.get(each["attribute"]) == each["value"]
        }
        members = (catalogue.rackets[racket_id] for racket_id in row["racket_ids"])
        rackets = [each for each in members if _still_fits(each, accepted, asked.get("weight"))]
        guides.append(
            Guide(
                filter=row["filter"],
                path=row["path"],
                title=title(row["filter"], pages.language, pages.settings.currency, names),
                names={k: name_of(k, asked[k], names) for k in ("brand", "player") if k in asked},
                accepted=accepted,
                rackets=rackets,
                is_filled=len(rackets) >= row["min_listed"],
                most_described=row["most_described"],
                most_listed=row["most_listed"],
            )
        )
    return sorted(guides, key=lambda guide: (guide.title, guide.path))


def _still_fits(racket: Racket, accepted: Mapping[str, Collection[str]], band: str | None) -> bool:
    """Research is promoted between builds, and can overrule or dispute what the shops gave."""
    undisputed = shown_values(racket)
    firm = {
        name: stated
        for name, stated in racket.specifications.items()
        if name in undisputed or stated.is_verified
    }
    if band and not ("weight" in firm and _weighs(firm["weight"], band)):
        return False
    return all(name in firm and firm[name].value in values for name, values in accepted.items())


def _weighs(weight: Specification, band: str) -> bool:
    low, high = map(int, band.split("-"))
    return low <= ((weight.min_grams or 0) + (weight.max_grams or 0)) / 2 < high + 1
