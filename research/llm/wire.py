"""One request through the openai SDK, by Chat Completions or by Responses."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import anyio
import openai
from anyio.from_thread import start_blocking_portal
from pydantic import ValidationError

from research.llm._cuts import is_cut, may_be_cut
from research.llm._faults import NO_CREDIT, Fault, fault_in
from research.llm._replies import NO_SEARCH, Billed, Completion, Exchange, Response
from research.llm._requests import Request, body_of, refused_form
from research.llm.failures import WORTH_RETRYING
from research.llm.prices import NOTHING_USED
from warehouse.settings.models import ModelSettings

__all__ = ["Exchange", "Request", "may_use_proxy", "send"]

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def send(settings: ModelSettings, key: str | None, request: Request, seconds: float) -> Exchange:
    """Never raises for the server's faults, and never takes longer than `seconds`."""
    body = body_of(settings, request)
    try:
        # A thread of its own, as the caller's may already run an event loop.
        with start_blocking_portal() as portal:
            status, headers, content = portal.call(_post, settings, key, request, body, seconds)
    except TimeoutError:
        return Exchange(failure_class="timeout", failure="No whole reply came in time.")
    except openai.APIConnectionError as error:
        # A connection that broke after the request went out may have been billed.
        cause = type(error.__cause__).__name__
        usage = NOTHING_USED if cause == "ConnectError" else None
        return Exchange("", usage, "outage", f"The connection failed ({cause}).")
    if fault := fault_in(status, content):
        refused = _refused(fault, headers, body, key)
        if status < 300:
            # The model may have begun, and been paid for, before the error.
            with suppress(ValidationError):
                usage = Billed.model_validate_json(content).used()
                if usage or fault.status >= 500:
                    return replace(refused, usage=usage)
        return refused
    try:
        if request.web_search is not None:
            return Response.model_validate_json(content).sources()
        kind = Completion if "messages" in body else Response
        return _unless_cut(kind.model_validate_json(content).exchange(), request)
    except ValidationError:
        return Exchange(
            failure_class="outage", failure="What answered does not speak the OpenAI protocol."
        )


def may_use_proxy(address: str) -> bool:
    return urlsplit(address).hostname not in _LOOPBACK


async def _post(
    settings: ModelSettings, key: str | None, request: Request, body: dict[str, Any], seconds: float
) -> tuple[int, Mapping[str, str], bytes]:
    client = openai.AsyncOpenAI(
        base_url=settings.address,
        # Given no key, the SDK would send OPENAI_API_KEY to whichever server this is.
        api_key=key or "none",
        # The SDK's own retries would triple the requests, and its time-out is for each read.
        max_retries=0,
        timeout=None,
        default_headers={"X-PadelScout-Role": request.role, "X-PadelScout-Step": request.step},
        http_client=openai.DefaultAsyncHttpxClient(
            follow_redirects=False, trust_env=may_use_proxy(str(settings.address))
        ),
    )
    api: Any = client.chat.completions if "messages" in body else client.responses
    async with client:
        with anyio.fail_after(seconds):
            try:
                # Raw, because the SDK's parser loses the usage of a reply that was cut off.
                response = (await api.with_raw_response.create(**body)).http_response
            except openai.APIStatusError as error:
                response = error.response
            return response.status_code, response.headers, bytes(response.content)


def _refused(
    fault: Fault, headers: Mapping[str, str], body: dict[str, Any], key: str | None
) -> Exchange:
    said = fault.said.replace(key, "[key]") if key else fault.said
    said = " ".join(said.encode(errors="replace").decode().split())[:400].rstrip(".")
    failure, failure_class = f"HTTP {fault.status}: {said or 'no message'}.", fault.failure_class
    if fault.is_out_of_credit:
        failure = f"{NO_CREDIT} {failure}"
    elif failure_class == "bad_request":
        failure_class = refused_form(fault, body) or failure_class
        is_about_search = fault.status == 404 or re.search("tool|search", fault.whole)
        if "tools" in body and failure_class == "bad_request" and is_about_search:
            failure = f"{failure} {NO_SEARCH}"
        elif fault.status == 404 and "model" not in fault.whole:
            failure = f"{failure} A server's address usually ends in /v1."
    wait = fault.retry_after(headers) if failure_class in WORTH_RETRYING else None
    return Exchange("", NOTHING_USED, failure_class, failure, wait)


def _unless_cut(exchange: Exchange, request: Request) -> Exchange:
    prompt = request.instructions + request.input
    read = exchange.usage.input_tokens if exchange.usage else 0
    is_sure = is_cut(prompt, read)
    if not is_sure and not may_be_cut(prompt, read):
        return exchange
    failure = f"The server cut the prompt: it read {read} tokens of {len(prompt)} characters."
    return Exchange(exchange.reply, exchange.usage, "prompt_cut", failure, None if is_sure else 0)
