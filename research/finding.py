"""Search, and read the most promising results. Code chooses the pages; a model only reads them."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from ingest._reader.stored import is_built
from research._known_pages import MAY_PASS, known_pages, latest_looks
from research._landing import read_new_pages
from research.evidence import SearchResult, _store_page, insert_search, stored_observation
from research.job import Job
from research.llm.failures import ModelError
from research.pages import Page, normalise
from research.search import Query, search
from warehouse import clock
from warehouse._rules import macro_sql
from warehouse.connections import Connection, rows

# At most this many searches are made in a pass: one for each kind of evidence that can be absent.
SEARCHES_PER_PASS = 2

_WIDE_SEARCHES = {
    "official_evidence_absent": "specifications",
    "independent_performance_evidence_absent": "reviews",
}
_TRIES_PER_PAGE = 2
_PAGES_PER_HOST = 2
_HOSTS_PER_QUERY = 12
_ROLE_ORDER = ("maker", "tester", "reviewer", "shop", None)

# The publishers who may speak of a racket. A maker speaks only of its own brands.
_PUBLISHERS = """(
    from gates.publishers
    where role != 'other' and (role != 'maker' or list_contains(
        list_transform(brands, lambda name: lower(name)),
        (select lower(brand) from catalogue.rackets where racket_id = $racket_id)
    ))
)"""
_ROLES = f"""
    select found.host, list(publishers.role)
    from (select unnest($hosts::varchar[]) as host) as found
    inner join {_PUBLISHERS} as publishers
        on {macro_sql("is_on_site", "found.host", "publishers.host")}
    group by found.host
