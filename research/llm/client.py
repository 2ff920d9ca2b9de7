"""Ask a role's model: two attempts at most, one deadline for both, and all of it on the record."""

import os
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from functools import partial
from typing import Any

from tenacity import Retrying, retry_if_result

from research.llm import wire
from research.llm._faults import NO_CREDIT
from research.llm._replies import NO_SEARCH
from research.llm._requests import adapted
from research.llm._schemas import UnfitReplyError, read_reply
from research.llm.failures import _REFUSED_FORMS, WORTH_RETRYING, ModelError, NoModelError
from research.llm.prices import cost_of, worst_cost
from research.llm.prompt import Prompt, Reply, as_json
from warehouse import clock
from warehouse.connections import append, rows
from warehouse.settings.models import ModelRole, ModelSettings
from warehouse.workspace import Workspace

MAX_ATTEMPTS = 2

_FREE = {name: Decimal(0) for name in ModelSettings.model_fields if name.endswith("_price")}
# Another service may come to answer at an address, so what it refused is not held for ever.
_REFUSAL_MEMORY = timedelta(days=30)
_PAUSE_SECONDS = 0.5
# A reply has been paid for, so it waits out a whole build rather than be lost.
_REPLY_PATIENCE_SECONDS = 900

_MORE_CONTEXT = (
    "Give the server a larger context (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: -c), "
    "or lower max_input_bytes under [models] or [models.{role}]."
)
_MENDS = {
    "outage": "Check that the server at {address} is up.",
    "rate_limited": "Try again later.",
    "timeout": "Raise timeout_seconds under [models.{role}], or use a quicker model.",
    "unauthorised": "Check key_env under [models], the key that it names, and the account.",
    "bad_request": "Check model, address, api and options under [models] and [models.{role}].",
    "too_long": _MORE_CONTEXT,
    "prompt_cut": _MORE_CONTEXT,
    **dict.fromkeys(_REFUSED_FORMS, "Try again: the next request takes another form."),
    "cut_off": "Raise max_output_tokens under [models.{role}], or the server's context size.",
    "looped": "Raise temperature among the options of [models.{role}], or use a larger model.",
    "invalid_reply": "Use a model and a server that follow a JSON schema.",
}


@dataclass(frozen=True)
class Spent:
    calls: int
    seconds: float
    input_tokens: int
    cached_input_tokens: int
    output_tokens: int
    # None if the cost of any call is unknown.
    cost: Decimal | None
    # Counts such a call at its worst case. None if it has no prices.
    most_cost: Decimal | None


@dataclass(frozen=True)
class Service:
    """Answers in a model server's place, free of charge, with the same attempts and record."""

    api: str
    name: str
    address: str
    # Takes the request, and the seconds that are left.
    send: Callable[[wire.Request, float], wire.Exchange]


@dataclass(frozen=True)
class Model:
    """One role's model, working on one job.

    A step that the job has already asked is answered from the record. That is how a job resumes
    without paying twice, and with `is_replay` it is the only way that a step is answered.
    """

    workspace: Workspace
    job: str
    role: ModelRole
    settings: ModelSettings
    is_replay: bool = False
    service: Service | None = None

    def ask(
        self,
        step: str,
        prompt: Prompt[Reply],
        data: object,
        *,
        web_search: dict[str, Any] | None = None,
        is_trusted: bool = False,
    ) -> Reply:
        """Raises ModelError, with its class, unless the reply fits the prompt's schema.

        No gate checks a reply that `is_trusted`, so the record answers only the very same data.
        """
        request = wire.Request(self.role, step, prompt, as_json(data), web_search)
        attempts = self._recorded(request, is_trusted)
        if not self.is_replay and _may_try(attempts):
            attempts = self._tried(request, attempts)
        if not attempts:
            raise ModelError("not_recorded", f"The record holds no reply for the step {step}.")
        last = attempts[-1]
        if last.failure_class:
            mend = "" if self.service else _mend(last)
            mend = mend.format(role=self.role, address=self.settings.address)
            message = f"The {self.role} failed. {last.failure} {mend}".strip()
            raise ModelError(last.failure_class, message)
        return read_reply(prompt.schema, last.reply)

    def _tried(self, request: wire.Request, recorded: list[wire.Exchange]) -> list[wire.Exchange]:
        """The recorded attempts, and as many more as the limit and the deadline allow."""
        attempts = list(recorded)
        deadline = time.monotonic() + self.settings.timeout_seconds

        def attempt() -> list[wire.Exchange]:
            nonlocal deadline
            exchange, waited = self._attempt(request, attempts, deadline)
            attempts.append(exchange)
            deadline += waited
            return attempts

        retrying = Retrying(
            retry=retry_if_result(_may_try),
            wait=lambda _: _pause_after(attempts[-1]),
            stop=lambda state: time.monotonic() + state.upcoming_sleep >= deadline,
            retry_error_callback=lambda _: attempts,
        )
        return retrying(attempt)

    def _lessons(self, attempts: list[wire.Exchange]) -> set[str]:
        """How this question has failed, and the forms that this server and model have refused."""
        with self.workspace.read(patience=_REPLY_PATIENCE_SECONDS) as connection:
            refused = connection.execute(
                """
                select distinct failure_class
                from research.model_requests join research.model_replies using (call_id)
                where address = ? and model = ? and started_at > ?
                    and list_contains(?, failure_class)
                """,
                [
                    self.settings.address,
                    self.settings.model,
                    clock.now() - _REFUSAL_MEMORY,
                    sorted(_REFUSED_FORMS),
                ],
            ).fetchall()
        return {name for (name,) in refused} | {str(one.failure_class) for one in attempts}

    def _attempt(
        self, request: wire.Request, earlier: list[wire.Exchange], deadline: float
    ) -> tuple[wire.Exchange, float]:
        """Also returns the time spent waiting for the warehouse, which is not the model's."""
        settings = self.settings.model_copy(update=_FREE) if self.service else self.settings
        service = self.service or self._server(request)
        began = time.monotonic()
        request = adapted(request, self._lessons(earlier))
        size = len(request.input.encode())
        if size > settings.max_input_bytes:
            raise ModelError(
                "too_long",
                f"The {self.role} would be sent {size} bytes. "
                f"Raise max_input_bytes under [models.{self.role}].",
            )
        call_id = uuid.uuid4().hex
        searches = request.web_search is not None
        self._record(
            "model_requests",
            call_id=call_id,
            job=self.job,
            step=request.step,
            attempt=len(earlier) + 1,
            role=self.role,
            model=service.name,
            address=service.address,
            api=service.api,
            prompt_hash=request.prompt.hash,
            input=request.input,
            worst_cost=worst_cost(settings, size + request.prompt.size, searches=searches),
            started_at=clock.now(),
        )
        sent = time.monotonic()
        exchange = _checked(service.send(request, deadline - began), request)
        seconds, usage = time.monotonic() - sent, exchange.usage
        self._record(
            "model_replies",
            call_id=call_id,
            reply=exchange.reply,
            failure_class=exchange.failure_class,
            failure=exchange.failure,
            duration_ms=round(seconds * 1000),
            input_tokens=usage and usage.input_tokens,
            cached_input_tokens=usage and usage.cached_input_tokens,
            output_tokens=usage and usage.output_tokens,
            cost=cost_of(usage, settings),
        )
        return exchange, time.monotonic() - began - seconds

    def _server(self, request: wire.Request) -> Service:
        settings, key = self.settings, require_model(self.role, self.settings)
        api = settings.api if request.web_search is None else "responses"
        send = partial(wire.send, settings, key)
        return Service(api, str(settings.model), str(settings.address), send)

    def _record(self, table: str, **columns: object) -> None:
        with self.workspace.write(patience=_REPLY_PATIENCE_SECONDS) as connection:
            append(connection, f"research.{table}", [columns])

    def _recorded(self, request: wire.Request, is_trusted: bool) -> list[wire.Exchange]:
        with self.workspace.read() as connection:
            found = rows(
                connection,
                """
                select reply, failure_class, failure
                from research.model_requests left join research.model_replies using (call_id)
                where job = ? and step = ? and (input = ? or not ?)
                order by attempt
                """,
                [self.job, request.step, request.input, is_trusted],
            )
        interrupted = wire.Exchange("", None, "interrupted", "The worker stopped during the call.")
        return [
            interrupted if row["reply"] is None else _checked(wire.Exchange(**row), request)
            for row in found
        ]


