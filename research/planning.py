"""Which rackets the next `padelscout research` takes, and the most that they can cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from research.entailment import Entailment
from research.finding import SEARCHES_PER_PASS
from research.llm.client import MAX_ATTEMPTS, require_model
from research.llm.prices import worst_cost
from research.llm.prompt import Prompt
from research.roles import evaluator, projector, proposer, researcher
from research.search import MAX_QUERY_BYTES
from research.search import PROMPT as SEARCH_PROMPT
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.settings import Settings
from warehouse.settings.models import ModelRole

# Every question that the runner can ask about one racket, when all its bounds are reached.
MOST_QUESTIONS: dict[ModelRole, list[Prompt[Any]]] = {
    "search": [SEARCH_PROMPT] * 2 * SEARCHES_PER_PASS,
    "researcher": [researcher.PROMPT] * 2,
    "proposer": [proposer.PROMPT] * 2,
    "projector": [projector.PROMPT, projector.REPAIR_PROMPT, projector.REPAIR_PROMPT],
    "evaluator": [evaluator.PROMPT] * 2,
}


@dataclass(frozen=True)
class Planned:
    racket_id: str
    racket_title: str
    state: str
    reason: str
    # Set if a worker began this racket's run, and died.
    unfinished_run_id: int | None = None


@dataclass(frozen=True)
class Ceiling:
    """One role's worst case for one racket."""

    role: ModelRole
    model: str | None
    requests: int
    cost: Decimal | None


def plan(
    connection: Connection, racket_ids: Sequence[str] = (), *, retry: bool = False
) -> list[Planned]:
    """The rackets that were named, else the queue. An unfinished run comes first."""
    found = rows(
        connection,
        """
        select racket_id, racket_title, state, reason, unfinished_run_id
        from eligibility.queue
        where case
            when len($named::varchar[]) > 0 then list_contains($named::varchar[], racket_id)
            when unfinished_run_id is not null then true
            when $retry then state in ('retry', 'waiting')
            else state = 'new' or (state = 'retry' and retry_on <= $today)
        end
        order by unfinished_run_id nulls last, rank
        """,
        {"named": list(racket_ids), "retry": retry, "today": clock.now().date()},
    )
    return [Planned(**row) for row in found]


def how_many(settings: Settings, racket_ids: Sequence[str], limit: int | None) -> int:
    return limit or len(racket_ids) or settings.research.max_rackets


def ceilings(settings: Settings) -> list[Ceiling]:
    found = []
    for role, prompts in MOST_QUESTIONS.items():
        model, requests = settings.models.of(role), len(prompts) * MAX_ATTEMPTS
        if role == "search" and settings.research.searxng:
            found.append(Ceiling(role, "searxng", requests, Decimal(0)))
        elif model.api == "entailment":
            found.append(Ceiling(role, evaluator.evaluator_name(model), requests, Decimal(0)))
        else:
            size = 2 * MAX_QUERY_BYTES if role == "search" else model.max_input_bytes
            costs = [worst_cost(model, size + p.size, searches=role == "search") for p in prompts]
            found.append(Ceiling(role, model.model, requests, total(costs * MAX_ATTEMPTS)))
    return found


def worst_cost_per_racket(settings: Settings) -> Decimal | None:
    return total([ceiling.cost for ceiling in ceilings(settings)])


def total(costs: Sequence[Decimal | None]) -> Decimal | None:
    known = [cost for cost in costs if cost is not None]
    return sum(known, Decimal(0)) if len(known) == len(costs) else None


def require_models(settings: Settings) -> None:
    """Before anything is paid for, so that no run stops at its last role for want of a key."""
    for role in ("researcher", "proposer", "projector"):
        require_model(role, settings.models.of(role))
    if settings.models.of("evaluator").api == "entailment":
        Entailment.check_installed()
    else:
        require_model("evaluator", settings.models.of("evaluator"))
    if not settings.research.searxng:
        require_model("search", settings.models.of("search"))
