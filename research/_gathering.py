"""Evidence with no model: read the pages that are already known, and let the reader propose.

Nothing but the record says how far it has got, so a command that is stopped loses one batch.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ingest._reader.stored import require_built
from research import evidence
from research._known_pages import MAY_PASS, KnownPage, Look, known_pages, latest_looks
from research._stated import propose_stated
from research.fetcher import Fetcher
from research.pages import Page
from warehouse import clock
from warehouse.builds import require_passed_build
from warehouse.connections import Connection, rows
from warehouse.settings.research import ResearchSettings
from warehouse.workspace import Workspace

_RACKETS_A_WRITE = 10
# A host that fails this often in a row is down or refuses programs, and is left for the next run.
_FAILURES_IN_A_ROW = 3
_REFUSALS = ("http_401", "http_403", "challenge")

_GATHERED = """
    select runs.racket_id, observations.url, max(observations.seen_at) as seen_at
    from research.observations inner join gates.evidence_runs as runs using (run_id)
    where observations.kind = 'page' and runs.origin = 'gather' and runs.lapse is null
    group by all
"""
_CANDIDATES = """
    select racket_id, racket_id in (select racket_id from gates.unfrozen_listings) as has_new_words
    from eligibility.scores where decision != 'refused' order by rank
"""


@dataclass
class Gathered:
    racket_ids: list[str] = field(default_factory=list)
    # The pages that were fetched, by their status.
    fetched: Counter[str] = field(default_factory=Counter)
    unreached: int = 0
    claim_count: int = 0
    rackets_left: int = 0
    # Why each host was asked for no more.
    resting_hosts: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Due:
    racket_id: str
    pages: list[KnownPage]
    has_new_words: bool


def gather(
    workspace: Workspace,
    fetcher: Fetcher,
    *,
    limit: int | None = None,
    on_progress: Callable[[Gathered], None] = lambda gathered: None,
) -> Gathered:
    """Takes at most `limit` rackets, in order of eligibility."""
    settings = workspace.settings().research
    with workspace.lock("research"):
        with workspace.read() as connection:
            require_passed_build(connection)
            require_built(connection)
            looks = latest_looks(connection)
            looks = {
                u: k for u, k in looks.items() if k.is_fresh(clock.now(), settings.reread_days)
            }
            queue = _due(connection, looks)
        fetcher.keep_copies_in(workspace.cache / "web")
        round_ = _Round(workspace, settings, fetcher, looks)
        for due in queue:
            if round_.taken < (limit or settings.gather_rackets):
                round_.take(due)
            else:
                round_.gathered.rackets_left += 1
            if len(round_.batch) == _RACKETS_A_WRITE:
                round_.write()
                on_progress(round_.gathered)
        round_.write()
    return round_.gathered


def _due(connection: Connection, fresh: dict[str, Look]) -> list[_Due]:
    """The rackets with a page that is new or old, or a feed that has changed its words."""
    pages = known_pages(connection)
    gathered = {(r["racket_id"], r["url"]): r["seen_at"] for r in rows(connection, _GATHERED)}

    def is_due(racket_id: str, url: str) -> bool:
        return url not in fresh or gathered.get((racket_id, url), datetime.min) < fresh[url].seen_at

    queue = []
    for racket in rows(connection, _CANDIDATES):
        racket_id = racket["racket_id"]
        due = [page for page in pages[racket_id] if is_due(racket_id, page.url)]
        if due or racket["has_new_words"]:
            queue.append(_Due(racket_id, due, racket["has_new_words"]))
    return queue


class _Round:
    def __init__(
        self,
        workspace: Workspace,
        settings: ResearchSettings,
        fetcher: Fetcher,
        fresh: dict[str, Look],
    ) -> None:
        self._workspace, self._settings, self._fetcher = workspace, settings, fetcher
        self._fresh = fresh
        self._unwritten: dict[str, tuple[Page, datetime]] = {}
        self._asked: Counter[str] = Counter()
        self._failures: Counter[str] = Counter()
        self.batch: list[tuple[str, Sequence[str]]] = []
        self.taken = 0
        self.gathered = Gathered()

    def take(self, due: _Due) -> None:
        urls = [page.url for page in due.pages if self._has_or_fetches(page)]
        self.gathered.rackets_left += len(urls) < len(due.pages)
        if urls or due.has_new_words:
            self.batch.append((due.racket_id, urls))
            self.taken += 1

    def write(self) -> None:
        if not self.batch:
            return
        with self._workspace.write() as connection:
            # A build may have merged a racket away while its pages were being fetched.
            plain = connection.execute(
                "select racket_id from catalogue.rackets where not is_ambiguous"
            )
            racket_ids = {racket_id for (racket_id,) in plain.fetchall()}
            observation_ids = []
            for racket_id, urls in self.batch:
                if racket_id in racket_ids:
                    observation_ids += self._record(connection, racket_id, urls)
                    self.gathered.racket_ids.append(racket_id)
            self.gathered.claim_count += propose_stated(connection, observation_ids, at=clock.now())
        self.batch.clear()
        self._unwritten.clear()

    def _record(self, connection: Connection, racket_id: str, urls: Sequence[str]) -> list[int]:
        run = evidence._open_run(connection, racket_id, "gather", at=clock.now())
        observation_ids = evidence._freeze_listings(connection, run)
        for url in urls:
            if url in self._unwritten:
                page, seen_at = self._unwritten[url]
                self._fresh[url] = Look(run.run_id, url, seen_at, page.cause)
            else:
                page, seen_at = self._fresh[url].page(connection), self._fresh[url].seen_at
            observation_ids.append(evidence._store_page(connection, run.run_id, page, at=seen_at))
        return observation_ids

    def _has_or_fetches(self, known: KnownPage) -> bool:
        if known.url in self._fresh or known.url in self._unwritten:
            return True
        host, resting = known.host, self.gathered.resting_hosts
        if self._asked[host] >= (most := self._settings.gather_pages_per_host):
            resting.setdefault(host, f"It has been asked for {most:,} pages, the most in one run.")
        if host in resting:
            return False
        page = self._fetcher.read(known.url)
        self._unwritten[known.url] = page, clock.now()
        self._asked[host] += 1
        self.gathered.fetched[page.status] += 1
        is_unreached = MAY_PASS.fullmatch(page.cause or "") is not None
        self.gathered.unreached += is_unreached
        has_failed = is_unreached or page.cause in _REFUSALS
        self._failures[host] = self._failures[host] + 1 if has_failed else 0
        if self._failures[host] >= _FAILURES_IN_A_ROW or page.cause == "http_429":
            resting[host] = page.detail or "It could not be read."
        return True
