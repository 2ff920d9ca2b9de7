"""The analysis that needs no research: what SQL measured, and what a build means in general."""

from typing import TYPE_CHECKING

from storefront._measured.contrasts import contrast_lines
from storefront._measured.general import general_lines, meaning_of
from storefront._measured.lines import Line, Wording, shown_values
from storefront._measured.standings import standing_lines

if TYPE_CHECKING:
    from storefront._language import Language
    from storefront.catalogue import Catalogue, Racket
    from storefront.pages import Pages


def racket_lines(pages: "Pages", racket: "Racket") -> list[Line]:
    """As its page has them, each with its `voice`, `kind` and plain `text`."""
    settings = pages.settings
    return pages.catalogue._analyst.lines(
        racket, pages.language, settings.currency, settings.site.name
    )


def general_sentence(pages: "Pages", attribute: str, value: str) -> str | None:
    """What a value means in any racket, if the seed says."""
    meaning = meaning_of(pages.catalogue, attribute, value)
    return pages.language.say(f"general.{attribute}.{meaning['meaning']}") if meaning else None


class Analyst:
    """A template's way to a racket's lines."""

    def __init__(self, catalogue: "Catalogue") -> None:
        self._catalogue = catalogue

    def lines(
        self,
        racket: "Racket",
        language: "Language",
        currency: str,
        site_name: str,
        disputed: tuple[str, ...] = (),
    ) -> list[Line]:
        """`disputed` is for research that is not promoted yet, which the catalogue cannot know."""
        catalogue, wording = self._catalogue, Wording(language, currency, site_name)
        shown = shown_values(racket, disputed)
        return [
            *standing_lines(catalogue, racket, shown, wording),
            *contrast_lines(catalogue, racket, shown, wording),
            *general_lines(catalogue, racket, shown, wording),
        ]
