"""Fetch the rest of a feed whose reply names its next page in a header."""

from pathlib import Path

import httpx

from ingest import limits
from ingest._download import Download
from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.locations import Location


async def later_pages(
    download: Download, location: Location, reply: httpx.Response, scratch: Path
) -> list[Body]:
    """One page that fails fails the run, as part of a shop must not land for all of it."""
    bodies: list[Body] = []
    seen = {reply.url}
    while stated := _next(reply):
        number = len(bodies) + 2
        if number > limits.PAGES:
            raise limits.exceeded(limits.PAGES, "pages", hint="Ask for larger pages.")
        try:
            url = reply.url.join(stated)
        except (httpx.InvalidURL, ValueError):
            url = reply.url
        if url in seen or not (location._is_own(url) or url.netloc == reply.url.netloc):
            raise FeedError(
                "unreadable",
                f"The feed says that its page {number} is an earlier one, or on another host, so "
                "its end cannot be found. Ask for it in one piece.",
            )
        seen.add(url)
        try:
            reply = await download.get(url, file := scratch / f"page-{number}")
        except FeedError as error:
            raise FeedError(error.cause, f"Page {number}: {error}") from None
        bodies.append(Body.of(file))
    return bodies


def _next(reply: httpx.Response) -> str | None:
    """Daisycon has a header of its own."""
    stated: str | None = reply.headers.get("X-Next-Url") or reply.links.get("next", {}).get("url")
    return stated
