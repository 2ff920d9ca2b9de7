"""Pages for buyers who arrive from a search engine: brands, lists, pairs and shops."""

from collections import Counter
from collections.abc import Iterator

from storefront._files import File, Page
from storefront._landing.lists import list_page
from storefront._landing.pairs import pair_page
from storefront.catalogue import Racket
from storefront.pages import Pages


def files(pages: Pages) -> Iterator[Page | File]:
    catalogue = pages.catalogue
    for path, rackets in catalogue.brands.items():
        ids = [racket.racket_id for racket in rackets]
        yield Page(path, "brand.html", {"rackets": rackets}, racket_ids=ids)
    shops = sorted(catalogue.rows("shops"), key=lambda shop: (shop["name"].lower(), shop["path"]))
    # Every page links to these two, so they exist even when they are empty.
    yield Page("lists/", "landing/lists.html", is_indexed=bool(catalogue.rows("lists")))
    yield Page("shops/", "landing/shops.html", {"shops": shops}, is_indexed=bool(shops))
    if catalogue.rows("pairs"):
        yield Page("versus/", "landing/pairs.html")
    for shop in shops:
        yield Page(
            shop["path"],
            "landing/shop.html",
            {"shop": shop, "brands": _brands_of(shop["racket_ids"], pages)},
            is_indexed=shop["racket_count"] > 0,
            racket_ids=[card["racket_id"] for card in shop["cards"]],
        )


def shared_pages(pages: Pages) -> Iterator[Page]:
    """Lists and pairs are many, so each is written by the process that has its first racket."""
    catalogue, share = pages.catalogue, set(pages.catalogue.share)
    for row in catalogue.rows("lists"):
        if row["racket_ids"][0] in share:
            yield list_page(row, catalogue)
    for row in catalogue.rows("pairs"):
        if row["first_id"] in share:
            yield pair_page(row, pages)


def _brands_of(racket_ids: list[str], pages: Pages) -> list[tuple[Racket, int]]:
    """One racket of each brand with the brand's count, the commonest first."""
    rackets = [pages.catalogue.rackets[racket_id] for racket_id in racket_ids]
    counts = Counter(racket.brand_path for racket in rackets)
    return [
        (pages.catalogue.brands[path][0], counts[path])
        for path in sorted(counts, key=lambda path: (-counts[path], path))
    ]
