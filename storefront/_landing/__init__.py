"""Pages for buyers who arrive from a search engine."""

from collections.abc import Iterator

from storefront._files import File, Page
from storefront.pages import Pages


def files(pages: Pages) -> Iterator[Page | File]:
    for path, rackets in pages.catalogue.brands.items():
        ids = [racket.racket_id for racket in rackets]
        yield Page(path, "brand.html", {"rackets": rackets}, racket_ids=ids)
