"""Fetch a WooCommerce shop through its Store API: the products, then their variations."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx

from ingest import limits
from ingest._download import Download, NotFoundError
from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.findings import Findings
from ingest.formats import _woocommerce

_ROUTE = "/wc/store/v1/products"
_PAGE_SIZE = 100
_MOST_ASKED_SINGLY = 200
# Oldest first, so that a product that is added meanwhile moves no other to a page already read.
_PAGING = {"per_page": str(_PAGE_SIZE), "orderby": "id", "order": "asc"}
# These choose products. The variations of those products have no category or brand of their own.
_FILTERS = re.compile(r"(category|brand|tag|search|include|sku|slug)(\W.*|_operator)?")


def endpoints(url: httpx.URL) -> Iterator[httpx.URL]:
    """The location is the shop's address, or the API's. A shop with plain links has no /wp-json."""
    if "/wc/store" in f"{url.path}{url.params.get('rest_route', '')}":
        yield url
        return
    folder = url.path.rstrip("/")
    yield url.copy_with(path=f"{folder}/wp-json{_ROUTE}")
    yield url.copy_with(path=f"{folder}/").copy_merge_params({"rest_route": _ROUTE})


async def pages(
    download: Download, url: httpx.URL, scratch: Path, encoding: str | None
) -> list[Body]:
    *first, last = endpoints(url)
    for endpoint in first:
        try:
            return await _Shop(download, endpoint, scratch, encoding).read()
        except NotFoundError:
            continue
    return await _Shop(download, last, scratch, encoding).read()


class _Shop:
    def __init__(
        self, download: Download, endpoint: httpx.URL, scratch: Path, encoding: str | None
    ) -> None:
        self._download, self._endpoint = download, endpoint
        self._scratch, self._encoding = scratch, encoding
        self._bodies: list[Body] = []
        self._seen: set[int] = set()
        # By variation, its product.
        self._parents: dict[int, int] = {}

    async def read(self) -> list[Body]:
        await self._read_list(self._endpoint)
        plain = self._endpoint
        for name in filter(_FILTERS.fullmatch, self._endpoint.params):
            plain = plain.copy_remove_param(name)
        # An old shop cannot list variations, and gives them one by one.
        with suppress(NotFoundError):
            await self._read_variations(plain)
        missing = sorted(self._parents.keys() - self._seen)
        if len(missing) > _MOST_ASKED_SINGLY:
            raise limits.exceeded(_MOST_ASKED_SINGLY, "variations that its lists leave out")
        for variation in missing:
            await self._read_one(plain, variation)
        return self._bodies

    async def _read_variations(self, plain: httpx.URL) -> None:
        variations = plain.copy_set_param("type", "variation")
        if self._parents and plain == self._endpoint:
            await self._read_list(variations)
        elif parents := sorted(set(self._parents.values())):
            for start in range(0, len(parents), _PAGE_SIZE):
                chosen = ",".join(map(str, parents[start : start + _PAGE_SIZE]))
                await self._read_list(variations.copy_set_param("parent", chosen))

    async def _read_list(self, url: httpx.URL) -> None:
        digests, totals = set(), set()
        for number in count(1):
            if len(self._bodies) >= limits.PAGES + _MOST_ASKED_SINGLY or number > limits.PAGES:
                hint = "Add ?category= and the slug of its rackets' category to the location."
                raise limits.exceeded(limits.PAGES, "pages", hint=hint)
            try:
                reply, is_empty = await self._get(url.copy_merge_params(_PAGING | {"page": number}))
            except FeedError as error:
                if number == 1 and isinstance(error, NotFoundError):
                    raise
                raise FeedError(error.cause, f"Page {number}: {error}") from None
            totals.add(reply.headers.get("X-WP-Total"))
            if is_empty:
                break
            if self._bodies[-1].digest in digests:
                raise FeedError(
                    "unreadable",
                    f"Page {number} repeats an earlier page, so the list's end cannot be found. "
                    "A cache in front of the shop may be ignoring the page's number.",
                )
            digests.add(self._bodies[-1].digest)
            if reply.headers.get("X-WP-TotalPages") == str(number):
                break
        if len(totals - {None, "0"}) > 1:
            raise FeedError(
                "unreadable",
                "The shop's count of products changed while they were read, so one may have been "
                "missed. Run it again.",
            )

    async def _read_one(self, url: httpx.URL, product_id: int) -> None:
        if route := url.params.get("rest_route"):
            url = url.copy_set_param("rest_route", f"{route.rstrip('/')}/{product_id}")
        else:
            url = url.copy_with(path=f"{url.path.rstrip('/')}/{product_id}")
        try:
            await self._get(url)
        except NotFoundError:
            return

    async def _get(self, url: httpx.URL) -> tuple[httpx.Response, bool]:
        file = self._scratch / f"page-{len(self._bodies)}"
        reply = await self._download.get(url, file)
        stated = _woocommerce.listed(body := Body.of(file), self._encoding)
        for product in _woocommerce.products(stated, Findings()):
            self._seen.add(product.id)
            self._parents |= {child.id: product.id for child in product.variations}
        self._bodies += [body] if stated else []
        return reply, not stated
