"""Add a morning's reading to the record. Only what changed in a part is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import pyarrow

from research.fetcher import FetchError
from research.pages import Page
from research.watch._listed_pages import PageMemory
from research.watch.keys import page_key, part_key
from research.watch.listings import Listing
from warehouse.connections import Connection, append, rows
from warehouse.errors import PadelScoutError
from warehouse.settings import Settings
from warehouse.settings.watch import InputSettings, WatchSettings

# A server's clock or zone may be wrong. A date further ahead than this is no date.
_CLOCK_SLACK = timedelta(days=1)

_ENTRY = pyarrow.schema(
    [(name, pyarrow.string()) for name in ("item_key", "url", "title", "summary")]
    + [(name, pyarrow.timestamp("us")) for name in ("modified_at", "published_at")]
)

_COMPARED = """
create temp table compared as
select
    entries.*,
    case
        when item_key not in (
            select item_key from research.watch_items where part_key = $part and change = 'new_url'
        ) then 'new_url'
        when modified_at > $newest_at then 'new_date'
    end as change,
    $part as part_key
from entries
"""


@dataclass(frozen=True)
class Run:
    run_id: int
    at: datetime
    burst_size: int


@dataclass(frozen=True)
class Part:
    input: str
    url: str
    index_key: str | None = None

    @property
    def key(self) -> str:
        return part_key(self.url)

    @property
    def columns(self) -> dict[str, object]:
        return vars(self) | {"part_key": self.key}


def _joined_inputs(settings: WatchSettings) -> dict[str, InputSettings]:
    """Inputs that spell one address in two ways are one part, under the first one's name."""
    by_part: dict[str, list[str]] = {}
    for name, one in settings.inputs.items():
        by_part.setdefault(part_key(one.url), []).append(name)
    joined = {}
    for names in by_part.values():
        filters = [settings.inputs[name].url_contains for name in names]
        wanted = [piece for pieces in filters for piece in pieces] if all(filters) else []
        joined[names[0]] = settings.inputs[names[0]].model_copy(update={"url_contains": wanted})
    return joined


def start_run(connection: Connection, settings: Settings, at: datetime) -> Run:
    [(last_id, last_at)] = connection.execute(
        "select count(*), max(started_at) from research.watch_runs"
    ).fetchall()
    if last_at and at < last_at:
        raise PadelScoutError(
            f"The watch last ran as of {last_at:%Y-%m-%d %H:%M} UTC, and its memory only goes "
            "forward. Give a later time, or leave out --at."
        )
    watch = settings.watch
    run = Run(last_id + 1, at, watch.burst_size)
    row = watch.model_dump(exclude={"inputs", "skip"}) | {
        "run_id": run.run_id,
        "started_at": at,
        "currency": settings.currency,
        "skip_publishers": watch.skip.publishers,
        "skip_catalogue": watch.skip.catalogue,
    }
    append(connection, "research.watch_runs", [row])
    inputs = [
        one.model_dump() | {"run_id": run.run_id, "input": key}
        for key, one in _joined_inputs(watch).items()
    ]
    append(connection, "research.watch_inputs", inputs)
    return run


def record_parts(connection: Connection, run: Run, *parts: Mapping[str, object]) -> None:
    append(connection, "research.watch_parts", [{"run_id": run.run_id, **part} for part in parts])


def record_failure(connection: Connection, run: Run, part: Part, error: FetchError) -> None:
    failure = {"status": "failed", "cause": error.cause, "detail": str(error)}
    record_parts(connection, run, part.columns | failure)


