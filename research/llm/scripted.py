"""A stand-in for a model and a search engine, on loopback, for the demo and the tests.

It speaks Chat Completions, Responses and SearXNG, and keeps every request. Its replies come from a
script, so they exercise the SDK and the gates, and measure no model.
"""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from warehouse.settings.models import ModelSettings

MODEL_NAME = "scripted-not-a-model"


@dataclass(frozen=True)
class Asked:
    role: str
    step: str
    # What the role was given. For a search it is {"query": ...}.
    data: Any
    path: str
    body: dict[str, Any]
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Status:
    """An HTTP reply, exactly as given."""

    code: int
    body: str = '{"error": {"message": "A scripted fault."}}'
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Refusal:
    reason: str = "A scripted refusal."


@dataclass(frozen=True)
class CutOff:
    text: str = '{"unfinish'


@dataclass(frozen=True)
class Trickle:
    """Sends a space now and then, and never ends: no time-out for one read would stop it."""


# A dict is sent as JSON, a str as the model's raw text, and a list holds a search's URLs.
Answer = dict[str, Any] | str | list[str] | Status | Refusal | CutOff | Trickle


class ScriptedServer:
    def __init__(self, script: Callable[[Asked], Answer]) -> None:
        self.script = script
        self.requests: list[Asked] = []
        # What a GET of each path answers, such as a list of models.
        self.documents: dict[str, object] = {}
        self.stopping = threading.Event()
        self._faults: list[Exception] = []

    def __enter__(self) -> Self:
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *a: _Handler(self, *a))
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()
        if self._faults:
            raise self._faults[0]

    @property
    def search_address(self) -> str:
        return f"http://127.0.0.1:{self._server.server_port}"

    @property
    def address(self) -> str:
        return f"{self.search_address}/v1"

    @property
    def toml(self) -> str:
        """A [models] section that points here. The prices are invented."""
        return (
            f'\n[models]\nmodel = "{MODEL_NAME}"\naddress = "{self.address}"\n'
            "input_price = 0.25\ncached_input_price = 0.025\noutput_price = 2.00\n"
        )

    def settings(self, **changes: Any) -> ModelSettings:
        prices = {"input_price": "0.25", "cached_input_price": "0.025", "output_price": "2"}
        return ModelSettings(**{"model": MODEL_NAME, "address": self.address} | prices | changes)

    def count(self, role: str | None = None) -> int:
        return sum(role in (None, asked.role) for asked in self.requests)

    def answer(self, asked: Asked) -> Status | Trickle:
        self.requests.append(asked)
        try:
            answer = self.script(asked)
        except Exception as fault:
            # Raised when the server stops, so that a broken script does not pass for an outage.
            self._faults.append(fault)
            return Status(400)
        if isinstance(answer, Status | Trickle):
            return answer
        if asked.path == "/search" and isinstance(answer, list):
            return Status(200, json.dumps({"results": [{"url": url} for url in answer]}))
        wrap = _response if asked.path.endswith("/responses") else _completion
        return Status(200, json.dumps(wrap(asked, answer)))


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, scripted: ScriptedServer, *arguments: Any) -> None:
        self.scripted = scripted
        super().__init__(*arguments)

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if url.path != "/search":
            found = self.scripted.documents.get(url.path)
            self._send(Status(404) if found is None else Status(200, json.dumps(found)))
            return
        body = {name: values[0] for name, values in parse_qs(url.query).items()}
        self._reply(Asked("search", "", {"query": body.get("q")}, url.path, body, self._headers))

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        data = json.loads(body["input"] if "input" in body else body["messages"][-1]["content"])
        role, step = self.headers["X-PadelScout-Role"], self.headers["X-PadelScout-Step"]
        self._reply(Asked(role, step, data, self.path, body, self._headers))

    @property
    def _headers(self) -> dict[str, str]:
        return {name.lower(): value for name, value in self.headers.items()}

    def _reply(self, asked: Asked) -> None:
        self._send(self.scripted.answer(asked))

    def _send(self, answer: Status | Trickle) -> None:
        with suppress(ConnectionError):
            self.send_response(200 if isinstance(answer, Trickle) else answer.code)
            self.send_header("Content-Type", "application/json")
            if isinstance(answer, Trickle):
                self.end_headers()
                while not self.scripted.stopping.wait(0.05):
                    self.wfile.write(b" ")
                return
            for name, value in answer.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.body.encode())

    def log_message(self, *_: Any) -> None:
        pass


def _text(answer: Answer) -> str:
    if isinstance(answer, CutOff):
        return answer.text
    if isinstance(answer, dict):
        return json.dumps(answer)
    return answer if isinstance(answer, str) else ""


def _tokens(asked: Asked, answer: Answer) -> tuple[int, int, int]:
    """Input, cached input and output, at four characters to a token."""
    instructions = asked.body.get("instructions") or asked.body["messages"][0]["content"]
    cached = len(instructions) // 4
    return cached + len(json.dumps(asked.data)) // 4, cached, len(_text(answer)) // 4 + 1


def _completion(asked: Asked, answer: Answer) -> dict[str, Any]:
    read, cached, written = _tokens(asked, answer)
    refusal = answer.reason if isinstance(answer, Refusal) else None
    message = {"role": "assistant", "content": _text(answer) or None, "refusal": refusal}
    stop = "length" if isinstance(answer, CutOff) else "stop"
    return {
        "object": "chat.completion",
        "model": MODEL_NAME,
        "choices": [{"index": 0, "message": message, "finish_reason": stop}],
        "usage": {
            "prompt_tokens": read,
            "prompt_tokens_details": {"cached_tokens": cached},
            "completion_tokens": written,
        },
    }


def _response(asked: Asked, answer: Answer) -> dict[str, Any]:
    read, cached, written = _tokens(asked, answer)
    part = {"type": "output_text", "text": _text(answer)}
    if isinstance(answer, Refusal):
        part = {"type": "refusal", "refusal": answer.reason}
    output: list[dict[str, Any]] = [{"type": "message", "role": "assistant", "content": [part]}]
    if isinstance(answer, list):
        action = {"type": "search", "sources": [{"type": "url", "url": url} for url in answer]}
        output.insert(0, {"type": "web_search_call", "status": "completed", "action": action})
    is_cut = isinstance(answer, CutOff)
    return {
        "object": "response",
        "model": MODEL_NAME,
        "status": "incomplete" if is_cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if is_cut else None,
        "output": output,
        "usage": {
            "input_tokens": read,
            "input_tokens_details": {"cached_tokens": cached},
            "output_tokens": written,
        },
    }
