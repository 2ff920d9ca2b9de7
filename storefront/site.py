"""Every file of the site."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import NAMESPACE_URL, uuid5

from storefront.assets import assets
from storefront.cards import finder_entry
from storefront.catalogue import Catalogue
from storefront.pages import Analysis, Pages, with_analyses
from warehouse.settings import Settings


def write_site(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
) -> None:
    for path, body in assets().items():
        _write(folder, path, body)
    for path, text in _other_files(with_analyses(catalogue, analyses), settings):
        _write(folder, path, text.encode())
    write_rackets(catalogue, settings, folder, analyses)
    write_old_addresses(catalogue, settings, folder, catalogue.old_addresses)


def write_rackets(
    catalogue: Catalogue,
    settings: Settings,
    folder: Path,
    analyses: Mapping[str, Analysis],
) -> None:
    catalogue = with_analyses(catalogue, analyses)
    pages = Pages(catalogue, settings)
    for racket in (catalogue.rackets[racket_id] for racket_id in catalogue.share):
        _write(folder, racket.path, pages.racket(racket, analyses.get(racket.racket_id)).encode())


def write_old_addresses(
    catalogue: Catalogue, settings: Settings, folder: Path, targets: Mapping[str, str | None]
) -> None:
    """A page that redirects, which needs nothing of the host, or one that says it is withdrawn."""
    pages = Pages(catalogue, settings)
    for path, target in targets.items():
        page = pages.render("moved.html" if target else "withdrawn.html", path, target=target)
        _write(folder, path, page.encode())


def _other_files(catalogue: Catalogue, settings: Settings) -> Iterator[tuple[str, str]]:
    pages = Pages(catalogue, settings)
    rackets = catalogue.rackets.values()
    for path, of_brand in catalogue.brands.items():
        yield path, pages.render("brand.html", path, rackets=of_brand)
    for path, template in (
        ("drops/", "drops.html"),
        ("compare/", "compare.html"),
        ("method/", "method.html"),
    ):
        yield path, pages.render(template, path)
    years = sorted({racket.model_year for racket in rackets if racket.model_year}, reverse=True)
    brands = [(path.split("/")[1], of[0].brand) for path, of in catalogue.brands.items()]
    choices: dict[str, Any] = {"brands": brands, "years": [(year, year) for year in years]}
    yield "", pages.render("finder.html", "", blank_card=defaultdict(str), **choices)
    yield "rackets.json", _finder_index(catalogue, settings)

    def feed_id(name: str) -> str:
        return uuid5(NAMESPACE_URL, f"{settings.site.url}drops/{name}").urn

    address = settings.site.url
    yield "drops/atom.xml", pages.render("atom.xml", "drops/", root=address, feed_id=feed_id)
    # A host shows this page at any depth, so its links cannot be relative.
    yield "404.html", pages.render("not_found.html", "404.html", root=urlsplit(address or "/").path)
    yield (
        "robots.txt",
        "User-agent: *\nAllow: /\n" + (f"Sitemap: {address}sitemap.xml\n" if address else ""),
    )
    if address:
        paths = ["", "drops/", "method/", *catalogue.brands, *(racket.path for racket in rackets)]
        yield "sitemap.xml", pages.render("sitemap.xml", "", root=address, paths=paths)


def _finder_index(catalogue: Catalogue, settings: Settings) -> str:
    index = {
        "rackets": [
            finder_entry(racket, catalogue.edition, settings)
            for racket in catalogue.rackets.values()
        ],
        "moved": {path: target for path, target in catalogue.old_addresses.items() if target},
    }
    return json.dumps(index, ensure_ascii=False, separators=(",", ":"))


def _write(folder: Path, path: str, body: bytes) -> None:
    file = folder / path
    if not path or path.endswith("/"):
        file /= "index.html"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(body)
