"""What a sitemap, a feed or a listed page holds. A part is read whole, or it has failed."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import urljoin
from xml.etree.ElementTree import ParseError

import feedparser
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from selectolax.lexbor import LexborHTMLParser

from ingest._stray_output import trim
from research.fetcher import Fetcher, FetchError
from research.pages import normalise
from research.watch.keys import page_key, site_of
from warehouse import clock

# The sitemap protocol allows 50 MiB and 50,000 entries. Some sites overrun the second.
MAX_SITEMAP_BYTES = 50 * 2**20
MAX_ENTRIES = 100_000

_MAX_DEPTH = 20
_MAX_URL_LENGTH = 2048
_MAX_TITLE_LENGTH = 300
_MAX_SUMMARY_LENGTH = 2000
_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#?\w{1,32};)", re.DOTALL)
_FEED_END = re.compile(rb"</(rss|feed|rdf:RDF)\s*>")
_NOT_A_PAGE = re.compile(r"\.(jpe?g|png|gif|webp|avif|svg|mp4|zip|xml|rss)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    modified_at: datetime | None = None
    published_at: datetime | None = None
    title: str | None = None
    summary: str | None = None


@dataclass(frozen=True)
class Listing:
    entries: list[Entry] = field(default_factory=list)
    # The files of a sitemap index.
    sitemaps: list[Entry] = field(default_factory=list)
    # A listed page's own words.
    title: str = ""
    lines: list[str] = field(default_factory=list)


def read_sitemap(fetcher: Fetcher, url: str) -> Listing:
    download = fetcher.download(url, max_bytes=MAX_SITEMAP_BYTES)
    body = trim(download.body).removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith((b"http://", b"https://")):
        lines = body.decode(errors="replace").split(maxsplit=MAX_ENTRIES)
        return Listing(_bounded(Entry(line[:_MAX_URL_LENGTH]) for line in lines))
    if re.match(rb"<!doctype html|<html", body, re.IGNORECASE):
        raise _not_a("sitemap")
    body = _BARE_AMPERSAND.sub(lambda found: b"&amp;" if found[0] == b"&" else found[0], body)
    try:
        events = iterparse(io.BytesIO(body), ("start", "end"), forbid_dtd=True)
        _, root = next(events)
        namespace, brace, name = root.tag.rpartition("}")
        if name not in ("urlset", "sitemapindex"):
            raise _not_a("sitemap")
        entries = _bounded(_sitemap_entries(events, root, namespace + brace, download.final_url))
    except DefusedXmlException:
        raise _declares_entities() from None
    except (ParseError, LookupError, ValueError) as error:
        raise FetchError("malformed", f"It is cut short, or is not XML ({error}).") from None
    return Listing(entries) if name == "urlset" else Listing(sitemaps=entries)


def read_feed(fetcher: Fetcher, url: str) -> Listing:
    download = fetcher.download(url)
    # Without its zero bytes, UTF-16 reads as ASCII.
    markup = download.body.replace(b"\0", b"")
    if b"<!ENTITY" in markup:
        raise _declares_entities()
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
        raise _not_a("feed")
    # The library forgives a feed that breaks off, and the rest would then be news tomorrow.
    if feed.bozo and not _FEED_END.search(markup):
        raise FetchError("malformed", "It is cut short.")
    return Listing(_bounded(_feed_entry(entry, download.final_url) for entry in feed.entries))


def read_page(fetcher: Fetcher, url: str) -> Listing:
    page = fetcher.read(url)
    if page.status not in ("read", "empty") or not (page.text or page.links):
        raise FetchError(page.cause or "empty", page.detail or "It holds nothing.")
    own_keys = {page_key(url), page_key(page.final_url or url)}
    site = site_of(page.final_url or url)
    links = (
        Entry(link[:_MAX_URL_LENGTH])
        for link in page.links
        if site_of(link) == site and page_key(link) not in own_keys and not _NOT_A_PAGE.search(link)
    )
    return Listing(_bounded(links), title=page.title, lines=page.text.splitlines())


READERS: dict[str, Callable[[Fetcher, str], Listing]] = {
    "sitemap": read_sitemap,
    "feed": read_feed,
    "page": read_page,
}


def _sitemap_entries(
    events: Iterator[tuple[str, Any]], root: Any, namespace: str, base: str
) -> Iterator[Entry]:
    """Drops each element as it ends, so that memory holds the entries and no tree."""
    wanted = {f"{namespace}loc": "loc", f"{namespace}lastmod": "lastmod"}
    fields: dict[str, str] = {}
    path = [root]
    for event, element in events:
        if event == "start":
            path.append(element)
            if len(path) > _MAX_DEPTH:
                raise FetchError("malformed", "Its elements nest too deeply for a sitemap.")
            continue
        path.pop()
        if len(path) == 2 and element.tag in wanted:
            fields[wanted[element.tag]] = (element.text or "").strip()
        elif element.tag.endswith("}publication_date"):
            fields["published"] = (element.text or "").strip()
        elif len(path) == 1:
            if fields.get("loc"):
                moments = _moment(fields.get("lastmod")), _moment(fields.get("published"))
                yield Entry(_whole_url(fields["loc"], base), *moments)
            fields = {}
        if path:
            del path[-1][:]


def _feed_entry(entry: Any, base: str) -> Entry:
    def moment(name: str) -> datetime | None:
        with suppress(TypeError, ValueError):
            # Asked in its own way, the library answers a missing date with another.
            return datetime(*dict.get(entry, name, ())[:6])
        return None

    def plain(markup: str, length: int) -> str | None:
        return normalise(LexborHTMLParser(markup).text(separator=" "))[:length] or None

    title = plain(entry.get("title", ""), _MAX_TITLE_LENGTH)
    link = entry.get("link")
    return Entry(
        _whole_url(link, base) if link else (entry.get("id") or title or "")[:_MAX_URL_LENGTH],
        moment("updated_parsed"),
        moment("published_parsed"),
        title,
        plain(entry.get("summary", ""), _MAX_SUMMARY_LENGTH),
    )


def _whole_url(link: str, base: str) -> str:
    if not link.startswith(("https://", "http://")):
        with suppress(ValueError):
            link = urljoin(base, link)
    return link[:_MAX_URL_LENGTH]


def _moment(text: str | None) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return clock.to_utc(datetime.fromisoformat(text or ""))
    return None


def _bounded(entries: Iterator[Entry]) -> list[Entry]:
    kept = []
    for entry in entries:
        kept.append(entry)
        if len(kept) > MAX_ENTRIES:
            raise FetchError("too_large", f"It lists more than {MAX_ENTRIES:,} entries.")
    return kept


def _not_a(name: str) -> FetchError:
    return FetchError(
        "wrong_format", f"It is not a {name}. If that lasts, check the input's url and format."
    )


def _declares_entities() -> FetchError:
    return FetchError("entities", "It declares a document type or entities, which are never read.")
