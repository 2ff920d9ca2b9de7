"""Gather the files of each part of the site, and write them in each language."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from storefront import _advice, _editorial, _keeping, _landing, _search
from storefront._editorial import Editorial
from storefront._files import File, Page
from storefront._guides.naming import with_guide_addresses
from storefront._guides.writing import guide_pages
from storefront._sitemap import sitemap_files
from storefront._weight import DETAILS, details_page, racket_page
from storefront._written import Written, describe, said_of
from storefront.assets import assets
from storefront.catalogue import Catalogue
from storefront.pages import Analysis, Pages, _in_each_language, with_analyses
from warehouse.settings import Settings

_PARTS = (_search, _advice, _landing, _keeping, _editorial)


def write_share(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
    editorial: Editorial,
    *,
    is_first: bool,
    cache_folder: Path | None = None,
) -> list[Written]:
    """The pages of `catalogue.share`. The first share also has every other file."""
    written = []
    shown = with_analyses(catalogue, analyses)
    editorial = with_guide_addresses(editorial, catalogue)
    languages = list(_in_each_language(shown, settings, editorial, cache_folder).values())
    for pages in languages:
        if is_first:
            write_old_addresses(pages, folder, catalogue.old_addresses)
        others = _other_files(pages, analyses) if is_first else ()
        for file in chain(others, _landing.shared_pages(pages), _keeping.racket_feeds(pages)):
            if isinstance(file, Page):
                values = {"is_indexed": file.is_indexed, **file.values}
                text = pages.render(file.template, file.path, **values)
                written.append(describe(pages, file.path, text, file.racket_ids))
                file = File(written[-1].address, text)
            _write(folder, file.address, file.text.encode())
    written += write_rackets(languages, folder, analyses)
    if is_first:
        for path, body in assets().items():
            _write(folder, path, body)
    return written


def write_rackets(
    languages: Sequence[Pages], folder: Path, analyses: Mapping[str, Analysis]
) -> list[Written]:
    written, catalogue = [], languages[0].catalogue
    for racket_id in catalogue.share:
        racket, analysis = catalogue.rackets[racket_id], analyses.get(racket_id)
        found = [racket_page(pages, racket, analysis) for pages in languages]
        for pages, page in zip(languages, found, strict=True):
            texts = {racket.path: page.text}
            # Every page has a twin in each language, even where that language had room for all.
            if not all(each.is_whole for each in found):
                texts[racket.path + DETAILS] = details_page(pages, racket, analysis)
            said = said_of(racket, analysis, pages)
            for path, text in texts.items():
                written.append(describe(pages, path, text, [racket_id], said))
                _write(folder, written[-1].address, text.encode())
    return written


def write_old_addresses(pages: Pages, folder: Path, targets: Mapping[str, str | None]) -> None:
    for path, target in targets.items():
        page = pages.render("moved.html" if target else "withdrawn.html", path, target=target)
        _write(folder, pages.language.address(path), page.encode())


def write_sitemap(written: Sequence[Written], settings: Settings, folder: Path) -> None:
    url = settings.site.url
    robots = "User-agent: *\nAllow: /\n" + (f"Sitemap: {url}sitemap.xml\n" if url else "")
    _write(folder, "robots.txt", robots.encode())
    for file in sitemap_files(written, url, settings.site.languages) if url else ():
        _write(folder, file.address, file.text.encode())


def _other_files(pages: Pages, analyses: Mapping[str, Analysis]) -> Iterator[Page | File]:
    for part in _PARTS:
        yield from part.files(pages)
    yield from guide_pages(pages, analyses)
    yield Page("method/", "method.html")
    # A host shows this page at any depth, so its links cannot be relative.
    root = urlsplit(pages.settings.site.url or "/").path
    yield File(pages.language.address("404.html"), pages.render("not_found.html", "", root=root))


def _write(folder: Path, path: str, body: bytes) -> None:
    file = Path(folder, path, "index.html" if not path or path.endswith("/") else "")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(body)
