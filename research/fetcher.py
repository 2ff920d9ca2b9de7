"""Fetch a URL that nobody vouches for.

The guard has no switch. Tests and the demo replace the resolver and the transport, which sit
beneath it, so it runs there too.
"""

import asyncio
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx

from ingest._web.addresses import FetchError, checked_url, host_of, require_public
from ingest._web.fetcher import (
    MAX_BYTES,
    MAX_REDIRECTS,
    MAX_WAIT_SECONDS,
    USER_AGENT,
    Download,
    PoliteFetcher,
    Reply,
    read_reply,
    tls,
)
from research.pages import Page
from research.reading import read_body

__all__ = [
    "MAX_BYTES",
    "MAX_REDIRECTS",
    "MAX_WAIT_SECONDS",
    "USER_AGENT",
    "Download",
    "FetchError",
    "Fetcher",
]

TOTAL_SECONDS = 30.0
PACE_SECONDS = 1.0

_CONNECT_SECONDS = 8.0

# asyncio.run waits for its own executor, so a look-up that hung there would outlast the deadline.
_lookups = ThreadPoolExecutor(thread_name_prefix="resolver")


def system_resolver(host: str) -> list[str]:
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


class Fetcher(PoliteFetcher):
    """Asks any public site, and never a private address."""

    def __init__(
        self,
        *,
        resolver: Callable[[str], list[str]] = system_resolver,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        super().__init__(pace_seconds=PACE_SECONDS, total_seconds=TOTAL_SECONDS, sleep=sleep)
        self._resolver = resolver
        self._transport = transport

    def read(self, url: str) -> Page:
        """Never raises: a page that could not be read says so, and why."""
        try:
            download = self.download(url)
        except FetchError as error:
            status = "unsafe" if error.is_unsafe else "unreadable"
            return Page(url, status, cause=error.cause, detail=str(error))
        return read_body(url, download.final_url, download.body, download.content_type)

    def _allowed(self, text: str, base: httpx.URL | None = None) -> httpx.URL:
        return checked_url(text, base=base)

    async def _request(self, url: httpx.URL, headers: dict[str, str], max_bytes: int) -> Reply:
        host = host_of(url)
        try:
            addresses = await asyncio.wrap_future(_lookups.submit(self._resolver, host))
        except (OSError, UnicodeError):
            raise FetchError("dns", f"{host} has no address.") from None
        require_public(host, addresses)
        for address in addresses[:-1]:
            try:
                return await self._request_at(address, url, headers, max_bytes)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._request_at(addresses[-1], url, headers, max_bytes)

    async def _request_at(
        self, address: str, url: httpx.URL, headers: dict[str, str], max_bytes: int
    ) -> Reply:
        """Connects to the address that was checked, so a second DNS answer cannot change it."""
        host = host_of(url)
        request = httpx.Request(
            "GET",
            url.copy_with(host=address),
            headers=headers | {"Host": host},
            extensions={"sni_hostname": host, "timeout": {"connect": _CONNECT_SECONDS}},
        )
        # A new pool each time: a shared one would reuse a connection for another name on the same
        # address, and skip its certificate check. No client, so no proxy, cookie or redirect.
        async with self._transport or httpx.AsyncHTTPTransport(verify=tls()) as transport:
            return await read_reply(await transport.handle_async_request(request), max_bytes)
