"""What the operator wrote for the site."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from storefront._files import File, Page
from storefront._language import Language
from storefront._word_files import read_languages, untranslated
from storefront.catalogue import Catalogue
from warehouse.settings import Settings

if TYPE_CHECKING:
    from storefront.pages import Pages


@dataclass(frozen=True)
class Editorial:
    languages: Sequence[Language]
    _untranslated: Sequence[str] = ()

    def has_note(self, path: str) -> bool:
        return False

    def remarks(self, catalogue: Catalogue) -> list[str]:
        """Lines for `publish` to print."""
        return [*self._untranslated]


def read_editorial(root: Path | None, settings: Settings) -> Editorial:
    """From the workspace at `root`. With none, only what the settings say."""
    languages = read_languages(root, settings)
    return Editorial(languages, list(untranslated(root, settings)) if root else ())


def files(pages: "Pages") -> Iterator[Page | File]:
    yield from ()
