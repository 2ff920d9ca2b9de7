"""What comes back, by Chat Completions or by Responses."""

import json
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from research.llm.failures import FailureClass
from research.llm.prices import Usage

NO_SEARCH = "The server made no web search. If it has none, set searxng under [research]."

_CUT_OFF = ("length", "max_output_tokens", "max_tokens", "model_length")
_ENDING = 1_000


@dataclass(frozen=True)
class Exchange:
    reply: str = ""
    usage: Usage | None = None
    failure_class: FailureClass | None = None
    failure: str | None = None
    # Seconds until a second attempt. With it, one is made even if the class is a final one.
    retry_after: float | None = None


# Compatible servers leave out much that the SDK's types promise, so these ask for less.


_Count = Annotated[int, Field(ge=0, le=10**9)] | None


class _Details(BaseModel):
    cached_tokens: _Count = None
    cache_write_tokens: _Count = None
    cache_creation_tokens: _Count = None
    reasoning_tokens: _Count = None


class _Usage(BaseModel):
    input_tokens: _Count = None
    output_tokens: _Count = None
    input_tokens_details: _Details | None = None
    output_tokens_details: _Details | None = None
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None
    total_tokens: _Count = None
    # Anthropic's own names, which gateways pass on.
    cache_read_input_tokens: _Count = None
    cache_creation_input_tokens: _Count = None

    def counted(self, searches: int = 0) -> Usage | None:
        read = self.input_tokens or self.prompt_tokens
        written = self.output_tokens or self.completion_tokens
        # A server that does not count sends zeros, and no prompt is empty.
        if not read or {self.output_tokens, self.completion_tokens, self.total_tokens} == {None}:
            return None
        of_input = self.input_tokens_details or self.prompt_tokens_details or _Details()
        of_output = self.output_tokens_details or self.completion_tokens_details or _Details()
        cached = of_input.cached_tokens or self.cache_read_input_tokens or 0
        stored = of_input.cache_write_tokens or of_input.cache_creation_tokens
        stored = stored or self.cache_creation_input_tokens or 0
        if cached + stored > read:
            # This server counts the cache beside the input, and not within it.
            read += cached + stored
        written, thought = written or 0, of_output.reasoning_tokens or 0
        if thought > written:
            written += thought
        # Gemini's thinking is charged as output, and shows only in the total.
        written = max(written, (self.total_tokens or 0) - read)
        return Usage(read, written, cached, searches, stored)


class Billed(BaseModel):
    """Any reply, an error too."""

    usage: _Usage | None = None

    def used(self, searches: int = 0) -> Usage | None:
        return self.usage.counted(searches) if self.usage else None


def _ended(reply: str, usage: Usage | None, refusal: str | None, stop: str | None) -> Exchange:
    stop = (stop or "").lower()
    if refusal or stop.startswith(("content_filter", "refusal")):
        return Exchange(reply, usage, "refusal", f"The model refused: {refusal or stop:.300}")
    if stop in _CUT_OFF and _is_a_loop(reply):
        return Exchange(reply, usage, "looped", "It repeated itself until it was cut off.")
    if stop in _CUT_OFF:
        return Exchange(reply, usage, "cut_off", "The reply was cut off.")
    if stop == "error":
        return Exchange(reply, usage, "outage", "The server reports that the response failed.")
    return Exchange(reply, usage)


def _is_a_loop(reply: str) -> bool:
    """Nothing bounds a list, so a small model may fill one with the same item for ever."""
    ending = reply[-_ENDING:]
    return len(ending) == _ENDING and ending[-_ENDING // 5 :] in ending[: _ENDING // 2]


class _Chunk(BaseModel):
    type: str = "text"
    text: str | None = None


class _Message(BaseModel):
    content: str | list[_Chunk] | None = None
    refusal: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(chunk.text or "" for chunk in self.content if chunk.type == "text")
        return self.content or ""


class _Choice(BaseModel):
    # Gemini sends none when its thinking has used up the limit.
    message: _Message | None = None
    finish_reason: str | None = None


class Completion(Billed):
    choices: list[_Choice] = Field(min_length=1)

    def exchange(self) -> Exchange:
        choice = self.choices[0]
        message = choice.message or _Message()
        return _ended(message.text, self.used(), message.refusal, choice.finish_reason)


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


class Response(Billed):
    output: list[_Item]
    status: str | None = None
    incomplete_details: _Incomplete | None = None

    @property
    def parts(self) -> list[_Part]:
        messages = [item for item in self.output if item.type == "message"]
        return [part for item in messages for part in item.content or []]

    def exchange(self) -> Exchange:
        usage = self.used()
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
        usage = self.used(len(calls))
        if not calls and (ended := self.exchange()).failure_class:
            return ended
        if not calls:
            # Some servers accept the tool and ignore it. That is not a search that found nothing.
            return Exchange("", usage, "bad_request", NO_SEARCH)
        if all(call.status == "failed" for call in calls):
            return Exchange("", usage, "outage", "The provider's web search failed.")
        cited = [link for part in self.parts for link in part.annotations or []]
        consulted = [link for call in calls for link in (call.action or _Action()).sources or []]
        hits = [{"url": one.url, "title": one.title or ""} for one in cited + consulted if one.url]
        return Exchange(json.dumps({"hits": hits}), usage)
