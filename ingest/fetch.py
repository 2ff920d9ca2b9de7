"""Bring a feed's bytes to the disk, patiently and within limits."""

import hashlib
import logging
import threading
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import httpx

from ingest import limits
from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.formats import shopify
from ingest.locations import Location
from ingest.values import read_moment
from warehouse import clock
from warehouse.settings.feeds import FeedSettings

RETRY_WAITS = (1.0, 2.0, 4.0)
LONGEST_RETRY_AFTER = 120
_REDIRECTS = 10
_PASSING_TROUBLE = {408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}
_HEADERS = {"User-Agent": "PadelScout (price comparison feed reader)", "Accept-Encoding": "gzip"}

# Both would log URLs, keys included, as soon as any program turned logging on.
for _library in ("httpx", "httpcore"):
    logging.getLogger(_library).setLevel(logging.WARNING)


@dataclass(frozen=True)
class Validators:
    """What lets a server answer that nothing has changed."""

    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True)
class Fetched:
    # None when the server says that the feed has not changed.
    bodies: list[Body] | None
    validators: Validators = Validators()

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
) -> Fetched:
    if location.path:
        return Fetched([Body.of(location.path)])
    assert location.url
    with httpx.Client(headers=_HEADERS, timeout=feed.timeout_seconds) as client:
        download = _Download(client, location.url.host, stop or threading.Event())
        if feed.format == "shopify":
            return Fetched(list(_pages(download, location.url, scratch)))
        validators = download.get(location.url, scratch / "feed", known)
    if validators is None:
        return Fetched(None, known or Validators())
    if location.hide_secrets(repr(validators)) != repr(validators):
        validators = Validators()
    return Fetched([Body.of(scratch / "feed")], validators)


def _pages(download: "_Download", url: httpx.URL, scratch: Path) -> Iterator[Body]:
    seen: set[str] = set()
    for number in range(1, limits.PAGES + 2):
        file = scratch / f"page-{number}"
        try:
            download.get(shopify.page_url(url, number), file)
            products = shopify.products(body := Body.of(file))
        except FeedError as error:
            raise FeedError(error.cause, f"Page {number}: {error}") from None
        if not products:
            return
        if body.digest in seen:
            raise FeedError(
                "unreadable",
                f"Page {number} repeats an earlier page, so the feed's end cannot be found. "
                "The location should be the shop's own /products.json.",
            )
        seen.add(body.digest)
        yield body
    raise limits.exceeded(limits.PAGES, "pages")


class _TryAgainError(Exception):
    def __init__(self, trouble: str, wait: float = 0) -> None:
        self.trouble = trouble
        self.wait = wait


class _Download:
    """All the requests for one feed, which share its limits of bytes and time."""

    def __init__(self, client: httpx.Client, host: str, stop: threading.Event) -> None:
        self._client = client
        self._host = host
        self._stop = stop
        self._bytes = 0
        self._deadline = time.monotonic() + limits.DOWNLOAD_SECONDS

    def get(self, url: httpx.URL, file: Path, known: Validators | None = None) -> Validators | None:
        """None if `known` still holds. An error of httpx is never quoted: it may hold the URL."""
        for pause in (*RETRY_WAITS, None):
            self._check_time()
            try:
                return self._try(url, file, known)
            except _TryAgainError as error:
                trouble, wait = error.trouble, error.wait
            except httpx.TimeoutException:
                trouble, wait = "did not answer within timeout_seconds", 0
            except httpx.ConnectError as error:
                is_tls = "CERTIFICATE" in str(error)
                trouble, wait = "has a bad certificate" if is_tls else "could not be reached", 0
            except (httpx.UnsupportedProtocol, httpx.InvalidURL, UnicodeError):
                raise self._failure("sent us to an address that cannot be fetched.") from None
            except (httpx.HTTPError, zlib.error):
                trouble, wait = "broke off its answer", 0
            if wait > LONGEST_RETRY_AFTER:
                raise self._failure(f"{trouble}, and asked for a wait of {wait:,.0f} seconds.")
            if pause is not None:
                self._stop.wait(max(pause, wait))
        raise self._failure(
            f"{trouble}, in {len(RETRY_WAITS) + 1} tries. If this lasts, check the location."
        )

    def _try(self, url: httpx.URL, file: Path, known: Validators | None) -> Validators | None:
        asked = {
            "If-None-Match": known and known.etag,
            "If-Modified-Since": known and known.last_modified,
        }
        conditions = {name: value for name, value in asked.items() if value}
        request = self._client.build_request("GET", url, headers=conditions)
        # httpx would follow redirects itself, but would read each one's body without a limit.
        for _ in range(_REDIRECTS):
            response = self._client.send(request, stream=True)
            try:
                if response.next_request:
                    request = response.next_request
                    continue
                if response.status_code == 304 and conditions:
                    return None
                self._require_success(response)
                self._save(response, file)
                return Validators(_echoable(response, "ETag"), _echoable(response, "Last-Modified"))
            finally:
                response.close()
        raise self._failure(f"redirected more than {_REDIRECTS} times. Check the location.")

    def _require_success(self, response: httpx.Response) -> None:
        status = response.status_code
        trouble = f"answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if status in _PASSING_TROUBLE:
            raise _TryAgainError(trouble, _retry_after(response))
        if status != 200:
            what = "key in the location" if status in (401, 403) else "location"
            raise self._failure(f"{trouble}. Check the {what}.")

    def _save(self, response: httpx.Response, file: Path) -> None:
        too_large = limits.exceeded(limits.DOWNLOADED_BYTES, "bytes downloaded")
        stated = response.headers.get("Content-Length", "")
        if stated.isdecimal() and float(stated) > limits.DOWNLOADED_BYTES:
            raise too_large
        size = self._bytes
        with file.open("wb") as saved:
            for chunk in _decoded(response):
                if (size := size + len(chunk)) > limits.DOWNLOADED_BYTES:
                    raise too_large
                self._check_time()
                saved.write(chunk)
        self._bytes = size

    def _check_time(self) -> None:
        if self._stop.is_set() or time.monotonic() > self._deadline:
            raise limits.exceeded(limits.DOWNLOAD_SECONDS, "seconds to download")

    def _failure(self, trouble: str) -> FeedError:
        return FeedError("unreachable", f"{self._host} {trouble}")


def _decoded(response: httpx.Response) -> Iterator[bytes]:
    """httpx would inflate each chunk whole, and a small one can hold a great deal."""
    if response.headers.get("Content-Encoding", "").lower() not in ("gzip", "x-gzip", "deflate"):
        yield from response.iter_raw()
        return
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    for chunk in response.iter_raw():
        while chunk:
            if inflater.eof:
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
            yield inflater.decompress(chunk, 1 << 20)
            chunk = inflater.unconsumed_tail or inflater.unused_data
    yield inflater.flush()
    if not inflater.eof:
        raise _TryAgainError("broke off its answer")


def _echoable(response: httpx.Response, header: str) -> str | None:
    value: str = response.headers.get(header, "")
    return value if 0 < len(value) < 500 and value.isascii() and value.isprintable() else None


def _retry_after(response: httpx.Response) -> float:
    stated = response.headers.get("Retry-After", "").strip()
    if stated.replace(".", "", 1).isdecimal():
        return float(stated)
    moment = read_moment(stated)
    return (moment - clock.now()).total_seconds() if moment else 0
