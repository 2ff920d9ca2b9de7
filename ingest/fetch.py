"""Bring a feed's bytes to the disk, patiently and within limits."""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from ingest import _store_api, limits
from ingest._crawl.crawling import Crawl, crawl
from ingest._crawl.memory import Memory
from ingest._crawl.snapshot import write_snapshot
from ingest._download import Download
from ingest._linked_pages import later_pages
from ingest._shopify_pages import ask_for_currency, pages
from ingest._web.replies import Validators, conditions, validators_of
from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.formats._detection import is_web_page
from ingest.locations import Location
from warehouse import clock
from warehouse.settings.feeds import FeedSettings

__all__ = ["Fetched", "Validators", "fetch"]

RETRY_WAITS = (1.0, 2.0, 4.0)
LONGEST_RETRY_AFTER = 120
_STOP_POLL_SECONDS = 0.2
_HEADERS = {"User-Agent": "PadelScout (price comparison feed reader)", "Accept-Encoding": "gzip"}

# Both would log URLs, keys included, as soon as any program turned logging on.
for _library in ("httpx", "httpcore"):
    logging.getLogger(_library).setLevel(logging.WARNING)


@dataclass(frozen=True)
class Fetched:
    # None when the server says that the feed has not changed.
    bodies: list[Body] | None
    validators: Validators = field(default_factory=Validators)
    _crawl: Crawl | None = None
    # Where the location's redirects led.
    _final_url: httpx.URL | None = field(default=None, repr=False)

    @property
    def body_hash(self) -> str:
        return hashlib.sha256("".join(b.digest for b in self.bodies or ()).encode()).hexdigest()


def fetch(
    location: Location,
    feed: FeedSettings,
    scratch: Path,
    *,
    known: Validators | None = None,
    stop: threading.Event | None = None,
    currency: str | None = None,
    _memory: Memory | None = None,
) -> Fetched:
    """A Shopify shop is asked for its prices in `currency`."""
    stop = stop or threading.Event()
    if feed.format == "pages":
        if location.path:
            trouble = (
                'format = "pages" reads a shop as it stands, from its sitemap\'s URL, and no file.'
            )
            raise FeedError("unreadable", trouble)
        found = crawl(location, feed, _memory or Memory(clock.now()), stop)
        return Fetched([write_snapshot(found, scratch / "pages")], _crawl=found)
    if location.path:
        return Fetched([Body.of(location.path)])
    download = _download(location, feed, scratch, known or Validators(), currency)
    return asyncio.run(_in_time(download, stop))


async def _in_time(download: Awaitable[Fetched], stop: threading.Event) -> Fetched:
    """One deadline covers every connection, header, redirect, body, wait and page."""
    task = asyncio.ensure_future(download)
    with suppress(TimeoutError):
        async with asyncio.timeout(limits.DOWNLOAD_SECONDS):
            while not (task.done() or stop.is_set()):
                await asyncio.wait([task], timeout=_STOP_POLL_SECONDS)
    if task.done():
        return task.result()
    # asyncio.run cancels what is left, which closes its connection.
    raise limits.exceeded(limits.DOWNLOAD_SECONDS, "seconds to download")


async def _download(
    location: Location, feed: FeedSettings, scratch: Path, known: Validators, currency: str | None
) -> Fetched:
    assert location.url
    async with httpx.AsyncClient(headers=_HEADERS, timeout=feed.timeout_seconds) as client:
        download = Download(client, location, RETRY_WAITS, LONGEST_RETRY_AFTER)
        if feed.format == "shopify":
            url = ask_for_currency(client, location.url, currency, feed.country)
            return Fetched(await pages(download, url, scratch, currency))
        if feed.format == "woocommerce":
            return Fetched(await _store_api.pages(download, location.url, scratch, feed.encoding))
        reply = await download.get(location.url, scratch / "feed", conditions(known))
        if reply.status_code == 304:
            return Fetched(None, known)
        body = Body.of(scratch / "feed")
        later = [] if is_web_page(body) else await later_pages(download, location, reply, scratch)
    # The first page's validators say nothing of the others.
    validators = Validators() if later else location._without_secrets(validators_of(reply.headers))
    return Fetched([body, *later], validators, _final_url=reply.url)
