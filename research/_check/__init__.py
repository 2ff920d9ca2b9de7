"""Try the settings on each role's server. It needs no build, and touches no racket."""

import re
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from research._check.questions import QUESTIONS, filled
from research.entailment import Entailment
from research.llm._context import stated_context
from research.llm.client import _MORE_CONTEXT, Model, Spent, require_model, spent
from research.llm.failures import _REFUSED_FORMS, ModelError
from research.llm.prompt import as_json
from research.planning import worst_cost_per_racket
from research.roles.evaluator import evaluator_name
from research.search import Query, search
from warehouse.errors import PadelScoutError
from warehouse.settings.models import ModelRole, ModelSettings
from warehouse.workspace import Workspace

# For Spanish pages in JSON, and a small model's vocabulary. Others fit more in a token.
_BYTES_A_TOKEN = 3
_LEAST_OUTPUT_TOKENS = 16


@dataclass(frozen=True)
class Finding:
    subject: str
    verdict: Literal["ok", "note", "fault"]
    said: str


class Check:
    """Its calls go on the record like any other, under a job of their own."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._settings = workspace, workspace.settings()
        self._job = f"check/{uuid.uuid4().hex[:12]}"

    @property
    def spent(self) -> Spent:
        return spent(self._workspace, self._job)

    def findings(self) -> Iterator[Finding]:
        # Of the roles that share a model, the one that needs the most context.
        neediest: dict[tuple[str | None, str | None], Model] = {}
        for model in map(self._model, QUESTIONS):
            finding = _tried(model.role, partial(_ask, model))
            yield finding
            if finding.verdict == "ok" and model.settings.api != "entailment":
                server = model.settings.address, model.settings.model
                neediest[server] = max(neediest.get(server, model), model, key=_tokens_needed)
        yield _tried("search", self._search)
        yield from map(_context, neediest.values())
        yield from self._prices()

    def _model(self, role: ModelRole) -> Model:
        return Model(self._workspace, self._job, role, self._settings.models.of(role))

    def _search(self) -> Finding:
        model, research = self._model("search"), self._settings.research
        # The provider's is limited to a site, as a second pass is: some models refuse only that.
        query = Query("padel racket", () if research.searxng else ["wikipedia.org"])
        try:
            hits = search(model, research, "search.1", query)
        except ModelError as error:
            if error.failure_class not in _REFUSED_FORMS:
                raise
            # Both attempts went on learning what the model refuses, which is no fault.
            hits = search(model, research, "search.2", query)
        name = "SearXNG" if research.searxng else model.settings.model
        if hits:
            return Finding("search", "ok", f"{name} searched. Pages found: {len(hits)}.")
        if research.searxng:
            mend = "Enable some general engines in its settings."
            return Finding("search", "fault", f"SearXNG found nothing for “{query}”. {mend}")
        return Finding("search", "note", f"{name} searched, and named no page for “{query}”.")

    def _prices(self) -> Iterator[Finding]:
        budget, lacking = self._settings.research.max_cost, dict[str, list[str]]()
        roles: list[ModelRole] = [*QUESTIONS]
        for role in roles if self._settings.research.searxng else [*roles, "search"]:
            settings = self._settings.models.of(role)
            needed = ["input_price", "output_price", *["search_price"] * (role == "search")]
            missing = " and ".join(name for name in needed if getattr(settings, name) is None)
            if missing and settings.address and settings.api != "entailment":
                lacking.setdefault(missing, []).append(role)
        worst = worst_cost_per_racket(self._settings)
        stops = budget is not None and worst is None
        for missing, names in lacking.items():
            result = (
                "max_cost cannot be held, and research will not start"
                if stops
                else "costs are unknown"
            )
            said = f"Without {missing} for {', '.join(names)}, {result}."
            mend = "Add that under [models], or under the role. A local model's prices are 0."
            yield Finding("prices", "fault" if stops else "note", f"{said} {mend}")
        if worst is not None and budget is not None and worst > budget:
            yield Finding(
                "prices",
                "fault",
                f"One racket could cost {worst:.2f}, so max_cost ({budget}) lets none start. "
                "Raise it, or lower max_input_bytes and max_output_tokens.",
            )
        elif worst is not None:
            yield Finding("prices", "ok", f"A racket costs {worst:.4f} at worst.")


def _tried(subject: str, attempt: Callable[[], Finding]) -> Finding:
    try:
        return attempt()
    except PadelScoutError as error:
        return Finding(subject, "fault", re.sub(r"^The \w+ failed\. ", "", str(error)))


def _ask(model: Model) -> Finding:
    role, settings = model.role, model.settings
    if role == "evaluator" and settings.api == "entailment":
        name = evaluator_name(settings)
        Entailment(name).score("It is round.", "It is round.")
        return Finding(role, "ok", f"{name} loads, and judges.")
    if role == "watch" and not (settings.model or settings.address):
        return Finding(role, "note", "It has no model, so it reports changes unjudged.")
    before = spent(model.workspace, model.job)
    model.ask(role, *QUESTIONS[role])
    after = spent(model.workspace, model.job)
    said = f"{settings.model} answered in its schema, in {after.seconds - before.seconds:.1f} s."
    return Finding(role, "ok", said)


def _tokens_needed(model: Model) -> int:
    prompt, settings = QUESTIONS[model.role][0], model.settings
    size = len(prompt.asking_for_json.encode()) + settings.max_input_bytes
    return size // _BYTES_A_TOKEN + settings.max_output_tokens


def _context(model: Model) -> Finding:
    settings, needed = model.settings, _tokens_needed(model)
    need = f"the {model.role}'s longest question and reply take about {needed}"
    if size := stated_context(settings, require_model(model.role, settings)):
        said = f"{settings.model} holds {size} tokens, and {need}."
        if size >= needed:
            return Finding("context", "ok", said)
        return Finding("context", "fault", f"{said} {_MORE_CONTEXT.format(role=model.role)}")
    if _is_free(settings):
        return _tried("context", partial(_fill, model))
    return Finding(
        "context",
        "note",
        f"The server does not say how many tokens {settings.model} holds; {need}. "
        "Finding out would cost a question of that size.",
    )


def _is_free(settings: ModelSettings) -> bool:
    return settings.input_price == 0 or (settings.input_price is None and not settings.key_env)


def _fill(model: Model) -> Finding:
    """One question as long as the longest with its reply. Only how it was read matters."""
    prompt, data = QUESTIONS[model.role]
    size = model.settings.max_input_bytes + model.settings.max_output_tokens * _BYTES_A_TOKEN
    limits = {"max_input_bytes": 2 * size, "max_output_tokens": _LEAST_OUTPUT_TOKENS}
    probe = replace(model, settings=model.settings.model_copy(update=limits))
    before = spent(model.workspace, model.job).input_tokens
    try:
        probe.ask(f"{model.role}.full", prompt, filled(data, size - len(as_json(data))))
    except ModelError as error:
        if error.failure_class not in ("cut_off", "invalid_reply"):
            raise
    if spent(model.workspace, model.job).input_tokens == before:
        return Finding(
            "context", "note", "The server counts no tokens, so a cut prompt would go unseen."
        )
    return Finding("context", "ok", f"{model.settings.model} read the longest question whole.")
