"""Search for each leading intent, and store what its result pages offer. None of it is evidence."""

import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from ingest._reader import stored
from ingest._reader.reader import Reader
from research._topics.offers import propose_offers
from research._topics.plan import Task, means, worst_cost_of
from research.fetcher import Fetcher
from research.finding import _PAGES_PER_HOST, _host
from research.llm.client import Model, Spent, spent
from research.llm.failures import ModelError
from research.pages import Page, normalise
from research.search import Query, search
from warehouse import clock
from warehouse.connections import append, next_id, rows
from warehouse.settings import Settings
from warehouse.settings.models import ModelRole
from warehouse.workspace import Workspace

_MOST_HEADINGS = 30
_MOST_NAMES = 30
_LONGEST_LINE = 200
_LONGEST_TEXT = 50_000


@dataclass(frozen=True)
class Outing:
    spent: Spent
    has_failed: bool = False
    stopped_because: str | None = None


def look(workspace: Workspace, tasks: Sequence[Task], fetcher: Fetcher | None = None) -> Outing:
    """For a task: one search, `pages_per_pass` pages, and one question for the model."""
    settings = workspace.settings()
    job = _Job(workspace, settings, fetcher or Fetcher(), f"topics/{uuid.uuid4().hex[:12]}")
    can_ask, has_failed = not means(settings).no_model, False
    for task in tasks:
        if reason := job.past_budget(task):
            return Outing(spent(workspace, job.name), has_failed, reason)
        if (search_id := task.search_id or job.search(task)) is None:
            reason = "A search failed, and the next would meet the same fault."
            return Outing(spent(workspace, job.name), True, reason)
        # After the model fails once, the pages are still worth reading.
        if can_ask and not has_failed:
            has_failed = not job.ask(task, search_id)
    return Outing(spent(workspace, job.name), has_failed)


@dataclass(frozen=True)
class _Job:
    workspace: Workspace
    settings: Settings
    fetcher: Fetcher
    name: str

    def past_budget(self, task: Task) -> str | None:
        if (budget := self.settings.research.max_cost) is None:
            return None
        if (worst := worst_cost_of(task, self.settings)) is None:
            return "max_cost cannot be held while a price is unknown. Set prices under [models]."
        if (spent(self.workspace, self.name).most_cost or Decimal(0)) + worst > budget:
            return f"One more intent could cost {worst:.2f}, and pass max_cost ({budget})."
        return None

    def search(self, task: Task) -> int | None:
        """The search's id, or None if it could not be made."""
        research, failure, urls = self.settings.research, None, []
        try:
            step = f"search.{task.opportunity_id}"
            hits = search(self._model("search"), research, step, Query(task.query))
            urls = _spread([normalise(hit.url) for hit in hits])[: research.pages_per_pass]
        except ModelError as error:
            failure = str(error)
        with self.workspace.read() as connection:
            reader = stored.built_reader(connection)
        pages = [_observed(reader, self.fetcher.read(url)) for url in urls]
        with self.workspace.write() as connection:
            search_id = next_id(connection, "research.topic_searches", "search_id")
            searched = {
                "search_id": search_id,
                "opportunity_id": task.opportunity_id,
                "job": self.name,
                "query": task.query,
                "failure": failure,
                "searched_at": clock.now(),
            }
            append(connection, "research.topic_searches", [searched])
            numbered = [
                page | {"search_id": search_id, "page_number": number}
                for number, page in enumerate(pages, start=1)
            ]
            append(connection, "research.topic_pages", numbered)
        return None if failure else search_id

    def ask(self, task: Task, search_id: int) -> bool:
        """False if the model failed. A page that gives orders is not shown to it."""
        with self.workspace.read() as connection:
            pages = rows(
                connection,
                "from research.topic_pages where search_id = ? and status = 'read' "
                "and not addresses_a_model order by page_number",
                [search_id],
            )
        if not pages:
            return True
        failure, proposals = None, []
        try:
            step = f"offers.{task.opportunity_id}"
            proposals = propose_offers(self._model("researcher"), step, task.query, pages)
        except ModelError as error:
            failure = str(error)
        with self.workspace.write() as connection:
            asked = {
                "asking_id": next_id(connection, "research.topic_proposals", "asking_id"),
                "search_id": search_id,
                "failure": failure,
                "proposals": proposals,
                "asked_at": clock.now(),
            }
            append(connection, "research.topic_proposals", [asked])
        return failure is None

    def _model(self, role: ModelRole) -> Model:
        return Model(self.workspace, self.name, role, self.settings.models.of(role))


def _spread(urls: Sequence[str]) -> list[str]:
    """One site must not fill the list."""
    taken, kept = Counter[str](), []
    for url in dict.fromkeys(urls):
        taken[_host(url)] += 1
        if taken[_host(url)] <= _PAGES_PER_HOST:
            kept.append(url)
    return kept


def _observed(reader: Reader, page: Page) -> dict[str, object]:
    text = page.text[:_LONGEST_TEXT]
    lines = text.split("\n")
    ranks = {line: rank for line, rank in page.headings if line < len(lines)}
    headings = [{"line": line, "rank": rank} for line, rank in ranks.items()]
    given = {"title": page.title, "text": text, "language": page.language, "headings": headings}
    _, reading = stored.read_page(reader, given)
    names = {name.title.casefold(): name.title for name in reading.names if name.is_certain}
    return {
        "url": page.url,
        "final_url": page.final_url,
        "status": page.status,
        "detail": page.detail,
        "title": page.title[:_LONGEST_LINE] or None,
        "headings": [lines[line][:_LONGEST_LINE] for line in ranks][:_MOST_HEADINGS],
        "page_date": page.page_date,
        "rackets_named": list(names.values())[:_MOST_NAMES],
        "addresses_a_model": reading.addresses_a_model,
        "text": text,
        "seen_at": clock.now(),
    }
