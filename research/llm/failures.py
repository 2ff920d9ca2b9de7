"""The ways in which a call to a model fails."""

from typing import Literal

from warehouse.errors import PadelScoutError

FailureClass = Literal[
    "outage",
    "rate_limited",
    "timeout",
    "unauthorised",
    "bad_request",
    "refusal",
    "cut_off",
    "looped",
    "invalid_reply",
    "too_long",
    "prompt_cut",
    "max_tokens_refused",
    "filters_refused",
    "reasoning_refused",
    "interrupted",
    "not_recorded",
]

# The server refused one form of the request. It is sent another from then on.
_REFUSED_FORMS = frozenset({"max_tokens_refused", "filters_refused", "reasoning_refused"})
# The same request would meet the same refusal, limit or missing key again.
WORTH_RETRYING = (
    frozenset({"outage", "rate_limited", "invalid_reply", "interrupted"}) | _REFUSED_FORMS
)


class ModelError(PadelScoutError):
    """A role gave no usable reply within its bounds."""

    def __init__(self, failure_class: FailureClass, message: str) -> None:
        super().__init__(message)
        self.failure_class = failure_class


class NoModelError(PadelScoutError):
    """A role has no model, server or key. The message says what to set."""
