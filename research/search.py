"""Find pages: by the provider's web search, or by SearXNG. A result is a lead, never evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from json import loads
from typing import Any

import anyio
import httpx
from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, JsonValue, ValidationError

from research.llm.client import Model, Service
from research.llm.prices import NOTHING_USED
from research.llm.prompt import read_prompt
from research.llm.wire import Exchange, Request, may_use_proxy
from warehouse.settings.research import ResearchSettings

MAX_HITS = 15
MAX_QUERY_BYTES = 1_000


@dataclass(frozen=True)
class Query:
    words: str
    hosts: Sequence[str] = ()

    def __str__(self) -> str:
        sites = " OR ".join(f"site:{host}" for host in self.hosts)
        return f"{self.words} {sites}".strip().encode()[:MAX_QUERY_BYTES].decode(errors="ignore")


class Hit(BaseModel):
    url: str
    title: str | None = None
    content: str | None = None


class Hits(BaseModel):
    hits: list[Hit]


PROMPT = read_prompt(Hits, "search")


def search(model: Model, settings: ResearchSettings, step: str, query: Query) -> list[Hit]:
    """Raises ModelError if the search could not be made, which is not a search with no hits."""
    if settings.searxng:
        send = partial(_ask_searxng, settings.searxng)
        model = replace(model, service=Service("searxng", "searxng", settings.searxng, send))
        found = model.ask(step, PROMPT, {"query": str(query)})
    else:
        tool: dict[str, Any] = {}
        if query.hosts:
            tool["filters"] = {"allowed_domains": list(query.hosts)}
        if settings.country:
            tool["user_location"] = {"type": "approximate", "country": settings.country}
        found = model.ask(step, PROMPT, {"query": str(Query(query.words))}, web_search=tool)
    distinct: dict[str, Hit] = {}
    for hit in found.hits:
        distinct.setdefault(hit.url, hit)
    return list(distinct.values())[:MAX_HITS]


class _Searxng(BaseModel):
    results: list[Hit]
    unresponsive_engines: list[JsonValue] = []


def _ask_searxng(address: str, request: Request, seconds: float) -> Exchange:
    failed = partial(Exchange, "", NOTHING_USED)
    try:
        with start_blocking_portal() as portal:
            response = portal.call(_get, address, loads(request.input)["query"], seconds)
    except TimeoutError:
        return failed("timeout", f"SearXNG at {address} did not answer in time.")
    except httpx.HTTPError:
        return failed("outage", f"SearXNG could not be reached. Check that {address} is up.")
    if response.status_code == 403:
        return failed(
            "unauthorised", "SearXNG refused. Add json to search.formats in its settings."
        )
    if response.status_code == 429:
        return failed("rate_limited", "SearXNG limits the rate. Let this machine past its limiter.")
    try:
        found = _Searxng.model_validate_json(response.content)
    except ValidationError:
        return failed(
            "outage",
            f"{address} gave no search results (HTTP {response.status_code}). "
            "Check searxng under [research].",
        )
    if found.unresponsive_engines and not found.results:
        return failed("outage", "SearXNG found nothing while some of its engines were down.")
    return Exchange(Hits(hits=found.results[:MAX_HITS]).model_dump_json(), NOTHING_USED)


async def _get(address: str, query: str, seconds: float) -> httpx.Response:
    # The operator named this address, and it is often a private one, so the fetcher cannot serve.
    async with httpx.AsyncClient(timeout=None, trust_env=may_use_proxy(address)) as client:
        with anyio.fail_after(seconds):
            url = f"{address.removesuffix('/search')}/search"
            return await client.get(url, params={"q": query, "format": "json"})
