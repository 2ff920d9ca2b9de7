"""Which intents the next `padelscout research topics` looks into, and the most that it can cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from research._topics.offers import PROMPT
from research.llm.client import MAX_ATTEMPTS, require_model
from research.llm.failures import NoModelError
from research.llm.prices import worst_cost
from research.planning import ceilings, total
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.settings import Settings
from warehouse.settings.models import ModelRole

_LEADING_INTENTS = 5


@dataclass(frozen=True)
class Task:
    opportunity_id: str
    # The intent's most seen query. The rules know every word of it, so it can hold no orders.
    query: str
    # Set if a recent search stands, and only the model's reading of its pages is missing.
    search_id: int | None


@dataclass(frozen=True)
class Means:
    """Why there can be no search, or no model to read its pages. None where there can."""

    no_search: str | None
    no_model: str | None


def means(settings: Settings) -> Means:
    no_search = None if settings.research.searxng else _lack(settings, "search")
    return Means(no_search, _lack(settings, "researcher"))


def plan(
    connection: Connection,
    settings: Settings,
    opportunities: Sequence[dict[str, Any]],
    limit: int | None,
) -> list[Task]:
    """Of the leading intents, those not seen lately: nothing is paid for twice."""
    recent = rows(
        connection,
        """
        select
            opportunity_id,
            search_id,
            bool_or(state = 'read') and search_id not in (
                select search_id from research.topic_proposals where failure is null
            ) as awaits_model
        from topics.observations, seeds.topic_rules
        where seen_at > ?::timestamp - to_days(fresh_days)
        group by opportunity_id, search_id
        having bool_or(state != 'unreadable')
        """,
        [clock.now()],
    )
    seen, having, tasks = {row["opportunity_id"]: row for row in recent}, means(settings), []
    worthy = [each for each in opportunities if each["verdict"] == "write"]
    for intent in worthy[: _LEADING_INTENTS if limit is None else limit]:
        key, query = intent["opportunity_id"], intent["queries"][0]
        if key not in seen and not having.no_search:
            tasks.append(Task(key, query, None))
        elif key in seen and seen[key]["awaits_model"] and not having.no_model:
            tasks.append(Task(key, query, seen[key]["search_id"]))
    return tasks


def worst_cost_of(task: Task, settings: Settings) -> Decimal | None:
    """None if a price is unknown."""
    costs = []
    if task.search_id is None:
        [search] = [each for each in ceilings(settings) if each.role == "search"]
        costs.append(search.cost and search.cost / search.requests)
    if not means(settings).no_model:
        model = settings.models.of("researcher")
        costs.append(worst_cost(model, model.max_input_bytes + PROMPT.size))
    return total(costs * MAX_ATTEMPTS)


def _lack(settings: Settings, role: ModelRole) -> str | None:
    try:
        require_model(role, settings.models.of(role))
    except NoModelError as error:
        return str(error)
    return None
