"""An invented web, served from memory beneath the real fetcher."""

from collections.abc import Callable, Mapping

import httpx

from research.fetcher import Fetcher

Served = str | bytes | httpx.Response | Callable[[httpx.Request], httpx.Response]

# Any public address passes the guard. The transport answers from memory, and connects to nothing.
_ADDRESS = "93.184.216.34"


class Web:
    """Text is served as HTML, bytes with no type, and any other URL of these hosts as a 404."""

    def __init__(
        self,
        pages: Mapping[str, Served] | None = None,
        addresses: Mapping[str, list[str]] | None = None,
    ) -> None:
        self.pages = dict(pages or {})
        self.addresses = dict(addresses or {})
        self.requests: list[str] = []

    def fetcher(self) -> Fetcher:
        return Fetcher(
            resolver=lambda host: self.addresses.get(host, [_ADDRESS]),
            transport=httpx.MockTransport(self._answer),
            sleep=lambda seconds: None,
        )

    def _answer(self, request: httpx.Request) -> httpx.Response:
        url = str(request.url.copy_with(host=request.headers["host"]))
        self.requests.append(url)
        served = self.pages.get(url, httpx.Response(404))
        if isinstance(served, str):
            return httpx.Response(200, html=served)
        if isinstance(served, bytes):
            return httpx.Response(200, content=served)
        return served if isinstance(served, httpx.Response) else served(request)
