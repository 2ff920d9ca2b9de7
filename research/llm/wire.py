"""One request through the openai SDK, by Chat Completions or by Responses."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import anyio
import openai
from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, Field, ValidationError

from research.llm.failures import FailureClass
from research.llm.prices import NOTHING_USED, Usage
from research.llm.prompt import Prompt
from warehouse.settings.models import ModelSettings

_NO_SEARCH = "The server made no web search. If it has none, set searxng under [research]."
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Request:
    role: str
    step: str
    prompt: Prompt[Any]
    input: str
    # Options of the provider's web search. With them, the reply is what that tool found.
    web_search: dict[str, Any] | None = None


@dataclass(frozen=True)
class Exchange:
    reply: str = ""
    usage: Usage | None = None
    failure_class: FailureClass | None = None
    failure: str | None = None
    retry_after: float | None = None


def send(settings: ModelSettings, key: str | None, request: Request, seconds: float) -> Exchange:
    """Never raises for the server's faults, and never takes longer than `seconds`."""
    try:
        # A thread of its own, as the caller's may already run an event loop.
        with start_blocking_portal() as portal:
            body = portal.call(_post, settings, key, request, seconds)
    except TimeoutError:
        return Exchange(failure_class="timeout", failure="No whole reply came in time.")
    except openai.APIStatusError as error:
        return _refused(error, key)
    except openai.APIConnectionError as error:
        # A connection that broke after the request went out may have been billed.
        cause = type(error.__cause__).__name__
        usage = NOTHING_USED if cause == "ConnectError" else None
        return Exchange("", usage, "outage", f"The connection failed ({cause}).")
    try:
        if request.web_search is not None:
            return _Response.model_validate_json(body).sources()
        kind = _Response if settings.api == "responses" else _Completion
        return kind.model_validate_json(body).exchange()
    except ValidationError:
        return Exchange(
            failure_class="outage", failure="What answered does not speak the OpenAI protocol."
        )


def may_use_proxy(address: str) -> bool:
    return urlsplit(address).hostname not in _LOOPBACK


async def _post(
    settings: ModelSettings, key: str | None, request: Request, seconds: float
) -> bytes:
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
    async with client:
        with anyio.fail_after(seconds):
            # Raw, because the SDK's parser loses the usage of a reply that was cut off.
            if settings.api == "responses" or request.web_search is not None:
                response = await client.responses.with_raw_response.create(
                    **_responses_body(settings, request)
                )
                return bytes(response.http_response.content)
            completion = await client.chat.completions.with_raw_response.create(
                **_chat_body(settings, request)
            )
            return bytes(completion.http_response.content)


def _strict_schema(request: Request) -> dict[str, Any]:
    function = openai.pydantic_function_tool(request.prompt.schema)["function"]
    return {"name": function["name"], "schema": function["parameters"], "strict": True}


def _chat_body(settings: ModelSettings, request: Request) -> dict[str, Any]:
    return {
        "model": settings.model,
        "messages": [
            {"role": "system", "content": request.prompt.instructions},
            {"role": "user", "content": request.input},
        ],
        "response_format": {"type": "json_schema", "json_schema": _strict_schema(request)},
        "max_completion_tokens": settings.max_output_tokens,
        "extra_body": settings.options,
    }


def _responses_body(settings: ModelSettings, request: Request) -> dict[str, Any]:
    body = {
        "model": settings.model,
        "instructions": request.prompt.instructions,
        "input": request.input,
        "max_output_tokens": settings.max_output_tokens,
        "store": False,
        "extra_body": settings.options,
    }
    if request.web_search is None:
        return body | {"text": {"format": {"type": "json_schema", **_strict_schema(request)}}}
    return body | {
        "tools": [{"type": "web_search", **request.web_search}],
        "tool_choice": "required",
        "max_tool_calls": 1,
        "include": ["web_search_call.action.sources"],
    }


