"""What is sent, by Chat Completions or by Responses.

Nothing tells which service is behind an address. So a request first takes the form that a server
either obeys or refuses aloud, and takes another form once that server has refused it.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from research.llm._cuts import PADDING
from research.llm._faults import Fault
from research.llm._schemas import plain_schema
from research.llm.failures import FailureClass
from research.llm.prompt import Prompt, as_json
from warehouse.settings.models import ModelSettings

# A search goes by Responses whatever `api` says, and Responses refuses these.
_CHAT_ONLY_OPTIONS = frozenset(
    {"seed", "stop", "frequency_penalty", "presence_penalty", "logit_bias", "logprobs"}
    | {"top_logprobs", "prediction", "modalities"}
)


@dataclass(frozen=True)
class Request:
    role: str
    step: str
    prompt: Prompt[Any]
    input: str
    # Options of the provider's web search. With them, the reply is what that tool found.
    web_search: dict[str, Any] | None = None
    # The classes of failure that have shown what this server needs done another way.
    avoids: frozenset[str] = frozenset()

    @property
    def instructions(self) -> str:
        if self.web_search is not None:
            return self.prompt.instructions
        return self.prompt.asking_for_json + (PADDING if "prompt_cut" in self.avoids else "")


def adapted(request: Request, failure_classes: Collection[str]) -> Request:
    request = replace(request, avoids=frozenset(failure_classes))
    tool = dict(request.web_search or {})
    if "filters_refused" not in request.avoids or "filters" not in tool:
        return request
    query = within(json.loads(request.input)["query"], tool.pop("filters")["allowed_domains"])
    return replace(request, input=as_json({"query": query}), web_search=tool)


def within(words: str, hosts: Collection[str]) -> str:
    return f"{words} {' OR '.join(f'site:{host}' for host in hosts)}".strip()


def refused_form(fault: Fault, body: dict[str, Any]) -> FailureClass | None:
    """Names the part of the body that was refused, if the next request can do without it."""
    if "max_tokens" in body and "max_completion_tokens" in fault.whole:
        return "max_tokens_refused"
    for tool in body.get("tools", []):
        if "filters" in tool and ("filters" in fault.whole or "allowed_domains" in fault.whole):
            return "filters_refused"
        if "reasoning" in body["extra_body"] and "reasoning" in fault.whole:
            return "reasoning_refused"
    return None


def body_of(settings: ModelSettings, request: Request) -> dict[str, Any]:
    if request.web_search is not None:
        return _search_body(settings, request, request.web_search)
    schema = request.prompt.schema
    shape = {"name": schema.__name__, "schema": plain_schema(schema), "strict": True}
    if settings.api == "responses":
        body = _responses_body(settings, request)
        body.setdefault("text", {})["format"] = {"type": "json_schema", **shape}
        return body
    # Ollama ignores the newer name in silence, OpenAI refuses the older, and Gemini refuses both.
    limit = "max_completion_tokens" if "max_tokens_refused" in request.avoids else "max_tokens"
    return {
        "model": settings.model,
        "messages": [
            {"role": "system", "content": request.instructions},
            {"role": "user", "content": request.input},
        ],
        "response_format": {"type": "json_schema", "json_schema": shape},
        limit: settings.max_output_tokens,
        "extra_body": settings.options,
    }


def _responses_body(settings: ModelSettings, request: Request) -> dict[str, Any]:
    options: dict[str, Any] = dict(settings.options)
    body = {
        "model": settings.model,
        "instructions": request.instructions,
        "input": request.input,
        "max_output_tokens": settings.max_output_tokens,
        "store": False,
        "extra_body": options,
    }
    # Responses has these two of Chat's options under other names.
    if effort := options.pop("reasoning_effort", None):
        given = options.get("reasoning")
        options["reasoning"] = {"effort": effort} | (given if isinstance(given, dict) else {})
    if verbosity := options.pop("verbosity", None):
        body["text"] = {"verbosity": verbosity}
    return body


def _search_body(settings: ModelSettings, request: Request, tool: dict[str, Any]) -> dict[str, Any]:
    body = _responses_body(settings, request)
    left_out = _CHAT_ONLY_OPTIONS | (
        {"reasoning"} if "reasoning_refused" in request.avoids else set()
    )
    options = {name: value for name, value in body["extra_body"].items() if name not in left_out}
    # OpenAI's search tool does not run at the lowest effort.
    if isinstance(given := options.get("reasoning"), dict) and given.get("effort") == "minimal":
        options["reasoning"] = given | {"effort": "low"}
    return body | {
        "tools": [{"type": "web_search", **tool}],
        "tool_choice": "required",
        "max_tool_calls": 1,
        "include": ["web_search_call.action.sources"],
        "extra_body": options,
    }
