"""Fetch from the one shop that the operator named, and from nowhere else."""

import time
from collections.abc import Callable

import httpx

from ingest._web.addresses import FetchError
from ingest._web.fetcher import PoliteFetcher, Reply, read_reply, tls
from ingest.locations import Location
from warehouse.settings.feeds import FeedSettings


class ShopFetcher(PoliteFetcher):
    """The operator vouches for the shop's address, so it may be a private one, as a feed's may."""

    def __init__(
        self, location: Location, feed: FeedSettings, sleep: Callable[[float], object] = time.sleep
    ) -> None:
        super().__init__(
            pace_seconds=feed.pace_seconds, total_seconds=feed.timeout_seconds, sleep=sleep
        )
        self._location = location

    def slow_down(self) -> None:
        """For a shop that says "too many requests", and not for how long."""
        self._pace_seconds *= 2

    def _allowed(self, text: str, base: httpx.URL | None = None) -> httpx.URL:
        try:
            url = base.join(text.strip()) if base else httpx.URL(text.strip())
            is_own, host = self._location._is_own(url), url.host
        except (httpx.InvalidURL, ValueError):
            raise FetchError("bad_url", "It is not a URL.") from None
        if not is_own:
            raise FetchError("other_host", f"It leads away from the shop, to {host[:100]}.")
        return url.copy_with(fragment=None)

    async def _request(self, url: httpx.URL, headers: dict[str, str], max_bytes: int) -> Reply:
        headers |= self._location._headers_for(url)
        async with httpx.AsyncClient(verify=tls(), timeout=None) as client:
            try:
                async with client.stream("GET", url, headers=headers) as response:
                    return await read_reply(response, max_bytes)
            except (httpx.InvalidURL, UnicodeError):
                raise FetchError("bad_url", "It redirects to what is not a URL.") from None
