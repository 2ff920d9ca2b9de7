"""The finder."""

from collections import defaultdict
from collections.abc import Iterator

from storefront._files import File, Page
from storefront.pages import Pages


def files(pages: Pages) -> Iterator[Page | File]:
    rackets = pages.catalogue.rackets.values()
    years = sorted({racket.model_year for racket in rackets if racket.model_year}, reverse=True)
    brands = [(path.split("/")[1], of[0].brand) for path, of in pages.catalogue.brands.items()]
    choices = {"brands": brands, "years": [(year, year) for year in years]}
    yield Page("", "finder.html", {"blank_card": defaultdict(str), **choices})
