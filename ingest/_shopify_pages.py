"""Fetch a Shopify shop page by page. It prices by visitor, and its pages name no currency."""

import json
import re
from pathlib import Path

import httpx

from ingest import limits
from ingest._download import Download
from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.formats import shopify

_COOKIE = "cart_currency"
_CART_BYTES = 100_000


def ask_for_currency(
    client: httpx.AsyncClient, url: httpx.URL, currency: str | None, country: str | None
) -> httpx.URL:
    """Some shops heed the parameter, some the cookie, and some only the buyer's country."""
    if currency:
        # httpx files the cookies of a host with no dot under this name.
        client.cookies.set(_COOKIE, currency, url.host if "." in url.host else f"{url.host}.local")
    asked = {"currency": currency, "country": url.params.get("country", country)}
    return url.copy_merge_params({name: value for name, value in asked.items() if value})


async def pages(
    download: Download, url: httpx.URL, scratch: Path, currency: str | None
) -> list[Body]:
    bodies: dict[str, Body] = {}
    is_stated = False
    for number in range(1, limits.PAGES + 2):
        file = scratch / f"page-{number}"
        try:
            reply = await download.get(shopify.page_url(url, number), file)
            products = shopify.products(body := Body.of(file))
        except FeedError as error:
            raise FeedError(error.cause, f"Page {number}: {error}") from None
        for cookie in reply.cookies.jar:
            if cookie.name == _COOKIE:
                is_stated |= _check(cookie.value, currency)
        if not products:
            if currency and bodies and not is_stated:
                _check(await _cart_currency(download, url, scratch / "cart"), currency)
            return list(bodies.values())
        if body.digest in bodies:
            raise FeedError(
                "unreadable",
                f"Page {number} repeats an earlier page, so the feed's end cannot be found. "
                "The location should be the shop's own /products.json.",
            )
        bodies[body.digest] = body
    raise limits.exceeded(limits.PAGES, "pages")


async def _cart_currency(download: Download, url: httpx.URL, file: Path) -> object:
    """The empty cart is priced as the pages were. A shop that hides it is not refused for that."""
    path = httpx.URL(shopify.shop_url(url)).path.rstrip("/") + "/cart.js"
    try:
        await download.get(url.copy_with(path=path), file, retry=False)
        with file.open("rb") as saved:
            cart = json.loads(saved.read(_CART_BYTES))
    except (FeedError, ValueError, RecursionError):
        return None
    return cart.get("currency") if isinstance(cart, dict) else None


def _check(stated: object, currency: str | None) -> bool:
    """Whether the shop named a currency. Raises if it named another."""
    if not isinstance(stated, str) or not re.fullmatch("[A-Za-z]{3}", stated):
        return False
    if currency and stated.upper() != currency:
        raise FeedError(
            "other_currency",
            f"The shop was asked for prices in {currency}, and answered in {stated.upper()}. Set "
            f"the feed's country to one that it sells to in {currency}, or use that market's "
            "address as the location, such as https://shop.example/es-es.",
        )
    return True
