"""What a sitemap, a feed or a listed page holds. A part is read whole, or it has failed."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import feedparser
from selectolax.lexbor import LexborHTMLParser

from ingest._stray_output import trim
from ingest._web import sitemaps
from ingest._web.sitemaps import (
    MAX_ENTRIES,
    MAX_SITEMAP_BYTES,
    MAX_URL_LENGTH,
    Entry,
    bounded,
    declares_entities,
    not_a,
    whole_url,
)
from research.fetcher import Fetcher, FetchError
from research.pages import normalise
from research.reading import MAX_TEXT_LENGTH
from research.reading._notices import may_be_notice
from research.reading.html import _own_text
from research.watch.keys import page_key, site_of

__all__ = ["MAX_ENTRIES", "MAX_SITEMAP_BYTES", "READERS", "Entry", "Listing"]

_MAX_TITLE_LENGTH = 300
_FEED_END = re.compile(rb"</(rss|feed|rdf:RDF)\s*>")
_NOT_A_PAGE = re.compile(r"\.(jpe?g|png|gif|webp|avif|svg|mp4|zip|xml|rss)$", re.IGNORECASE)


@dataclass(frozen=True)
class Listing:
    entries: list[Entry] = field(default_factory=list)
    # The files of a sitemap index.
    sitemaps: list[Entry] = field(default_factory=list)
    # A listed page's own words.
    title: str = ""
    lines: list[str] = field(default_factory=list)
    is_page: bool = False
    may_be_notice: bool = False


def read_sitemap(fetcher: Fetcher, url: str) -> Listing:
    sitemap = sitemaps.read_sitemap(fetcher, url, MAX_SITEMAP_BYTES, MAX_ENTRIES)
    return Listing(sitemap.entries, sitemap.sitemaps)


def read_feed(fetcher: Fetcher, url: str) -> Listing:
    download = fetcher.download(url)
    # Without its zero bytes, UTF-16 reads as ASCII.
    markup = download.body.replace(b"\0", b"")
    if b"<!ENTITY" in markup:
        raise declares_entities()
    try:
        # Given bytes or text, the library would try them as a file name or a URL.
        feed = feedparser.parse(
            io.BytesIO(trim(download.body)),
            response_headers={"content-type": download.content_type},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    except (ValueError, LookupError, AssertionError, OverflowError) as error:
        raise FetchError("malformed", f"It is not well formed ({error}).") from None
    if not feed.get("version"):
        raise not_a("feed")
    # The library forgives a feed that breaks off, and the rest would then be news tomorrow.
    if feed.bozo and not _FEED_END.search(markup):
        raise FetchError("malformed", "It is cut short.")
    return Listing(bounded(_feed_entry(entry, download.final_url) for entry in feed.entries))


def read_page(fetcher: Fetcher, url: str) -> Listing:
    page = fetcher.read(url)
    if page.status not in ("read", "empty") or not (page.text or page.links):
        raise FetchError(page.cause or "empty", page.detail or "It holds nothing.")
    own_keys = {page_key(url), page_key(page.final_url or url)}
    site = site_of(page.final_url or url)
    links = (
        Entry(link[:MAX_URL_LENGTH])
        for link in page.links
        if site_of(link) == site and page_key(link) not in own_keys and not _NOT_A_PAGE.search(link)
    )
    return Listing(
        bounded(links),
        title=page.title,
        lines=page.text.splitlines(),
        is_page=True,
        may_be_notice=may_be_notice(page),
    )


READERS: dict[str, Callable[[Fetcher, str], Listing]] = {
    "sitemap": read_sitemap,
    "feed": read_feed,
    "page": read_page,
}


def _feed_entry(entry: Any, base: str) -> Entry:
    def moment(name: str) -> datetime | None:
        with suppress(TypeError, ValueError):
            # Bypass feedparser's own lookup, which replaces a missing date with another field's.
            return datetime(*dict.get(entry, name, ())[:6])
        return None

    words = LexborHTMLParser(entry.get("title", "")).text(separator=" ")
    title = normalise(words)[:_MAX_TITLE_LENGTH] or None
    # The whole article is in content:encoded, or in Atom's content.
    pieces = [entry.get("summary", ""), *(one.get("value", "") for one in entry.get("content", ()))]
    lines = [line for piece in dict.fromkeys(pieces) for line in _own_text(piece).splitlines()]
    link = entry.get("link")
    return Entry(
        whole_url(link, base) if link else (entry.get("id") or title or "")[:MAX_URL_LENGTH],
        moment("updated_parsed"),
        moment("published_parsed"),
        title,
        "\n".join(dict.fromkeys(lines))[:MAX_TEXT_LENGTH] or None,
    )
