"""Every page that a shop's sitemaps list."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

import httpx

from ingest import limits
from ingest._web.addresses import FetchError
from ingest._web.shop_fetcher import ShopFetcher
from ingest._web.sitemaps import MAX_ENTRIES, Entry, Sitemap, read_sitemap

_OF_PRODUCTS = re.compile(r"produ[ckti]|prodott", re.IGNORECASE)
_OF_OTHER_PAGES = re.compile(
    r"(?<![a-z])(posts?(?!-product)|pages?|cat|categor\w*|tags?|authors?|users|blogs?|news|cms"
    r"|collections?|brands?|manufacturers?|attachments?|images?|taxonomies)(?![a-z])",
    re.IGNORECASE,
)
_NOT_A_PAGE = re.compile(r"\.(jpe?g|png|gif|webp|avif|svg|mp4|zip|pdf)$", re.IGNORECASE)
_NARROWER = "Use the sitemap of its products as the location, or set only_pages."


@dataclass
class Listed:
    # By address, in the sitemaps' own order.
    pages: dict[str, Entry] = field(default_factory=dict)
    # Why each file of an index could not be read.
    troubles: list[str] = field(default_factory=list)


def listed_pages(
    fetcher: ShopFetcher, url: httpx.URL, only: Sequence[str], has_time: Callable[[], bool]
) -> Listed:
    """Raises FetchError if the first file cannot be read. A later one costs only its new pages."""
    listed, waiting, seen = Listed(), deque([str(url)]), {str(url)}
    while waiting:
        file = waiting.popleft()
        try:
            if file != str(url) and not has_time():
                raise FetchError("timeout", "The crawl's time ran out.")
            sitemap = _read(fetcher, file)
        except FetchError as error:
            if file == str(url):
                raise
            listed.troubles.append(str(error))
            continue
        waiting += (files := [file for file in _worth_reading(sitemap) if file not in seen])
        seen.update(files)
        for entry in sitemap.entries:
            if is_wanted(entry.url, only):
                listed.pages.setdefault(entry.url.partition("#")[0], entry)
        if len(seen) > limits.PAGES:
            raise limits.exceeded(limits.PAGES, "sitemap files", hint=_NARROWER)
        if len(listed.pages) > MAX_ENTRIES:
            raise limits.exceeded(MAX_ENTRIES, "pages", hint=_NARROWER)
    return listed


def is_wanted(url: str, only: Sequence[str]) -> bool:
    address = unquote(url).lower()
    is_chosen = not only or any(unquote(part).lower() in address for part in only)
    return is_chosen and not _NOT_A_PAGE.search(url)


def _read(fetcher: ShopFetcher, file: str) -> Sitemap:
    """A robots.txt stands for all the sitemaps that it names."""
    if file.endswith("/robots.txt"):
        return Sitemap(sitemaps=list(map(Entry, fetcher.sitemaps_of(file))))
    return read_sitemap(fetcher, file)


def _worth_reading(index: Sitemap) -> list[str]:
    """Where a file is named for products, those named for posts, tags and the like are left."""
    names = {entry.url: entry.url.rpartition("/")[2] for entry in index.sitemaps}
    own = {file: name for file, name in names.items() if not _OF_OTHER_PAGES.search(name)}
    if not any(map(_OF_PRODUCTS.search, own.values())):
        return list(names)
    return sorted(own, key=lambda file: not _OF_PRODUCTS.search(own[file]))
