"""One look at one page. Only the shop's own word makes a page gone."""

from dataclasses import replace
from urllib.parse import urlsplit

from ingest._crawl.memory import Look, Memory
from ingest._crawl.offers import UnsureError
from ingest._crawl.page import ShopPage
from ingest._crawl.page_items import page_items
from ingest._web.addresses import FetchError
from ingest._web.fetcher import Download, PoliteFetcher
from ingest._web.markup import decode
from ingest._web.replies import Validators
from ingest.locations import Location
from warehouse.settings.feeds import FeedSettings

_GONE = ("http_404", "http_410")


def look_at(
    url: str, fetcher: PoliteFetcher, location: Location, feed: FeedSettings, memory: Memory
) -> Look:
    """Raises FetchError for a page that could not be fetched."""
    before = memory.pages.get(url)
    try:
        download = fetcher.download(url, known=_known(before, memory))
    except FetchError as error:
        if error.cause in _GONE:
            return Look(url, "gone", memory.now)
        raise
    if before and download.is_unchanged:
        return replace(before, state="read", looked_at=memory.now, run_id=None, cause=None)
    try:
        page = ShopPage(
            decode(download.body, download.content_type, feed.encoding), download.final_url
        )
        items = page_items(page, feed)
    except UnsureError as doubt:
        return unread(url, str(doubt), memory)
    except (ValueError, RecursionError):
        return unread(url, "its markup is broken", memory)
    if not items:
        return _without_product(url, download, memory)
    hide = location.hide_secrets
    validators = location._without_secrets(download.validators)
    return Look(
        *(url, "read", memory.now),
        final_url=hide(download.final_url),
        etag=validators.etag,
        last_modified=validators.last_modified,
        settings_hash=memory.settings_hash,
        language=page.language[:20],
        items=[{hide(name): hide(value) for name, value in item.items()} for item in items],
    )


def unread(url: str, cause: str, memory: Memory) -> Look:
    before = memory.pages.get(url) or Look(url, "unread", memory.now)
    return replace(before, state="unread", looked_at=memory.now, cause=cause)


def _without_product(url: str, download: Download, memory: Memory) -> Look:
    before = memory.pages.get(url)
    if not (before and before.items):
        # A page that is gone is tried at every turn, as its product may come back.
        return Look(url, "gone" if before and before.state == "gone" else "no_product", memory.now)
    # Shops send a dropped product to its category for good. A waiting room is temporary.
    places = {urlsplit(each or url).path.rstrip("/") for each in (url, before.final_url)}
    if urlsplit(download.final_url).path.rstrip("/") not in places and not download.is_diverted:
        return Look(url, "gone", memory.now)
    return unread(url, "it no longer shows a product", memory)


def _known(before: Look | None, memory: Memory) -> Download | None:
    """Other settings, or another release, may read the same page differently."""
    if not (before and before.final_url and before.settings_hash == memory.settings_hash):
        return None
    validators = Validators(before.etag, before.last_modified)
    return Download(before.url, before.final_url, b"", "", validators)
