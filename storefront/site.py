"""Every file of the site."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import urlsplit

from storefront import _advice, _editorial, _keeping, _landing, _search
from storefront._editorial import Editorial, read_editorial
from storefront._files import File, Page
from storefront.assets import assets
from storefront.catalogue import Catalogue
from storefront.pages import Analysis, Pages, with_analyses
from warehouse.settings import Settings

_PARTS = (_search, _advice, _landing, _keeping, _editorial)


def write_site(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
    editorial: Editorial | None = None,
) -> None:
    for path, body in assets().items():
        _write(folder, path, body)
    indexed, url = [], settings.site.url
    for pages in _in_each_language(with_analyses(catalogue, analyses), settings, editorial):
        address = pages.language.address
        for file in _other_files(pages):
            if isinstance(file, Page):
                indexed += [address(file.path)] * file.is_indexed
                text = pages.render(
                    file.template, file.path, is_indexed=file.is_indexed, **file.values
                )
                file = File(address(file.path), text)
            _write(folder, file.address, file.text.encode())
        indexed += [address(racket.path) for racket in catalogue.rackets.values()]
    robots = "User-agent: *\nAllow: /\n" + (f"Sitemap: {url}sitemap.xml\n" if url else "")
    _write(folder, "robots.txt", robots.encode())
    if url:
        sitemap = pages.render("sitemap.xml", "", root=url, paths=indexed)
        _write(folder, "sitemap.xml", sitemap.encode())
    write_rackets(catalogue, settings, folder, analyses, editorial)
    write_old_addresses(catalogue, settings, folder, catalogue.old_addresses, editorial)


def write_rackets(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
    editorial: Editorial | None = None,
) -> None:
    catalogue = with_analyses(catalogue, analyses)
    for pages in _in_each_language(catalogue, settings, editorial):
        for racket in (catalogue.rackets[racket_id] for racket_id in catalogue.share):
            page = pages.racket(racket, analyses.get(racket.racket_id))
            _write(folder, pages.language.address(racket.path), page.encode())


def write_old_addresses(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    targets: Mapping[str, str | None],
    editorial: Editorial | None = None,
) -> None:
    """A page that redirects, which needs nothing of the host, or one that says it is withdrawn."""
    for pages in _in_each_language(catalogue, settings, editorial):
        for path, target in targets.items():
            page = pages.render("moved.html" if target else "withdrawn.html", path, target=target)
            _write(folder, pages.language.address(path), page.encode())


def _in_each_language(
    catalogue: Catalogue, settings: Settings, editorial: Editorial | None
) -> Iterator[Pages]:
    editorial = editorial or read_editorial(None, settings)
    for language in editorial.languages:
        yield Pages(catalogue, settings, editorial=editorial, language=language)


def _other_files(pages: Pages) -> Iterator[Page | File]:
    for part in _PARTS:
        yield from part.files(pages)
    yield Page("method/", "method.html")
    # A host shows this page at any depth, so its links cannot be relative.
    root = urlsplit(pages.settings.site.url or "/").path
    yield File(pages.language.address("404.html"), pages.render("not_found.html", "", root=root))


def _write(folder: Path, path: str, body: bytes) -> None:
    file = folder / path
    if not path or path.endswith("/"):
        file /= "index.html"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(body)