def _refused(error: openai.APIStatusError, key: str | None) -> Exchange:
    status = error.status_code
    failure_class: FailureClass = "bad_request"
    if status in (401, 402, 403) or error.code == "insufficient_quota":
        failure_class = "unauthorised"
    elif status == 429:
        failure_class = "rate_limited"
    elif status in (408, 409) or status >= 500:
        failure_class = "outage"
    said = str(error.body.get("message", error.body) if isinstance(error.body, dict) else error)
    said = said.replace(key, "[key]") if key else said
    said = " ".join(said.encode(errors="replace").decode().split())[:300]
    wait = error.response.headers.get("retry-after", "")
    retry_after = float(wait) if wait.isdecimal() else None
    return Exchange("", NOTHING_USED, failure_class, f"HTTP {status}: {said}", retry_after)


# Compatible servers leave out much that the SDK's types promise, so these ask for less.


class _Details(BaseModel):
    cached_tokens: int | None = Field(default=None, ge=0, le=10**9)


class _Usage(BaseModel):
    input_tokens: int | None = Field(default=None, ge=0, le=10**9)
    output_tokens: int | None = Field(default=None, ge=0, le=10**9)
    input_tokens_details: _Details | None = None
    prompt_tokens: int | None = Field(default=None, ge=0, le=10**9)
    completion_tokens: int | None = Field(default=None, ge=0, le=10**9)
    prompt_tokens_details: _Details | None = None

    def counted(self, searches: int = 0) -> Usage | None:
        read = self.prompt_tokens if self.input_tokens is None else self.input_tokens
        written = self.completion_tokens if self.output_tokens is None else self.output_tokens
        details = self.input_tokens_details or self.prompt_tokens_details or _Details()
        if read is None or written is None:
            return None
        return Usage(read, written, details.cached_tokens or 0, searches)


def _ended(reply: str, usage: Usage | None, refusal: str | None, stop: str | None) -> Exchange:
    if refusal or stop == "content_filter":
        return Exchange(reply, usage, "refusal", f"The model refused: {(refusal or stop)!s:.300}")
    if stop in ("length", "max_output_tokens"):
        return Exchange(reply, usage, "cut_off", "The reply was cut off.")
    return Exchange(reply, usage)


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None

    def exchange(self) -> Exchange:
        choice = self.choices[0]
        usage = (self.usage or _Usage()).counted()
        message = choice.message
        return _ended(message.content or "", usage, message.refusal, choice.finish_reason)


class _Link(BaseModel):
    url: str | None = None
    title: str | None = None


class _Part(BaseModel):
    text: str | None = None
    refusal: str | None = None
    annotations: list[_Link] | None = None


class _Action(BaseModel):
    sources: list[_Link] | None = None


class _Item(BaseModel):
    type: str
    status: str | None = None
    content: list[_Part] | None = None
    action: _Action | None = None


class _Incomplete(BaseModel):
    reason: str | None = None


class _Response(BaseModel):
    output: list[_Item]
    status: str | None = None
    incomplete_details: _Incomplete | None = None
    usage: _Usage | None = None

    @property
    def parts(self) -> list[_Part]:
        messages = [item for item in self.output if item.type == "message"]
        return [part for item in messages for part in item.content or []]

    def exchange(self) -> Exchange:
        usage = (self.usage or _Usage()).counted()
        if self.status == "failed":
            return Exchange("", usage, "outage", "The server reports that the response failed.")
        stop = None
        if self.status == "incomplete":
            stop = (self.incomplete_details or _Incomplete()).reason or "length"
        refusal = next((part.refusal for part in self.parts if part.refusal), None)
        return _ended("".join(part.text or "" for part in self.parts), usage, refusal, stop)

    def sources(self) -> Exchange:
        """What the tool consulted, never what the model says that it found."""
        calls = [item for item in self.output if item.type == "web_search_call"]
        usage = (self.usage or _Usage()).counted(len(calls))
        if not calls and (ended := self.exchange()).failure_class:
            return ended
        if not calls:
            # Some servers accept the tool and ignore it. That is not a search that found nothing.
            return Exchange("", usage, "bad_request", _NO_SEARCH)
        if all(call.status == "failed" for call in calls):
            return Exchange("", usage, "outage", "The provider's web search failed.")
        cited = [link for part in self.parts for link in part.annotations or []]
        consulted = [link for call in calls for link in (call.action or _Action()).sources or []]
        hits = [{"url": one.url, "title": one.title or ""} for one in cited + consulted if one.url]
        return Exchange(json.dumps({"hits": hits}), usage)
