"""Fetch what `preview` was given, which may be a feed, a sitemap or just a shop's address."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx
from publicsuffixlist import PublicSuffixList

from ingest import formats
from ingest._crawl import snapshot
from ingest._crawl.crawling import Crawl
from ingest._way_in import find_way_in
from ingest.errors import FeedError, _RefusedError
from ingest.fetch import Fetched, fetch
from ingest.formats._detection import is_sitemap, is_web_page
from ingest.landing import Landing
from ingest.locations import Location
from warehouse.feed_choices import FeedFormat
from warehouse.settings.feeds import FeedSettings
from warehouse.wording import counted

_SAMPLE_PAGES = 40
# What a page takes beside the pause, for the estimate of a run's reach.
_SECONDS_A_PAGE = 0.5
_LANGUAGE_FOLDER = re.compile(r"/([a-z]{2}(?:[-_][a-zA-Z]{2})?)(?:/|$)")
_HOST_ALONE = re.compile(r"((?:[\w-]+\.)+(?!zip\b)[A-Za-z]{2,})(/[^?]*)?")


@dataclass
class FirstLook:
    """`landing` and `location` follow what is found."""

    landing: Landing
    location: Location
    scratch: Path
    tried: list[str] = field(default_factory=list)

    def fetch(self) -> Fetched:
        memory = self.landing._memory()
        return fetch(
            *(self.location, self.landing.feed, self.scratch),
            currency=self.landing.currency,
            _memory=memory and replace(memory, sample=_SAMPLE_PAGES),
        )

    def detect(self) -> Fetched:
        url = self.location.url
        if url and url.path.endswith("/robots.txt"):
            return self._fetch_as("pages")
        if url and url.path.endswith("/products.json"):
            return self._fetch_as_shopify_or_json()
        # An address with a key is a feed's, whatever its server answers.
        may_be_shop = url and not any(key in str(url) for key in self.location.secrets)
        try:
            fetched = self.fetch()
        except _RefusedError:
            if not (url and may_be_shop) or url.query or "." in url.path:
                raise
            return self._find_way_in(url)
        [body, *_] = fetched.bodies or []
        if url and is_sitemap(body):
            return self._fetch_as("pages")
        if may_be_shop and fetched._final_url and is_web_page(body):
            return self._find_way_in(fetched._final_url)
        found = formats.detect(body)
        if (
            url
            and found == "woocommerce"
            and "/wc/store" in f"{url.path}{url.params}".replace("%2F", "/")
        ):
            return self._fetch_as(found)
        self._choose(format=found)
        return fetched

    def account(self, fetched: Fetched) -> list[str]:
        """What a crawl has to say. Raises if it saw no product."""
        if not (crawl := fetched._crawl):
            return []
        snapshot.require_a_sighting(crawl)
        return [*_reach(crawl, self.landing.feed), *snapshot.remarks(crawl)]

    def _find_way_in(self, url: httpx.URL) -> Fetched:
        self.location = self.location._moved_to(url)
        way = find_way_in(self.location, self.landing.feed, self.scratch)
        self.location, self.tried = self.location._moved_to(way.url), way.tried
        self._choose(location=str(way.url))
        language = _LANGUAGE_FOLDER.match(url.path)
        if way.format == "pages" and language and not self.landing.feed.only_pages:
            # A shop's languages may be markets, with other prices.
            self._choose(only_pages=(f"/{language[1]}/",))
            crawl = (fetched := self._fetch_as("pages"))._crawl
            if crawl and any(look.state != "no_product" for look in crawl.looks.values()):
                return fetched
            self._choose(only_pages=())
        return self._fetch_as(way.format)

    def _fetch_as_shopify_or_json(self) -> Fetched:
        """Other programs give their lists Shopify's file name too."""
        try:
            return self._fetch_as("shopify")
        except FeedError as error:
            if error.cause != "unreadable":
                raise
            fetched = self._fetch_as("json")
            [body, *_] = fetched.bodies or []
            if is_web_page(body) or formats.detect(body) != "json":
                raise
            return fetched

    def _fetch_as(self, found: FeedFormat) -> Fetched:
        self._choose(format=found)
        return self.fetch()

    def _choose(self, **settings: object) -> None:
        self.landing = replace(self.landing, feed=self.landing.feed.model_copy(update=settings))


def with_scheme(source: str) -> str:
    """People type shop.example for a shop's address. A file of that name comes first."""
    found = _HOST_ALONE.fullmatch(source.strip())
    is_host = found and PublicSuffixList(accept_unknown=False).privatesuffix(found[1])
    return f"https://{source.strip()}" if is_host and not Path(source).exists() else source


def sample_minimum(crawl: Crawl, feed: FeedSettings, count: int) -> int:
    """Half of the `count` items that were found, or of a careful guess if they are a sample's."""
    pages = len(crawl.looks) + crawl.waiting
    if pages > _pages_a_run(feed):
        # The first run reads only a part of the sitemap, of which the sample says little.
        return 1
    languages = {look.language for look in crawl.looks.values() if look.items}
    guess = count * pages // len(crawl.looks) // max(1, len(languages)) // 3
    return (max(count, guess) if crawl.waiting else count) // 2


def _reach(crawl: Crawl, feed: FeedSettings) -> list[str]:
    if not crawl.waiting:
        return []
    pages, read = len(crawl.looks) + crawl.waiting, len(crawl.looks)
    products = sum(look.state == "read" for look in crawl.looks.values())
    found = [
        f"This is a sample: {read:,} of {counted(pages, 'page')}, {products:,} of them with a price"
    ]
    if (runs := -(-pages // _pages_a_run(feed))) > 1:
        found.append(
            f"Reading them all will take about {runs:,} runs. If the rackets' addresses share a "
            "word, name it with --only-pages"
        )
    return found


def _pages_a_run(feed: FeedSettings) -> int:
    in_time = int(feed.crawl_seconds / (feed.pace_seconds + _SECONDS_A_PAGE))
    return max(1, min(feed.max_pages, in_time))
