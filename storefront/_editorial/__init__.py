"""What the operator wrote for the site."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from babel import Locale
from markupsafe import Markup

from storefront._editorial.addresses import file_at, is_there
from storefront._editorial.links import Links
from storefront._editorial.notes import Notes
from storefront._editorial.own_pages import OwnPage, read_own_pages
from storefront._editorial.redirects import write_redirects
from storefront._editorial.texts import Text
from storefront._files import File, Page
from storefront._language import Language
from storefront._word_files import read_languages, untranslated
from storefront.catalogue import Catalogue
from warehouse.errors import PadelScoutError
from warehouse.settings import Settings

if TYPE_CHECKING:
    from storefront.pages import Pages

_NO_MOVES: Mapping[str, str | None] = {}


class FooterLink(NamedTuple):
    address: str
    label: str
    # The languages of the label, and of the page.
    label_code: str
    page_code: str
    # Such as "(en inglés)", where the page is not in the reader's language.
    warning: str


@dataclass(frozen=True)
class Editorial:
    languages: Sequence[Language]
    _links: Links
    _notes: Notes = field(default_factory=Notes)
    _remarks: Sequence[str] = ()

    @property
    def pages(self) -> Mapping[str, OwnPage]:
        """By path."""
        return self._links.pages

    def has_note(self, path: str, catalogue: Catalogue | None = None) -> bool:
        """In any language. With the catalogue, a note under an earlier address counts too."""
        return bool(self._notes.on(path, catalogue.old_addresses if catalogue else _NO_MOVES))

    def notes(self, path: str, catalogue: Catalogue, language: Language) -> list[Text]:
        """A note that is not written in this language is left out."""
        found = self._notes.on(path, catalogue.old_addresses)
        return [texts[language.code] for texts in found if language.code in texts]

    def html(self, text: Text, language: Language, root: str) -> Markup:
        return text.document.html(lambda link: self._links.href(link, language, root))

    @cached_property
    def footers(self) -> dict[str, list[FooterLink]]:
        """By language. Every page is in each, so that a legal notice is always in reach."""
        listed = [page for page in self.pages.values() if page.is_in_footer]
        return {
            language.code: [self._footer_link(page, language) for page in listed]
            for language in self.languages
        }

    def remarks(self, catalogue: Catalogue) -> list[str]:
        """Lines for `publish` to print."""
        return [*self._remarks, *self._notes.remarks(catalogue)]

    def relabelled(self, earlier_first: str | None) -> list[str]:
        """Files that name no language change theirs when another language comes first."""
        first = self.languages[0].code
        if earlier_first is None or earlier_first.partition("-")[0] == first.partition("-")[0]:
            return []
        return [
            f"{text.file} now counts as {first}, the site's first language. If it is in "
            f"{earlier_first}, rename it to end in .{earlier_first}.md."
            for code, text in self._texts()
            if code == first and not text.names_its_language
        ]

    def finish(self, catalogue: Catalogue, settings: Settings, site: Path) -> list[str]:
        """Adds the old site's redirects to a site that has all its pages. Returns more remarks."""
        from storefront.pages import _in_each_language

        remarks: list[str] = []
        if catalogue.rows("redirects"):
            remarks += write_redirects(_in_each_language(catalogue, settings, self), site)
        return [*remarks, *self._broken_links(site)]

    def _footer_link(self, page: OwnPage, reader: Language) -> FooterLink:
        written = page.nearest(reader, self.languages)
        address, title = written.address(page.path), str(page.texts[written.code].document.title)
        if written is reader:
            return FooterLink(address, title, reader.code, reader.code, "")
        usual = reader.words["editorial"]["titles"].get(page.name)
        name = Locale.parse(written.code, sep="-").get_language_name(reader.code.replace("-", "_"))
        warning = reader.say("editorial.in_language", language=name)
        label_code = reader.code if usual else written.code
        return FooterLink(address, usual or title, label_code, written.code, warning)

    def _texts(self) -> Iterator[tuple[str, Text]]:
        """Every page and note, with its language."""
        for page in self.pages.values():
            yield from page.texts.items()
        yield from self._notes.texts()

    def _broken_links(self, site: Path) -> Iterator[str]:
        languages = {language.code: language for language in self.languages}
        for code, text in self._texts():
            document = text.document
            for links, mend in (
                (document.links, "Mend the link; one to another site starts with https://."),
                (document.pictures, "Put the picture in static/."),
            ):
                for link in dict.fromkeys(links):
                    if not is_there(file_at(site, self._links.address(link, languages[code]))):
                        yield f"{text.file} names {link}, which the site does not have. {mend}"
            for picture in document.outside_pictures:
                yield f"{text.file} shows {picture} as a link. Put the picture in static/."


def read_editorial(root: Path | None, settings: Settings) -> Editorial:
    """From the workspace at `root`. With none, only what the settings say."""
    languages = read_languages(root, settings)
    if not root:
        return Editorial(languages, Links(languages, {}))
    pages, left_out = read_own_pages(root, languages)
    return Editorial(
        languages,
        Links(languages, pages, root / "static", urlsplit(settings.site.url or "/").path),
        Notes.read(root, settings.site.languages),
        [*untranslated(root, settings), *left_out],
    )


def read_editorial_if_sound(root: Path, settings: Settings) -> Editorial:
    """For a rollback or a preview, which a half-written page must not hold up."""
    try:
        return read_editorial(root, settings)
    except PadelScoutError:
        return read_editorial(None, settings)


def files(pages: "Pages") -> Iterator[Page | File]:
    for page in pages.editorial.pages.values():
        if text := page.texts.get(pages.language.code):
            translations = {
                language.code: language.address(page.path)
                for language in pages.editorial.languages
                if language.code in page.texts
            }
            yield Page(page.path, "own_page.html", {"text": text, "translations": translations})
