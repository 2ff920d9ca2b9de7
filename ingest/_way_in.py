"""From a shop's address to a way of reading it: Shopify, WooCommerce, or its product pages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from ingest import _store_api, limits
from ingest._crawl.crawling import REFUSALS
from ingest._web.addresses import FetchError
from ingest._web.shop_fetcher import ShopFetcher
from ingest._web.sitemaps import read_sitemap
from ingest.bodies import Body
from ingest.decoding import opening
from ingest.errors import FeedError, _RefusedError
from ingest.formats import _woocommerce, shopify
from ingest.locations import Location
from warehouse.feed_choices import FeedFormat
from warehouse.settings.feeds import FeedSettings

# Where the common platforms and their plug-ins put a sitemap that robots.txt does not name.
_SITEMAPS = (
    *("/sitemap.xml", "/sitemap_index.xml", "/wp-sitemap.xml", "/1_index_sitemap.xml"),
    *("/sitemap/sitemap.xml", "/media/sitemap.xml", "/xmlsitemap.php"),
)
_CHALLENGE = re.compile(
    r"<title>[^<]*(just a moment|attention required|access denied|captcha|are you a robot"
    r"|checking your browser|security check)|cf_chl_|captcha-delivery",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class WayIn:
    format: FeedFormat
    url: httpx.URL
    # What was tried before it, and what came of that.
    tried: list[str]


def find_way_in(location: Location, feed: FeedSettings, scratch: Path) -> WayIn:
    assert location.url
    search = _Search(
        ShopFetcher(location, feed), location.url.copy_with(query=None, fragment=None), scratch
    )
    ways: dict[FeedFormat, tuple[str, Callable[[], httpx.URL | None]]] = {
        "shopify": ("Shopify's products.json", search.shopify),
        "woocommerce": ("WooCommerce's Store API", search.woocommerce),
        "pages": ("a sitemap", search.sitemap),
    }
    tried: list[str] = []
    refusals = 0
    for name, (label, look) in ways.items():
        search.troubles.clear()
        if url := look():
            return WayIn(name, url, tried)
        refusals += any(error.cause in REFUSALS for error in search.troubles)
        tried.append(f"{label}: {_outcome(search.troubles)}")
    account = "".join(f"\n  {line}" for line in tried)
    if refusals:
        raise _RefusedError.of_programs(f"What was tried:{account}")
    raise FeedError(
        "unreadable",
        "This is a web page, not a feed, and no way into a shop was found behind it. Check the "
        f"location, give the address of the shop's sitemap, or ask the shop for a feed.{account}",
    )


@dataclass
class _Search:
    """Each request obeys robots.txt, and says who is asking."""

    fetcher: ShopFetcher
    url: httpx.URL
    scratch: Path
    troubles: list[FetchError] = field(default_factory=list)

    def shopify(self) -> httpx.URL | None:
        collection = re.match(r"(/[\w-]+)?/collections/[^/]+/?$", self.url.path)
        shop = self.url if collection else httpx.URL(shopify.shop_url(self.url))
        for url in dict.fromkeys([shop, httpx.URL(self._origin)]):
            page = shopify.page_url(url, 1)
            if self._answers(page.copy_set_param("limit", 1), _is_shopify):
                return page.copy_with(query=None)
        return None

    def woocommerce(self) -> httpx.URL | None:
        # WordPress may stand in a folder, as in /shop/, and the page may be any of its pages.
        folder = self._origin + "".join(re.findall(r"^/[\w-]+(?=/|$)", self.url.path))
        for shop in map(httpx.URL, dict.fromkeys([folder, self._origin])):
            for endpoint in _store_api.endpoints(shop):
                if self._answers(endpoint.copy_set_param("per_page", 1), _woocommerce.is_store_api):
                    return shop
        return None

    def sitemap(self) -> httpx.URL | None:
        for url in self._sitemaps():
            try:
                sitemap = read_sitemap(self.fetcher, url)
            except FetchError as error:
                self.troubles.append(error)
                continue
            if sitemap.entries or sitemap.sitemaps:
                robots = f"{self._origin}/robots.txt"
                named = self.fetcher.sitemaps_of(robots)
                return httpx.URL(robots if url in named and len(named) > 1 else url)
        return None

    def _sitemaps(self) -> Iterator[str]:
        try:
            yield from self.fetcher.sitemaps_of(self._origin)[: len(_SITEMAPS)]
        except FetchError as error:
            self.troubles.append(error)
        yield from (self._origin + path for path in _SITEMAPS)

    @property
    def _origin(self) -> str:
        return f"{self.url.scheme}://{self.url.netloc.decode()}"

    def _answers(self, url: httpx.URL, is_right: Callable[[Body], bool]) -> bool:
        try:
            body = self.fetcher.download(str(url), max_bytes=limits.JSON_BYTES).body
        except FetchError as error:
            self.troubles.append(error)
            return False
        if _CHALLENGE.search(body[:20_000].decode("latin-1")):
            self.troubles.append(FetchError("http_403", "It asks for proof of being human."))
            return False
        (file := self.scratch / "answer").write_bytes(body)
        try:
            return opening(saved := Body.of(file)).startswith(("{", "[")) and is_right(saved)
        except FeedError:
            return False


def _is_shopify(body: Body) -> bool:
    return any(isinstance(one, dict) and "variants" in one for one in shopify.products(body))


def _outcome(troubles: list[FetchError]) -> str:
    """A refusal or a failure says more than an address that is not there."""
    telling = [error for error in troubles if error.cause not in ("http_404", "wrong_format")]
    telling.sort(key=lambda error: error.cause not in REFUSALS)
    return str(telling[0]) if telling else "none."
