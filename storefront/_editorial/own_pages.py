"""The Markdown pages in the workspace's pages/."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from storefront._editorial.texts import Text, read_folder
from storefront._language import Language
from storefront._word_files import shipped_words
from warehouse.errors import PadelScoutError

FOLDER = "pages"
_MOST_CHARACTERS = 100_000
_MOST_PAGES = 500
# Every page of the site carries the footer.
_MOST_IN_FOOTER = 20
_LONGEST_TITLE = 100


@dataclass(frozen=True)
class OwnPage:
    name: str
    # By language, in the site's order.
    texts: Mapping[str, Text]

    @property
    def path(self) -> str:
        return f"{self.name}/"

    @property
    def is_in_footer(self) -> bool:
        return "/" not in self.name

    def nearest(self, wanted: Language, languages: Sequence[Language]) -> Language:
        """The language in which a reader of `wanted` gets this page."""
        return next(each for each in (wanted, *languages) if each.code in self.texts)


def read_own_pages(
    root: Path, languages: Sequence[Language]
) -> tuple[dict[str, OwnPage], Sequence[str]]:
    """By path, and lines on the files that were left out.

    A fault stops the publish, so that a legal notice never drops off the site unseen.
    """
    codes = [language.code for language in languages]
    folder = read_folder(root, FOLDER, codes, most_characters=_MOST_CHARACTERS, is_page=True)
    pages = [
        OwnPage(name, {code: texts[code] for code in codes if code in texts})
        for name, texts in folder.texts.items()
    ]
    faults, taken = [*folder.faults], _taken_names(languages)
    for page in pages:
        for text in page.texts.values():
            if (first := page.name.partition("/")[0]) in taken:
                faults.append(
                    f"{text.file} would be at {page.path}, and the site keeps {first}/ for "
                    f"itself. Give it another name, such as our-{first}."
                )
            elif not text.document.title:
                faults.append(f'{text.file} has no title. Start it with a line such as "# About".')
            elif len(text.document.title) > _LONGEST_TITLE:
                faults.append(
                    f"{text.file} has a title of over {_LONGEST_TITLE} characters. Shorten its "
                    "first heading."
                )
    if sum(page.is_in_footer for page in pages) > _MOST_IN_FOOTER:
        faults.append(
            f"The footer holds {_MOST_IN_FOOTER} pages at most. Move the others into a folder, "
            f"such as {FOLDER}/guides/, and link to them from one that stays."
        )
    if len(pages) > _MOST_PAGES:
        faults.append(f"{FOLDER}/ holds over {_MOST_PAGES} pages. Take some out.")
    if faults:
        raise PadelScoutError("\n  ".join([f"{root / FOLDER} needs mending:", *faults[:20]]))
    return {page.path: page for page in pages}, folder.ignored


def _taken_names(languages: Sequence[Language]) -> set[str]:
    """Spanish counts before it is switched on, so that switching it on breaks nothing."""
    sections = {
        path: name for path, name in shipped_words("es")["addresses"].items() if "/" not in path
    }
    taken = {"assets", "index", "404", "en", "es", *sections, *sections.values()}
    for language in languages:
        taken.add(language.code.lower())
        taken.update(language.address(path).removeprefix(language.prefix) for path in sections)
    return taken
