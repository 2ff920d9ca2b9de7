"""What readers typed into Google, as Search Console exports it."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ingest._page_views.queries import QueryReport, find_queries
from warehouse import clock
from warehouse.connections import Connection, append, rows
from warehouse.errors import PadelScoutError


@dataclass(frozen=True)
class LoadedQueries:
    dated_at: datetime
    query_count: int
    impressions: int
    is_new: bool
    is_latest: bool
    is_compared: bool


def read_queries(file: Path) -> QueryReport:
    if not (report := find_queries(file)):
        raise PadelScoutError(
            f"{file.name} has no column for queries with one for clicks and one for impressions. "
            "In Search Console, open Performance, press Export, and give that zip or its "
            "Queries.csv. If its language is not known here, head those columns "
            '"query", "clicks" and "impressions".'
        )
    if not report.figures:
        raise PadelScoutError(f"{file.name} lists no query that was seen. Export a longer period.")
    return report


def load_queries(
    connection: Connection, report: QueryReport, name: str, *, at: datetime | None = None
) -> LoadedQueries:
    """The same figures are not loaded twice, so an old export cannot pass for a fresh one."""
    dated_at = at or clock.now()
    if dated_at > clock.now():
        raise PadelScoutError(f"{dated_at:%Y-%m-%d} is in the future. Give the date with --at.")
    queries = [
        {
            "query": query,
            "clicks": it.clicks,
            "impressions": it.impressions,
            "position": it.position,
        }
        for query, it in sorted(report.figures.items())
    ]
    digest = hashlib.sha256(repr(queries).encode()).hexdigest()
    files = rows(connection, "from raw.query_files order by dated_at, file_id")
    same = [known["dated_at"] for known in files if known["queries_hash"] == digest]
    if is_new := not same or (at is not None and at not in same):
        key = {"file_id": len(files) + 1}
        described = {"file_name": name, "queries_hash": digest, "dated_at": dated_at}
        append(connection, "raw.query_files", [key | described | {"recorded_at": clock.now()}])
        append(connection, "raw.search_queries", [{**key, **query} for query in queries])
    dated_at = dated_at if is_new else same[-1]
    is_latest = not files or dated_at >= files[-1]["dated_at"]
    impressions = sum(each.impressions for each in report.figures.values())
    return LoadedQueries(dated_at, len(queries), impressions, is_new, is_latest, report.is_compared)
