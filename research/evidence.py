"""Add runs, observations, sources and claims to the record. Nothing here judges them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from research._landing import read_new_pages
from research._stated import propose_stated, unfrozen_listings
from research.fetcher import Fetcher
from research.pages import EXCERPT_LENGTH, Page, normalise
from warehouse import clock
from warehouse.connections import Connection, append, next_id, rows
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

OWNED_URL = "padelscout:catalogue"


@dataclass(frozen=True)
class Run:
    run_id: int
    racket_id: str
    racket_title: str


@dataclass(frozen=True)
class SearchResult:
    url: str
    title: str = ""
    excerpt: str = ""


@dataclass(frozen=True)
class Observation:
    observation_id: int
    page: Page


@dataclass(frozen=True)
class ProposedSource:
    url: str
    quotes: Sequence[str]
    query: str | None = None
    opinion_role: str | None = None
    opinion_is_reprint: bool | None = None


@dataclass(frozen=True)
class ProposedClaim:
    claim_type: str
    attribute: str
    value: str
    source_id: int | None = None
    opinion_confidence: str | None = None


def start_run(workspace: Workspace, racket_id: str, *, at: datetime | None = None) -> Run:
    with workspace.write() as connection:
        return insert_run(connection, racket_id, at=at or clock.now())


def insert_run(
    connection: Connection, racket_id: str, *, at: datetime, answer_id: int | None = None
) -> Run:
    """Binds a run to the racket's identity, and freezes the owned source."""
    origin = "runner" if answer_id is None else "submission"
    run = _open_run(connection, racket_id, origin, at=at, answer_id=answer_id)
    propose_stated(connection, _freeze_listings(connection, run), at=at)
    return run


def _open_run(
    connection: Connection,
    racket_id: str,
    origin: str,
    *,
    at: datetime,
    answer_id: int | None = None,
) -> Run:
    found = rows(connection, "select * from catalogue.rackets where racket_id = ?", [racket_id])
    if not found:
        raise PadelScoutError(
            f"There is no racket {racket_id!r}. `padelscout eligibility rank` lists them."
        )
    [racket] = found
    require_unambiguous(racket)
    run_id = _insert(
        connection,
        "runs",
        {
            "racket_id": racket_id,
            "identity_fingerprint": racket["identity_fingerprint"],
            "racket_title": racket["racket_title"],
            "origin": origin,
            "answer_id": answer_id,
            "started_at": at,
        },
    )
    facts = [
        fact | {"run_id": run_id, "statement": normalise(fact["statement"])}
        for fact in rows(
            connection,
            "select * exclude (racket_id) from gates.owned_statements where racket_id = ? "
            "order by claim_type, statement",
            [racket_id],
        )
    ]
    append(connection, "research.owned_facts", facts)
    statements = [fact["statement"] for fact in facts]
    owned = Page(OWNED_URL, "read", final_url=OWNED_URL, text="\n".join(statements))
    observation_id = _store_page(connection, run_id, owned, at=at, kind="owned")
    insert_sources(connection, run_id, observation_id, ProposedSource(OWNED_URL, statements), at=at)
    return Run(run_id, racket_id, racket["racket_title"])


def _freeze_listings(connection: Connection, run: Run) -> list[int]:
    """Stores what trusted feeds say of the racket, unless a run that still counts has stored it."""
    frozen = []
    for listing, page in unfrozen_listings(connection, run.racket_id):
        seen_at = listing["last_seen_at"]
        frozen.append(_store_page(connection, run.run_id, page, at=seen_at, kind="owned"))
        row = {
            "observation_id": frozen[-1],
            "listing_id": listing["listing_id"],
            "retailer": listing["retailer"],
            "listing_hash": listing["reading_id"],
        }
        append(connection, "research.frozen_listings", [row])
    return frozen


def require_unambiguous(racket: dict[str, Any]) -> None:
    if racket["is_ambiguous"]:
        raise PadelScoutError(
            f"{racket['racket_title']} is ambiguous, so no evidence can be tied to it. "
            "Settle its identity at `padelscout desk` first."
        )


def load_run(workspace: Workspace, run_id: int) -> Run:
    with workspace.read() as connection:
        found = connection.execute(
            "select run_id, racket_id, racket_title from research.runs where run_id = ?", [run_id]
        ).fetchone()
    if not found:
        raise PadelScoutError(f"There is no research run {run_id}.")
    return Run(*found)


def insert_search(
    connection: Connection,
    run_id: int,
    query: str,
    results: Sequence[SearchResult],
    *,
    at: datetime,
    failure: str | None = None,
) -> None:
    """A search that failed, and one that found nothing, each leave a row that says so."""
    found: list[dict[str, object]] = [
        {
            "status": "listed",
            "url": normalise(result.url),
            "title": normalise(result.title),
            "excerpt": normalise(result.excerpt)[:EXCERPT_LENGTH],
        }
        for result in results
    ]
    if failure:
        found.append({"status": "unreadable", "cause": "search", "detail": normalise(failure)})
    search = {"run_id": run_id, "kind": "search", "query": normalise(query)}
    for row in found or [{"status": "empty"}]:
        _insert(connection, "observations", search | row | {"seen_at": at})


def observe(
    workspace: Workspace,
    run_id: int,
    fetcher: Fetcher,
    url: str,
    *,
    query: str | None = None,
    at: datetime | None = None,
) -> Observation:
    """A URL that this run has already looked at comes from the record, with no fetch."""
    url = normalise(url)
    with workspace.read() as connection:
        if seen := stored_observation(connection, run_id, url):
            return seen
    page = fetcher.read(url)
    with workspace.write() as connection:
        number = insert_observation(connection, run_id, page, query=query, at=at or clock.now())
    return Observation(number, page)