def record_listing(connection: Connection, run: Run, part: Part, listing: Listing) -> None:
    page = PageMemory.of(connection, part.key) if listing.is_page else None
    if page and (failure := page.stand_in(connection, listing)):
        record_failure(connection, run, part, failure)
        return
    [memory] = rows(
        connection,
        "select max(newest_at) as newest_at, bool_or(is_mass_redating) is true as is_restless "
        "from watch.part_tries where part_key = ?",
        [part.key],
    )
    connection.register("entries", _entries(listing, run.at + _CLOCK_SLACK))
    connection.execute(_COMPARED, {"part": part.key, "newest_at": memory["newest_at"]})
    [counts] = rows(
        connection,
        """
        select count(*) as entry_count, max(greatest(modified_at, published_at)) as newest_at,
            count(*) filter (change = 'new_date') as redated_count
        from compared
        """,
    )
    counts["entry_count"] += len(listing.sitemaps)
    is_restless = memory["is_restless"] and counts["redated_count"] >= run.burst_size
    add_items(
        connection,
        run,
        "select * from compared where change = 'new_url' or (change = 'new_date' and not ?)",
        is_restless,
    )
    connection.execute("drop table compared")
    _record_listed_translations(connection, run, part, listing)
    read = {"status": "read", "is_restless": is_restless}
    if page:
        _record_new_words(connection, run, part, listing.title, page.new_lines(listing))
        read["cause"] = "fresh_start" if page.was_a_notice(listing) else None
    record_parts(connection, run, part.columns | counts | read)


def _record_listed_translations(
    connection: Connection, run: Run, part: Part, listing: Listing
) -> None:
    stated = {
        page_key(each.url): each.translations for each in listing.entries if each.translations
    }
    if not stated:
        return
    new = "select item_id, item_key from research.watch_items where run_id = ? and part_key = ?"
    translations = [
        {"run_id": run.run_id, "item_id": item_id, "page_key": key}
        for item_id, item_key in connection.execute(new, [run.run_id, part.key]).fetchall()
        for key in sorted(set(map(page_key, stated.get(item_key, ()))))
    ]
    append(connection, "research.watch_translations", translations)


def add_items(connection: Connection, run: Run, query: str, *parameters: object) -> None:
    append(
        connection,
        "research.watch_items",
        f"""
        select
            *,
            {run.run_id} as run_id,
            (select count(*) from research.watch_items) + row_number() over (order by item_key)
                as item_id
        from ({query})
        """,
        parameters,
    )


def record_pages(connection: Connection, run: Run, pages: Mapping[int, Page]) -> None:
    fetched = [
        {
            "run_id": run.run_id,
            "item_id": item_id,
            "is_read": page.status == "read",
            "cause": page.cause or (None if page.status == "read" else page.status),
            "detail": page.detail,
            "final_url": page.final_url,
            "final_key": page.final_url and page_key(page.final_url),
            "canonical_key": page.canonical_url and page_key(page.canonical_url),
            # A cookie wall's title and words are not the page's.
            "title": page.title or None if page.status == "read" else None,
            "text": page.text if page.status == "read" else None,
            "page_date": page.page_date if page.status == "read" else None,
        }
        for item_id, page in pages.items()
    ]
    append(connection, "research.watch_pages", fetched)
    translations = [
        {"run_id": run.run_id, "item_id": item_id, "page_key": key}
        for item_id, page in pages.items()
        if page.status == "read"
        for key in sorted(set(map(page_key, page.translations)))
    ]
    append(connection, "research.watch_translations", translations)


def _entries(listing: Listing, latest: datetime) -> Any:
    def believed(moment: datetime | None) -> datetime | None:
        return moment if moment and moment <= latest else None

    entries = {page_key(entry.url): entry for entry in reversed(listing.entries)}
    columns = {
        "item_key": list(entries),
        "url": [entry.url for entry in entries.values()],
        "title": [entry.title for entry in entries.values()],
        "summary": [entry.summary for entry in entries.values()],
        "modified_at": [believed(entry.modified_at) for entry in entries.values()],
        "published_at": [believed(entry.published_at) for entry in entries.values()],
    }
    return pyarrow.table(columns, schema=_ENTRY)


def _record_new_words(
    connection: Connection, run: Run, part: Part, title: str, lines: list[str]
) -> None:
    if lines:
        add_items(
            connection,
            run,
            "select 'new_words' as change, ? as part_key, ? as item_key, ? as url, ? as title, "
            "? as summary",
            *(part.key, page_key(part.url), part.url, title or None, "\n".join(lines)),
        )