"""


def _read_known_pages(job: Job) -> list[Page]:
    """The pages that need no search, from the record where it has a fresh copy."""
    step, run_id, settings = "pages.0", job.run.run_id, job.settings.research
    with job.workspace.read() as connection:
        if (urls := job.recall(connection, step)) is not None:
            return _recalled(connection, job, urls)
        # A run from before there was such a step must be replayed, or resumed, as it began.
        if job.is_replay or job.recall(connection, "pages.1") is not None:
            return []
        if not is_built(connection):
            return []
        known = known_pages(connection, job.run.racket_id)[job.run.racket_id]
        urls = [page.url for page in known[: settings.pages_per_pass]]
        copies = {
            url: (look.page(connection), look.seen_at)
            for url, look in latest_looks(connection).items()
            if url in urls
            and look.cause is None
            and look.is_fresh(clock.now(), settings.reread_days)
        }
    pages = [copies.get(url) or (job.fetcher.read(url), clock.now()) for url in urls]

    def record(connection: Connection) -> list[str]:
        for page, seen_at in pages:
            _store_page(connection, run_id, page, at=seen_at)
        read_new_pages(connection)
        return urls

    job.once(step, record)
    return [page for page, _ in pages if page.status == "read"]


def _first_shown(job: Job, known: list[Page]) -> list[Page]:
    """The known pages that head the first pass. Offers fill no gap, so they take half at most."""

    def choose(connection: Connection) -> list[str]:
        listed = known_pages(connection, job.run.racket_id)[job.run.racket_id]
        offers = {page.url for page in listed if page.origin == "offer"}
        half = job.settings.research.pages_per_pass // 2
        return [p.url for n, p in enumerate(known) if n < half or p.url not in offers]

    urls = job.once("first_shown", choose) if known else []
    return [page for page in known if page.url in urls]


def _recalled(connection: Connection, job: Job, urls: Sequence[str]) -> list[Page]:
    stored = [stored_observation(connection, job.run.run_id, url) for url in urls]
    return [seen.page for seen in stored if seen and seen.page.status == "read"]


def find_pages(job: Job, number: int, gaps: Sequence[str], *, taken: int = 0) -> list[Page]:
    """The pages that this pass could read, less any that the run has already looked at."""
    step, run_id = f"pages.{number}", job.run.run_id
    wanted = job.settings.research.pages_per_pass - taken
    if wanted <= 0:
        return []
    with job.workspace.read() as connection:
        if (urls := job.recall(connection, step)) is not None:
            return _recalled(connection, job, urls)
        publishers, leads = _publishers(connection, job), _leads(connection, job)
        before = {page["url"] for page in _looked_at(connection, job)}

    results = {
        str(query): _search(job, f"search.{number}.{name}", query)
        for name, query in _queries(job.run.racket_title, number, gaps, publishers).items()
    }
    found_by = {normalise(hit.url): query for query, hits in results.items() for hit in hits}
    with job.workspace.read() as connection:
        roles = _likely_roles(connection, job, list(found_by))
    by_promise = sorted(found_by, key=lambda url: _ROLE_ORDER.index(roles[url]))
    unseen = [url for url in dict.fromkeys(leads + by_promise) if url not in before]
    pages = _read(job, unseen, wanted)

    def record(connection: Connection) -> list[str]:
        for query, hits in results.items():
            insert_search(connection, run_id, query, hits, at=clock.now())
        for page in pages:
            query_used = found_by.get(page.url)
            _store_page(connection, run_id, page, query=query_used, at=clock.now())
        read_new_pages(connection)
        return [page.url for page in pages]

    job.once(step, record)
    return [page for page in pages if page.status == "read"]


def hidden_by_outage(job: Job) -> str | None:
    """Says what could not be seen, if a fault that may pass hid every page or a registered one."""
    with job.workspace.read() as connection:
        looked_at = _looked_at(connection, job)
        roles = _likely_roles(connection, job, [page["url"] for page in looked_at])
        # A URL that a model made up says nothing about the web.
        chosen = [url for n in (1, 2) for url in job.recall(connection, f"pages.{n}") or []]
        known = job.recall(connection, "pages.0") or []
        chosen += [url for url in known if roles.get(url) != "shop"]
    pages = [page for page in looked_at if page["url"] in chosen]
    is_blind = all(page["status"] != "read" for page in pages)
    for page in pages:
        if MAY_PASS.fullmatch(page["cause"] or "") and (is_blind or roles[page["url"]]):
            return f"{page['url']} could not be reached ({page['cause']})."
    return None


def _queries(
    title: str, number: int, gaps: Sequence[str], publishers: list[dict[str, Any]]
) -> dict[str, Query]:
    def hosts(role: str) -> list[str]:
        every = [publisher["host"] for publisher in publishers if publisher["role"] == role]
        return list(dict.fromkeys(every))[:_HOSTS_PER_QUERY]

    if number == 1:
        wide = {
            "specifications": Query(f"{title} padel racket specifications"),
            "reviews": Query(f"{title} padel review análisis test"),
        }
        return {name: wide[name] for gap, name in _WIDE_SEARCHES.items() if gap in gaps or not gaps}
    for_gap = {
        "official_evidence_absent": Query(f"{title} padel", hosts("maker")),
        "independent_performance_evidence_absent": Query(f"{title} opinión", hosts("tester")),
    }
    return {gap: for_gap[gap] for gap in gaps}


def _search(job: Job, step: str, query: Query) -> list[SearchResult]:
    try:
        hits = search(job.model("search"), job.settings.research, step, query)
    except ModelError as error:
        with job.workspace.write() as connection:
            run_id = job.run.run_id
            insert_search(connection, run_id, str(query), [], failure=str(error), at=clock.now())
        raise
    return [SearchResult(hit.url, hit.title or "", hit.content or "") for hit in hits]


def _read(job: Job, urls: Sequence[str], wanted: int) -> list[Page]:
    pages: list[Page] = []
    for url in urls:
        read = sum(page.status == "read" for page in pages)
        if read == wanted or len(pages) == wanted * _TRIES_PER_PAGE:
            break
        # Corroboration needs several publishers, so one site must not fill the pass.
        if sum(_host(page.url) == _host(url) for page in pages) < _PAGES_PER_HOST:
            pages.append(job.fetcher.read(url))
    return pages


def _looked_at(connection: Connection, job: Job) -> list[dict[str, Any]]:
    return rows(
        connection,
        "select url, status, cause from research.observations "
        "where run_id = ? and kind = 'page' order by observation_id",
        [job.run.run_id],
    )


def _leads(connection: Connection, job: Job) -> list[str]:
    """Pages that the watch found, and that no finished run has read since."""
    found = connection.execute(
        """
        select url
        from watch.leads
        where racket_id = ? and not exists (
            select 1
            from research.observations as seen join gates.outcomes using (run_id)
            where outcomes.racket_id = leads.racket_id and outcomes.outcome != 'failed'
                and seen.url = leads.url and seen.status = 'read'
                and seen.seen_at >= leads.found_at
        )
        order by found_at desc, url
        """,
        [job.run.racket_id],
    )
    return [normalise(url) for (url,) in found.fetchall()]


def _publishers(connection: Connection, job: Job) -> list[dict[str, Any]]:
    """The operator's own come first."""
    query = f"select host, role from {_PUBLISHERS} order by origin = 'seed', host"
    return rows(connection, query, {"racket_id": job.run.racket_id})


def _likely_roles(connection: Connection, job: Job, urls: Sequence[str]) -> dict[str, str | None]:
    """By URL, the best role on its site. It chooses what to read; the source gate judges it."""
    parameters = {"racket_id": job.run.racket_id, "hosts": [_host(url) for url in urls]}
    roles = dict(connection.execute(_ROLES, parameters).fetchall())
    return {url: min(roles.get(_host(url), [None]), key=_ROLE_ORDER.index) for url in urls}


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
