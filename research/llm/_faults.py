"""Read a server's error, in any of the shapes that services give it, and name its class."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import httpx

from ingest._web.replies import retry_after
from research.llm.failures import FailureClass

NO_CREDIT = "The account is out of credit, or at its spending limit."

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|credits|balance)|credit[_ ]balance|billing_(hard_limit|not_active)"
    r"|spend_limit|reached your specified [\w ]*usage limits|credits are depleted"
)
# Gemini answers a wrong key with a 400.
_BAD_KEY = re.compile(r"api[_ ]key[_ ](not valid|invalid|expired)|pass a valid api key")
_TOO_LONG = re.compile(r"context[_ ](length|size|window)|prompt is too long|input token count")
_STATUS_OF_CODE = {"rate_limit_exceeded": 429, "invalid_prompt": 400, "invalid_request_error": 400}
_NUMBER = r"\d{1,12}(?:\.\d+)?"
_RETRY_DELAY = re.compile(rf"retrydelay\W+({_NUMBER})s")


@dataclass(frozen=True)
class Fault:
    status: int
    # The server's own words, for the operator.
    said: str
    # The whole error in lower case: a gateway may nest the codes of the service behind it.
    whole: str

    @property
    def is_out_of_credit(self) -> bool:
        return self.status == 402 or bool(_NO_CREDIT.search(self.whole))

    @property
    def failure_class(self) -> FailureClass:
        if "flagged_input" in self.whole:
            return "refusal"
        if self.status in (401, 403) or self.is_out_of_credit or _BAD_KEY.search(self.whole):
            return "unauthorised"
        if self.status == 429:
            return "rate_limited"
        if _TOO_LONG.search(self.whole):
            return "too_long"
        return "outage" if self.status in (408, 409) or self.status >= 500 else "bad_request"

    def retry_after(self, headers: Mapping[str, str]) -> float | None:
        if re.fullmatch(_NUMBER, milliseconds := headers.get("retry-after-ms", "")):
            return float(milliseconds) / 1000
        if wait := headers.get("retry-after"):
            return retry_after(httpx.Headers({"Retry-After": wait}, encoding="utf-8"))
        # Gemini says it in the error.
        delay = _RETRY_DELAY.search(self.whole)
        return float(delay[1]) if delay else None


def fault_in(status: int, body: bytes) -> Fault | None:
    """None if the server reports no error. OpenRouter reports some with the status 200."""
    text = body.decode(errors="replace")
    error = _error_in(_parsed(text))
    if status < 300:
        if not error:
            return None
        status = _status_in(error)
    whole = json.dumps(error) if error else text
    return Fault(status, _words(error) if error else text, whole[:20_000].lower())


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _error_in(document: Any) -> Any:
    # Gemini puts its error in a list, and OpenRouter may put one in the first choice.
    document = document[0] if isinstance(document, list) and document else document
    if not isinstance(document, dict):
        return None
    return document.get("error") or _error_in(document.get("choices"))


def _status_in(error: Any) -> int:
    code = str(error.get("code") or error.get("type")) if isinstance(error, dict) else ""
    return int(code) if re.fullmatch(r"[45]\d\d", code) else _STATUS_OF_CODE.get(code, 500)


def _words(error: Any) -> str:
    if not isinstance(error, dict):
        return str(error)
    said, metadata = str(error.get("message") or json.dumps(error)), error.get("metadata")
    if not isinstance(metadata, dict) or not (raw := metadata.get("raw")):
        return said
    inner = _error_in(_parsed(raw) if isinstance(raw, str) else raw)
    return f"{said}: {_words(inner or raw)}"
