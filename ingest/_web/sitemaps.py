"""What a sitemap or a sitemap index lists. One is read whole, or it has failed."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import urljoin
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ingest._stray_output import trim
from ingest._web.addresses import FetchError
from ingest._web.fetcher import PoliteFetcher
from ingest._web.markup import decode
from warehouse import clock

# The sitemap protocol allows 50 MiB and 50,000 entries. Some sites overrun the second.
MAX_SITEMAP_BYTES = 50 * 2**20
MAX_ENTRIES = 100_000
MAX_URL_LENGTH = 2048

_MAX_DEPTH = 20
_MAX_TRANSLATIONS = 50
_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#?\w{1,32};)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    modified_at: datetime | None = None
    published_at: datetime | None = None
    title: str | None = None
    summary: str | None = None
    # Its addresses in other languages, by hreflang.
    translations: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sitemap:
    entries: list[Entry] = field(default_factory=list)
    # The files of a sitemap index.
    sitemaps: list[Entry] = field(default_factory=list)


def read_sitemap(
    fetcher: PoliteFetcher,
    url: str,
    max_bytes: int = MAX_SITEMAP_BYTES,
    max_entries: int = MAX_ENTRIES,
) -> Sitemap:
    download = fetcher.download(url, max_bytes=max_bytes)
    return parse_sitemap(download.body, download.final_url, max_entries)


def parse_sitemap(body: bytes, url: str, max_entries: int = MAX_ENTRIES) -> Sitemap:
    if not body.isascii():
        # The parser is given UTF-8, so the declaration that may name another encoding goes.
        body = re.sub(r"<\?xml\s[^<>]*>", "", decode(body, ""), count=1).encode()
    body = trim(body).lstrip()
    if body.startswith((b"http://", b"https://")):
        lines = body.decode().split(maxsplit=max_entries)
        return Sitemap(bounded((Entry(line[:MAX_URL_LENGTH]) for line in lines), max_entries))
    if re.match(rb"<!doctype html|<html", body, re.IGNORECASE):
        raise not_a("sitemap")
    body = _BARE_AMPERSAND.sub(lambda found: b"&amp;" if found[0] == b"&" else found[0], body)
    try:
        events = iterparse(io.BytesIO(body), ("start", "end"), forbid_dtd=True)
        _, root = next(events)
        namespace, brace, name = root.tag.lower().rpartition("}")
        if name not in ("urlset", "sitemapindex"):
            raise not_a("sitemap")
        entries = bounded(_sitemap_entries(events, root, namespace + brace, url), max_entries)
    except DefusedXmlException:
        raise declares_entities() from None
    except (ParseError, LookupError, ValueError) as error:
        raise FetchError("malformed", f"It is cut short, or is not XML ({error}).") from None
    return Sitemap(entries) if name == "urlset" else Sitemap(sitemaps=entries)


def _sitemap_entries(
    events: Iterator[tuple[str, Any]], root: Any, namespace: str, base: str
) -> Iterator[Entry]:
    """Drops each element as it ends, so that memory holds the entries and no tree."""
    wanted = {f"{namespace}loc": "loc", f"{namespace}lastmod": "lastmod"}
    fields: dict[str, str] = {}
    translations: list[str] = []
    path = [root]
    for event, element in events:
        if event == "start":
            path.append(element)
            if len(path) > _MAX_DEPTH:
                raise FetchError("malformed", "Its elements nest too deeply for a sitemap.")
            continue
        path.pop()
        if len(path) == 2 and element.tag.lower() in wanted:
            fields[wanted[element.tag.lower()]] = (element.text or "").strip()
        elif element.tag.endswith("}publication_date"):
            fields["published"] = (element.text or "").strip()
        elif element.get("hreflang") and len(translations) < _MAX_TRANSLATIONS:
            translations.append(whole_url(element.get("href", "").strip(), base))
        elif len(path) == 1:
            if fields.get("loc"):
                moments = _moment(fields.get("lastmod")), _moment(fields.get("published"))
                yield Entry(
                    whole_url(fields["loc"], base), *moments, translations=tuple(translations)
                )
            fields, translations = {}, []
        if path:
            del path[-1][:]


def whole_url(link: str, base: str) -> str:
    if not link.startswith(("https://", "http://")):
        with suppress(ValueError):
            link = urljoin(base, link)
    return link[:MAX_URL_LENGTH]


def _moment(text: str | None) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return clock.to_utc(datetime.fromisoformat(text or ""))
    return None


def bounded(entries: Iterator[Entry], most: int = MAX_ENTRIES) -> list[Entry]:
    kept = []
    for entry in entries:
        kept.append(entry)
        if len(kept) > most:
            raise FetchError("too_large", f"It lists more than {most:,} entries.")
    return kept


def not_a(name: str) -> FetchError:
    return FetchError(
        "wrong_format", f"It is not a {name}. If that lasts, check the input's url and format."
    )


def declares_entities() -> FetchError:
    return FetchError("entities", "It declares a document type or entities, which are never read.")