def record_source(
    workspace: Workspace,
    run_id: int,
    fetcher: Fetcher,
    source: ProposedSource,
    *,
    at: datetime | None = None,
) -> list[int]:
    """Fetches the page, and gives a source id for each quote. Repeating it adds nothing."""
    seen = observe(workspace, run_id, fetcher, source.url, query=source.query, at=at)
    with workspace.write() as connection:
        return insert_sources(connection, run_id, seen.observation_id, source, at=at or clock.now())


def record_claims(
    workspace: Workspace,
    run_id: int,
    claims: Sequence[ProposedClaim],
    *,
    at: datetime | None = None,
) -> list[int]:
    """Gives an id for each claim. Repeating it adds nothing."""
    with workspace.write() as connection:
        return [insert_claim(connection, run_id, claim, at=at or clock.now()) for claim in claims]


def stored_observation(connection: Connection, run_id: int, url: str) -> Observation | None:
    found = rows(
        connection,
        """
        select observation_id, text_hash, url, status, cause, detail, final_url, canonical_url,
            title, language, page_date, body_hash
        from research.observations
        anti join research.frozen_listings using (observation_id)
        where run_id = ? and url = ? and kind != 'search'
        """,
        [run_id, url],
    )
    if not found:
        return None
    seen = found[0]
    number = seen.pop("observation_id")
    [texts] = rows(
        connection,
        "select text, aside_text, hidden_text, headings, codes "
        "from research.texts left join research.outlines using (text_hash) where text_hash = ?",
        [seen.pop("text_hash")],
    )
    headings = tuple((each["line"], each["rank"]) for each in texts.pop("headings") or ())
    codes = tuple(texts.pop("codes") or ())
    page = Page(**seen, **texts, headings=headings, codes=codes)
    return Observation(number, page)


def insert_observation(
    connection: Connection,
    run_id: int,
    page: Page,
    *,
    at: datetime,
    query: str | None = None,
    kind: str = "page",
) -> int:
    """The page is read as it lands, so that its quotes have their verdicts at once."""
    observation_id = _store_page(connection, run_id, page, at=at, query=query, kind=kind)
    read_new_pages(connection)
    return observation_id


def _store_page(
    connection: Connection,
    run_id: int,
    page: Page,
    *,
    at: datetime,
    query: str | None = None,
    kind: str = "page",
) -> int:
    """Whoever stores many pages this way calls `read_new_pages` once, after the last."""
    texts = {"text": page.text, "aside_text": page.aside_text, "hidden_text": page.hidden_text}
    outline = [repr((page.headings, page.codes))] if page.headings or page.codes else []
    text_hash = hashlib.sha256("\0".join([*texts.values(), *outline]).encode()).hexdigest()
    known = connection.execute("select 1 from research.texts where text_hash = ?", [text_hash])
    if not known.fetchone():
        append(connection, "research.texts", [{"text_hash": text_hash, **texts}])
        if outline:
            headings = [{"line": line, "rank": rank} for line, rank in page.headings]
            row = {"text_hash": text_hash, "headings": headings, "codes": list(page.codes)}
            append(connection, "research.outlines", [row])
    kept = ("url", "final_url", "canonical_url", "status", "cause", "detail", "title", "excerpt")
    return _insert(
        connection,
        "observations",
        {name: getattr(page, name) for name in (*kept, "language", "page_date", "body_hash")}
        | {"run_id": run_id, "kind": kind, "query": query and normalise(query)}
        | {"seen_at": at, "text_hash": text_hash},
    )


def insert_sources(
    connection: Connection,
    run_id: int,
    observation_id: int,
    source: ProposedSource,
    *,
    at: datetime,
) -> list[int]:
    opinions = {
        "opinion_role": source.opinion_role and normalise(source.opinion_role),
        "opinion_is_reprint": source.opinion_is_reprint,
    }
    return [
        _insert_once(
            connection,
            "sources",
            {"run_id": run_id, "observation_id": observation_id, "quote": normalise(quote)},
            opinions | {"recorded_at": at},
        )
        # A page offered with no quote still gets a verdict.
        for quote in source.quotes or [""]
    ]


def insert_claim(connection: Connection, run_id: int, claim: ProposedClaim, *, at: datetime) -> int:
    source_id = claim.source_id
    return _insert_once(
        connection,
        "claims",
        {
            "run_id": run_id,
            # No source has the id 0, and a model may name a number that no column could hold.
            "source_id": source_id if source_id is None or 0 < source_id < 2**31 else 0,
            "claim_type": normalise(claim.claim_type),
            "attribute": normalise(claim.attribute),
            "value": normalise(claim.value),
        },
        {
            "opinion_confidence": claim.opinion_confidence and normalise(claim.opinion_confidence),
            "recorded_at": at,
        },
    )


def _insert_once(
    connection: Connection, table: str, key: dict[str, Any], rest: dict[str, Any]
) -> int:
    matches = " and ".join(f"{name} is not distinct from ?" for name in key)
    found = connection.execute(
        f"select {_id_column(table)} from research.{table} where {matches}", list(key.values())
    ).fetchone()
    return int(found[0]) if found else _insert(connection, table, key | rest)


def _insert(connection: Connection, table: str, row: dict[str, Any]) -> int:
    column = _id_column(table)
    number = next_id(connection, f"research.{table}", column)
    append(connection, f"research.{table}", [{column: number, **row}])
    return number


def _id_column(table: str) -> str:
    return f"{table.removesuffix('s')}_id"