def require_model(role: ModelRole, settings: ModelSettings) -> str | None:
    """Returns the key, if the server needs one. Raises NoModelError, which says what to set."""
    if settings.api == "entailment":
        raise NoModelError(
            f'The {role} cannot use api = "entailment". Set that under [models.evaluator] only.'
        )
    if missing := [name for name in ("model", "address") if getattr(settings, name) is None]:
        raise NoModelError(
            f"The {role} has no model. In padelscout.toml, set {' and '.join(missing)} under "
            f"[models], or under [models.{role}]. The address is that of any OpenAI-compatible "
            "server, and key_env names the environment variable that holds its key."
        )
    if settings.key_env is None:
        return None
    key = os.environ.get(settings.key_env, "").strip()
    if not key or not (key.isascii() and key.isprintable()):
        raise NoModelError(
            f"The {role} has no usable key. Set the environment variable {settings.key_env} to "
            "it. If the server needs none, remove key_env from padelscout.toml."
        )
    return key


def spent(workspace: Workspace, job: str) -> Spent:
    with workspace.read() as connection:
        [totals] = connection.execute(
            """
            select
                count(*),
                coalesce(sum(duration_ms), 0) / 1000,
                coalesce(sum(input_tokens), 0),
                coalesce(sum(cached_input_tokens), 0),
                coalesce(sum(output_tokens), 0),
                case when count(cost) = count(*) then coalesce(sum(cost), 0) end,
                case when count(coalesce(cost, worst_cost)) = count(*)
                    then coalesce(sum(coalesce(cost, worst_cost)), 0) end
            from research.model_requests left join research.model_replies using (call_id)
            where job = ?
            """,
            [job],
        ).fetchall()
    return Spent(*totals)


def _may_try(attempts: list[wire.Exchange]) -> bool:
    if not attempts:
        return True
    last = attempts[-1]
    may_pass = last.failure_class in WORTH_RETRYING or last.retry_after is not None
    return len(attempts) < MAX_ATTEMPTS and may_pass


def _mend(exchange: wire.Exchange) -> str:
    failure = exchange.failure or ""
    if failure.startswith(NO_CREDIT):
        return "Add credit, or raise the limit, in your account with the provider."
    return "" if failure == NO_SEARCH else _MENDS.get(exchange.failure_class or "", "")


def _pause_after(exchange: wire.Exchange) -> float:
    if exchange.retry_after is not None:
        return exchange.retry_after
    return _PAUSE_SECONDS if exchange.failure_class in ("outage", "rate_limited") else 0


def _checked(exchange: wire.Exchange, request: wire.Request) -> wire.Exchange:
    if exchange.failure_class:
        return exchange
    try:
        read_reply(request.prompt.schema, exchange.reply)
    except UnfitReplyError as error:
        return replace(exchange, failure_class="invalid_reply", failure=str(error))
    return exchange
