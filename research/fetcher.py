"""Fetch a URL that nobody vouches for.

The guard has no switch. Tests and the demo replace the resolver and the transport, which sit
beneath it, so it runs there too.
"""

import asyncio
import socket
import ssl
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import httpx
from protego import Protego

from research.addresses import FetchError, checked_url, host_of, require_public
from research.pages import Page
from research.reading import read_body

__all__ = ["Download", "FetchError", "Fetcher"]

USER_AGENT = "PadelScout"
MAX_BYTES = 5_000_000
MAX_REDIRECTS = 5
TOTAL_SECONDS = 30.0
PACE_SECONDS = 1.0
MAX_WAIT_SECONDS = 60.0

_ROBOTS_MAX_BYTES = 1_000_000
_CONNECT_SECONDS = 8.0
_REDIRECTS = (301, 302, 303, 307, 308)
_GZIP_MAGIC = b"\x1f\x8b"
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html, application/xhtml+xml, application/pdf, */*;q=0.5",
    "Accept-Encoding": "gzip",
}

# asyncio.run waits for its own executor, so a look-up that hung there would outlast the deadline.
_lookups = ThreadPoolExecutor(thread_name_prefix="resolver")


@dataclass(frozen=True)
class Download:
    url: str
    final_url: str
    body: bytes
    content_type: str


@dataclass(frozen=True)
class _Reply:
    headers: httpx.Headers
    redirect: str | None
    body: bytes


def system_resolver(host: str) -> list[str]:
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


class Fetcher:
    """Keep one for a whole job: it remembers each site's robots.txt, and when it last asked."""

    def __init__(
        self,
        *,
        resolver: Callable[[str], list[str]] = system_resolver,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._resolver = resolver
        self._transport = transport
        self._sleep = sleep
        self._robots: dict[str, Protego | FetchError] = {}
        self._last_asked: dict[str, float] = {}
        self._crawl_delays: dict[str, float] = {}
        self._seconds_left = 0.0

    def read(self, url: str) -> Page:
        """Never raises: a page that could not be read says so, and why."""
        try:
            download = self.download(url)
        except FetchError as error:
            status = "unsafe" if error.is_unsafe else "unreadable"
            return Page(url, status, cause=error.cause, detail=str(error))
        return read_body(url, download.final_url, download.body, download.content_type)

    def download(self, url: str, *, max_bytes: int = MAX_BYTES) -> Download:
        """The body, inflated, or a FetchError."""
        self._seconds_left = TOTAL_SECONDS
        final_url, reply = self._follow(checked_url(url), max_bytes, obeys_robots=True)
        body = _inflate(reply.body, max_bytes) if reply.body.startswith(_GZIP_MAGIC) else reply.body
        return Download(url, str(final_url), body, reply.headers.get("content-type", ""))

    def _follow(
        self, url: httpx.URL, max_bytes: int, *, obeys_robots: bool
    ) -> tuple[httpx.URL, _Reply]:
        for _ in range(MAX_REDIRECTS + 1):
            if obeys_robots and not self._robots_of(url).can_fetch(str(url), USER_AGENT):
                raise FetchError("robots", f"The robots.txt of {url.host} forbids this page.")
            reply = self._ask(url, max_bytes)
            if reply.redirect is None:
                return url, reply
            url = checked_url(reply.redirect, base=url)
        raise FetchError("redirects", f"It redirects more than {MAX_REDIRECTS} times.")

    def _robots_of(self, url: httpx.URL) -> Protego:
        address = url.join("/robots.txt")
        if str(address) not in self._robots:
            self._robots[str(address)] = self._read_robots(address)
        robots = self._robots[str(address)]
        if isinstance(robots, FetchError):
            raise robots
        return robots

    def _read_robots(self, url: httpx.URL) -> Protego | FetchError:
        """RFC 9309: no file allows everything, and a file that cannot be reached, nothing."""
        try:
            _, reply = self._follow(url, _ROBOTS_MAX_BYTES, obeys_robots=False)
        except FetchError as error:
            if error.cause.startswith("http_4") and error.cause != "http_429":
                return Protego.parse("")
            if error.is_unsafe or error.cause in ("dns", "network", "timeout"):
                return error
            return FetchError("robots_unreadable", f"Its robots.txt could not be read. {error}")
        robots = Protego.parse(reply.body.decode("utf-8-sig", errors="replace"))
        self._crawl_delays[host_of(url)] = robots.crawl_delay(USER_AGENT) or 0.0
        return robots

    def _ask(self, url: httpx.URL, max_bytes: int) -> _Reply:
        host = host_of(url)
        self._wait_for_turn(host)
        started = time.monotonic()
        try:
            return asyncio.run(asyncio.wait_for(self._request(url, max_bytes), self._seconds_left))
        except (TimeoutError, httpx.TimeoutException):
            raise FetchError("timeout", f"{host} took more than {TOTAL_SECONDS:g} s.") from None
        except (httpx.HTTPError, OSError) as error:
            detail = str(error) or type(error).__name__
            raise FetchError("network", f"{host} could not be reached: {detail}") from None
        finally:
            self._last_asked[host] = time.monotonic()
            self._seconds_left -= self._last_asked[host] - started

    def _wait_for_turn(self, host: str) -> None:
        if host not in self._last_asked:
            return
        gap = max(PACE_SECONDS, self._crawl_delays.get(host, 0.0))
        wait = self._last_asked[host] + gap - time.monotonic()
        if wait > MAX_WAIT_SECONDS:
            raise FetchError("robots", f"{host} asks for {gap:g} s between requests.")
        if wait > 0:
            self._sleep(wait)

    async def _request(self, url: httpx.URL, max_bytes: int) -> _Reply:
        host = host_of(url)
        try:
            addresses = await asyncio.wrap_future(_lookups.submit(self._resolver, host))
        except (OSError, UnicodeError):
            raise FetchError("dns", f"{host} has no address.") from None
        require_public(host, addresses)
        for address in addresses[:-1]:
            try:
                return await self._request_at(address, url, max_bytes)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._request_at(addresses[-1], url, max_bytes)

    async def _request_at(self, address: str, url: httpx.URL, max_bytes: int) -> _Reply:
        """Connects to the address that was checked, so a second DNS answer cannot change it."""
        host = host_of(url)
        request = httpx.Request(
            "GET",
            url.copy_with(host=address),
            headers=_HEADERS | {"Host": host},
            extensions={"sni_hostname": host, "timeout": {"connect": _CONNECT_SECONDS}},
        )
        # A new pool each time: a shared one would reuse a connection for another name on the same
        # address, and skip its certificate check. No client, so no proxy, cookie or redirect.
        async with self._transport or httpx.AsyncHTTPTransport(verify=_tls()) as transport:
            response = await transport.handle_async_request(request)
            if response.status_code in _REDIRECTS and "location" in response.headers:
                return _Reply(response.headers, response.headers["location"], b"")
            if response.status_code not in (200, 203, 204):
                raise FetchError(
                    f"http_{response.status_code}", f"{host} answered HTTP {response.status_code}."
                )
            return _Reply(response.headers, None, await _body(response, max_bytes))


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _body(response: httpx.Response, max_bytes: int) -> bytes:
    """Reads the raw stream, as httpx would inflate a whole chunk before it could be counted."""
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip", "deflate"):
        raise FetchError("encoding", "It is compressed in a way that was not asked for.")
    assert isinstance(response.stream, httpx.AsyncByteStream)
    body = bytearray()
    async for chunk in response.stream:
        body += chunk
        if len(body) > max_bytes:
            raise _too_large(max_bytes)
    is_compressed = body and encoding not in ("", "identity")
    return _inflate(bytes(body), max_bytes) if is_compressed else bytes(body)


def _inflate(body: bytes, max_bytes: int) -> bytes:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        inflated = inflater.decompress(body, max_bytes + 1)
    except zlib.error:
        raise FetchError("encoding", "Its compressed body is damaged.") from None
    if len(inflated) > max_bytes:
        raise _too_large(max_bytes)
    if not inflater.eof or inflater.unused_data.startswith(_GZIP_MAGIC):
        raise FetchError("encoding", "Its compressed body is cut short, or comes in parts.")
    return inflated


def _too_large(max_bytes: int) -> FetchError:
    return FetchError("too_large", f"It is larger than {max_bytes:,} bytes.")
