"""Write a catalogue's pages to a folder, for scripts. `publish` also dates them and goes live."""

from collections.abc import Mapping
from pathlib import Path

from storefront import _writing
from storefront._editorial import Editorial, read_editorial
from storefront._written import dated
from storefront.catalogue import Catalogue
from storefront.pages import Analysis, _in_each_language, with_analyses
from warehouse.settings import Settings


def write_site(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
    editorial: Editorial | None = None,
) -> None:
    editorial = editorial or read_editorial(None, settings)
    written = _writing.write_share(catalogue, settings, folder, analyses, editorial, is_first=True)
    _writing.write_sitemap(dated(written, live=[], today=None), settings, folder)


def write_rackets(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
    editorial: Editorial | None = None,
) -> None:
    shown = with_analyses(catalogue, analyses)
    languages = list(_in_each_language(shown, settings, editorial).values())
    _writing.write_rackets(languages, folder, analyses)


def write_old_addresses(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    targets: Mapping[str, str | None],
    editorial: Editorial | None = None,
) -> None:
    """A page that redirects, which needs nothing of the host, or one that says it is withdrawn."""
    for pages in _in_each_language(catalogue, settings, editorial).values():
        _writing.write_old_addresses(pages, folder, targets)
