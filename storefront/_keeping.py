"""What brings a buyer back: drops, their feeds, and the comparison."""

import json
from collections.abc import Iterator
from uuid import NAMESPACE_URL, uuid5

from storefront._files import File, Page
from storefront.cards import finder_entry
from storefront.pages import Pages


def files(pages: Pages) -> Iterator[Page | File]:
    catalogue, settings, language = pages.catalogue, pages.settings, pages.language
    yield Page("drops/", "drops.html", racket_ids=[drop.racket_id for drop in catalogue.drops])
    yield Page("compare/", "compare.html", is_indexed=False)

    def feed_id(name: str) -> str:
        return uuid5(NAMESPACE_URL, f"{settings.site.url}{language.prefix}drops/{name}").urn

    feed = pages.render("atom.xml", "drops/", root=settings.site.url, feed_id=feed_id)
    yield File(language.address("drops/atom.xml"), feed)
    index = {
        "rackets": [
            finder_entry(racket, catalogue.edition, settings, language)
            for racket in catalogue.rackets.values()
        ],
        "moved": {path: target for path, target in catalogue.old_addresses.items() if target},
    }
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    yield File(language.address("rackets.json"), text)
