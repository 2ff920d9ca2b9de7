"""Fetch pages as a polite program does: robots.txt, a pace, Retry-After and conditional requests.

A subclass says which addresses may be asked, and how to reach them.
"""

import asyncio
import ssl
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import httpx
from protego import Protego
from tenacity import Retrying, retry_if_result, stop_after_attempt

from ingest._web import replies
from ingest._web.addresses import FetchError, host_of
from ingest._web.copies import Copies, Copy
from ingest._web.replies import Validators
from warehouse._text import decode_anyhow

USER_AGENT = "PadelScout"
MAX_BYTES = 5_000_000
MAX_REDIRECTS = 5
MAX_WAIT_SECONDS = 60.0

_ROBOTS_MAX_BYTES = 1_000_000
_TRIES = 3
_REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT = (301, 308)
_WHOLE = (200, 203, 204)
_GZIP_MAGIC = b"\x1f\x8b"
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html, application/xhtml+xml, application/pdf, */*;q=0.5",
    "Accept-Encoding": "gzip",
}


@dataclass(frozen=True)
class Download:
    url: str
    final_url: str
    body: bytes
    content_type: str
    validators: Validators = field(default_factory=Validators)
    # The server says that what the caller knows still holds, and sent no body.
    is_unchanged: bool = False
    # A redirect on the way was a temporary one.
    is_diverted: bool = False


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes = b""


class AskedToWaitError(FetchError):
    """The host wants a longer pause than a job can give, so its other pages need not be tried."""


class PoliteFetcher(ABC):
    """Keep one for a whole job: it remembers each site's robots.txt, and when it last asked."""

    def __init__(
        self, *, pace_seconds: float, total_seconds: float, sleep: Callable[[float], object]
    ) -> None:
        self._pace_seconds = pace_seconds
        self._total_seconds = total_seconds
        self._sleep = sleep
        self._copies: Copies | None = None
        self._robots: dict[str, Protego | FetchError] = {}
        self._last_asked: dict[str, float] = {}
        self._crawl_delays: dict[str, float] = {}
        # By host: the status that came with Retry-After, and the wait that it asked for.
        self._pauses: dict[str, tuple[int, float]] = {}
        self._seconds_left = 0.0

    @abstractmethod
    def _allowed(self, text: str, base: httpx.URL | None = None) -> httpx.URL:
        """The URL, or a FetchError if it may not be asked. Every redirect passes here too."""

    @abstractmethod
    async def _request(self, url: httpx.URL, headers: dict[str, str], max_bytes: int) -> Reply:
        """One request, with no redirect followed."""

    def keep_copies_in(self, folder: Path) -> None:
        """From now on it asks whether a page has changed, and answers from its copy if not."""
        self._copies = Copies(folder)

    def download(
        self, url: str, *, max_bytes: int = MAX_BYTES, known: Download | None = None
    ) -> Download:
        """The body, inflated, or a FetchError. `known` is an earlier download of the caller's."""
        self._seconds_left = self._total_seconds
        found = self._follow(self._allowed(url), max_bytes, obeys_robots=True, known=known)
        is_packed = found.body.startswith(_GZIP_MAGIC)
        body = _unpacked(found.body, max_bytes) if is_packed else found.body
        return replace(found, url=url, body=body)

    def require_allowed(self, url: str) -> None:
        """Raises the FetchError that a download would, if the page may not be asked for."""
        self._seconds_left = self._total_seconds
        self._obey_robots(self._allowed(url))

    def sitemaps_of(self, url: str) -> list[str]:
        """Those that the site's robots.txt names."""
        self._seconds_left = self._total_seconds
        site = self._allowed(url)
        named = self._robots_of(site).sitemaps
        return list(
            dict.fromkeys(str(site.join("/")) + n[1:] if n[:1] == "/" else n for n in named)
        )

    def _obey_robots(self, url: httpx.URL) -> None:
        if not self._robots_of(url).can_fetch(str(url), USER_AGENT):
            raise FetchError("robots", f"The robots.txt of {url.host} forbids this page.")

    def _robots_of(self, url: httpx.URL) -> Protego:
        address = url.join("/robots.txt")
        if str(address) not in self._robots:
            self._robots[str(address)] = self._read_robots(address)
        robots = self._robots[str(address)]
        if isinstance(robots, FetchError):
            raise robots
        return robots

    def _follow(
        self, url: httpx.URL, max_bytes: int, *, obeys_robots: bool, known: Download | None = None
    ) -> Download:
        is_diverted = False
        for _ in range(MAX_REDIRECTS + 1):
            if obeys_robots:
                self._obey_robots(url)
            copy = self._copies.get(str(url)) if self._copies else None
            # Validators hold for the address that gave them, and for no other on the way to it.
            if is_known := bool(known and known.final_url == str(url)):
                assert known
                copy = Copy(known.validators, known.content_type, b"")
            conditions = replies.conditions(copy.validators) if copy else {}
            reply = self._ask_patiently(url, conditions, max_bytes)
            if reply.status in _REDIRECTS and "location" in reply.headers:
                is_diverted |= reply.status not in _PERMANENT
                url = self._allowed(reply.headers["location"], url)
                continue
            is_unchanged = reply.status == 304 and bool(conditions)
            if not (copy and is_unchanged):
                copy = self._kept(url, reply)
            return Download(
                *(str(url), str(url), copy.body, copy.content_type, copy.validators),
                is_unchanged=is_unchanged and is_known,
                is_diverted=is_diverted,
            )
        raise FetchError("redirects", f"It redirects more than {MAX_REDIRECTS} times.")

    def _kept(self, url: httpx.URL, reply: Reply) -> Copy:
        if reply.status not in _WHOLE:
            raise FetchError(
                f"http_{reply.status}", f"{host_of(url)} answered HTTP {reply.status}."
            )
        content_type = reply.headers.get("content-type", "")
        copy = Copy(replies.validators_of(reply.headers), content_type, reply.body)
        if self._copies:
            self._copies.put(str(url), copy)
        return copy

    def _read_robots(self, url: httpx.URL) -> Protego | FetchError:
        """RFC 9309: no file allows everything, and a file that cannot be reached, nothing."""
        try:
            body = self._follow(url, _ROBOTS_MAX_BYTES, obeys_robots=False).body
        except FetchError as error:
            if error.cause.startswith("http_4") and error.cause != "http_429":
                return Protego.parse("")
            is_asked_to_wait = isinstance(error, AskedToWaitError)
            if error.is_unsafe or is_asked_to_wait or error.cause in ("dns", "network", "timeout"):
                return error
            return FetchError("robots_unreadable", f"Its robots.txt could not be read. {error}")
        robots = Protego.parse(decode_anyhow(body))
        self._crawl_delays[host_of(url)] = robots.crawl_delay(USER_AGENT) or 0.0
        return robots

    def _ask_patiently(self, url: httpx.URL, conditions: dict[str, str], max_bytes: int) -> Reply:
        host = host_of(url)

        def ask_in_turn() -> Reply:
            self._wait_for_turn(host)
            reply = self._ask(url, conditions, max_bytes)
            self._pauses.pop(host, None)
            if reply.status >= 400 and (wait := replies.retry_after(reply.headers)):
                self._pauses[host] = reply.status, wait
            return reply

        # Retry-After holds for all of a host's pages, so `_wait_for_turn` does the waiting.
        retrying = Retrying(
            retry=retry_if_result(lambda _: host in self._pauses),
            stop=stop_after_attempt(_TRIES),
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        return retrying(ask_in_turn)

    def _ask(self, url: httpx.URL, conditions: dict[str, str], max_bytes: int) -> Reply:
        host, started = host_of(url), time.monotonic()
        try:
            request = self._request(url, _HEADERS | conditions, max_bytes)
            return asyncio.run(asyncio.wait_for(request, self._seconds_left))
        except (TimeoutError, httpx.TimeoutException):
            trouble = f"{host} took more than {self._total_seconds:g} s."
            raise FetchError("timeout", trouble) from None
        except (httpx.HTTPError, OSError) as error:
            detail = str(error) or type(error).__name__
            raise FetchError("network", f"{host} could not be reached: {detail}") from None
        finally:
            self._last_asked[host] = time.monotonic()
            self._seconds_left -= self._last_asked[host] - started

    def _wait_for_turn(self, host: str) -> None:
        if host not in self._last_asked:
            return
        status, pause = self._pauses.get(host, (None, 0.0))
        gap = max(self._pace_seconds, self._crawl_delays.get(host, 0.0), pause)
        wait = self._last_asked[host] + gap - time.monotonic()
        if wait > MAX_WAIT_SECONDS and gap == pause:
            trouble = f"{host} answered HTTP {status}, and asked for a wait of {pause:,.0f} s."
            raise AskedToWaitError(f"http_{status}", trouble)
        if wait > MAX_WAIT_SECONDS:
            raise AskedToWaitError("robots", f"{host} asks for {gap:g} s between requests.")
        if wait > 0:
            self._sleep(wait)


@cache
def tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def read_reply(response: httpx.Response, max_bytes: int) -> Reply:
    """Only a whole page's body is read."""
    if response.status_code not in _WHOLE:
        return Reply(response.status_code, response.headers)
    if replies.content_encoding(response) not in ("", "identity", *replies.COMPRESSED):
        raise FetchError("encoding", "It is compressed in a way that was not asked for.")
    body = bytearray()
    try:
        async for chunk in replies.body_chunks(response):
            body += chunk
            if len(body) > max_bytes:
                raise _too_large(max_bytes)
    except zlib.error:
        raise _damaged() from None
    return Reply(response.status_code, response.headers, bytes(body))


def _unpacked(body: bytes, max_bytes: int) -> bytes:
    """A file that is itself in gzip, as many sitemaps are."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        inflated = inflater.decompress(body, max_bytes + 1)
    except zlib.error:
        raise _damaged() from None
    if len(inflated) > max_bytes:
        raise _too_large(max_bytes)
    if not inflater.eof or inflater.unused_data.startswith(_GZIP_MAGIC):
        raise _damaged()
    return inflated


def _damaged() -> FetchError:
    return FetchError("encoding", "Its compressed body is damaged, cut short, or comes in parts.")


def _too_large(max_bytes: int) -> FetchError:
    return FetchError("too_large", f"It is larger than {max_bytes:,} bytes.")
