"""Find pages: by the provider's web search, or by SearXNG. A result is a lead, never evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from json import loads
from typing import Any

import anyio
import httpx
from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, JsonValue, OnErrorOmit, ValidationError

from research.llm._requests import within
from research.llm.client import Model, Service
from research.llm.prices import NOTHING_USED
from research.llm.prompt import as_json, read_prompt
from research.llm.wire import Exchange, Request, may_use_proxy
from research.watch.keys import _without_tracking, page_key
from warehouse.settings.research import ResearchSettings
from warehouse.workspace import Workspace

MAX_HITS = 15
MAX_QUERY_BYTES = 1_000


@dataclass(frozen=True)
class Query:
    words: str
    hosts: Sequence[str] = ()

    def __str__(self) -> str:
        return within(self.words, self.hosts).encode()[:MAX_QUERY_BYTES].decode(errors="ignore")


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
        send = partial(
            _ask_searxng, settings.searxng, _working_engines(model.workspace, settings.searxng)
        )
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
        url = _without_tracking(hit.url)
        distinct.setdefault(page_key(url), hit.model_copy(update={"url": url}))
    return list(distinct.values())[:MAX_HITS]


class _Result(Hit):
    engine: str | None = None
    engines: list[str] | None = None


class _Searxng(BaseModel):
    # Some results are no pages, and have no URL.
    results: list[OnErrorOmit[_Result]]
    # Each is an engine's name and its trouble.
    unresponsive_engines: list[JsonValue] = []


def _working_engines(workspace: Workspace, address: str) -> set[str] | None:
    """Those behind the last search that found something. None if no search has."""
    with workspace.read() as connection:
        last = connection.execute(
            """
            select reply
            from research.model_requests join research.model_replies using (call_id)
            where api = 'searxng' and address = ? and contains(reply, '"url"')
            order by started_at desc
            limit 1
            """,
            [address],
        ).fetchone()
    return set(loads(last[0]).get("engines", [])) if last else None


def _was_blind(query: str, down: list[JsonValue], working: set[str] | None) -> bool:
    """Whether an empty search is an outage.

    SearXNG names the engines that are down, as one nearly always is, but not those that answered.
    """
    if working:
        return working <= {str(one[0] if isinstance(one, list) and one else one) for one in down}
    # Any engine finds something on the whole web, but a few sites may well hold nothing.
    if "site:" not in query:
        return True
    return working is None and "suspended" not in str(down).lower()


def _ask_searxng(
    address: str, working: set[str] | None, request: Request, seconds: float
) -> Exchange:
    failed, query = partial(Exchange, "", NOTHING_USED), loads(request.input)["query"]
    try:
        with start_blocking_portal() as portal:
            response = portal.call(_get, address, query, seconds)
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
    results, down = [one for one in found.results if one.url], found.unresponsive_engines
    if down and not results and _was_blind(query, down, working):
        return failed(
            "outage",
            f"SearXNG found nothing while its engines were down: {as_json(down):.300}. "
            "Wait, or enable other engines in its settings.",
        )
    engines = {name for one in results for name in one.engines or [one.engine or ""] if name}
    hits = Hits(hits=list(results[:MAX_HITS])).model_dump()
    return Exchange(as_json(hits | {"engines": sorted(engines)}), NOTHING_USED)


async def _get(address: str, query: str, seconds: float) -> httpx.Response:
    # The operator named this address, and it is often a private one, so the fetcher cannot serve.
    async with httpx.AsyncClient(timeout=None, trust_env=may_use_proxy(address)) as client:
        with anyio.fail_after(seconds):
            url = f"{address.removesuffix('/search')}/search"
            return await client.get(url, params={"q": query, "format": "json"})
