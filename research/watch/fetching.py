"""Spend a morning's fetches: up to half on the parts that list pages, and the rest on pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from research.fetcher import Fetcher, FetchError
from research.pages import Page
from research.reading import _behind, _fault
from research.reading._notices import may_be_notice
from research.watch import record
from research.watch._faults import WAREHOUSE_ERRORS, write_each
from research.watch._naming import names_no_racket, record_names
from research.watch.listings import MAX_ENTRIES, READERS, Listing
from research.watch.record import Part, Run
from warehouse.connections import Connection, rows
from warehouse.settings.watch import WatchSettings
from warehouse.workspace import Workspace

# Opening the warehouse for each page or part would cost more than a crash could lose.
_PAGES_A_WRITE = 25
_ENTRIES_A_WRITE = 10_000

_MEMORY = """
select
    part_key,
    max(read_at) filter (status != 'waiting') as tried_at,
    max(read_at) filter (status = 'read') as read_at
from watch.part_tries
group by part_key
"""


@dataclass
class Round:
    """One morning's fetches."""

    workspace: Workspace
    settings: WatchSettings
    fetcher: Fetcher
    run: Run
    fetches: int = 0
    # The files that indexes list and that have not been tried yet, each with its place in line.
    waiting: dict[Part, tuple[bool, datetime, int]] = field(default_factory=dict)
    _listed: set[str] = field(default_factory=set)
    _memory: dict[str, dict[str, Any]] = field(default_factory=dict)
    _unwritten: dict[Part, Listing | FetchError] = field(default_factory=dict)

    def read_parts(self) -> None:
        with self.workspace.read() as connection:
            self._memory = {row["part_key"]: row for row in rows(connection, _MEMORY)}
        inputs = [Part(key, one.url) for key, one in record._joined_inputs(self.settings).items()]
        self._listed = {part.key for part in inputs}
        for part in inputs:
            self._read(part)
        while self.waiting and self.fetches < self.settings.max_fetches // 2:
            part = min(self.waiting, key=self.waiting.__getitem__)
            del self.waiting[part]
            self._read(part)
        self._record_parts()
        unknown = [part for part in self.waiting if part.key not in self._memory]
        with self.workspace.write() as connection:
            record.record_parts(
                connection, self.run, *(part.columns | {"status": "waiting"} for part in unknown)
            )

    def read_pages(self) -> None:
        with self.workspace.read() as connection:
            queue = connection.execute(
                "select item_id, url from watch.triage where turn <= ? order by turn",
                [self.settings.max_fetches - self.fetches],
            ).fetchall()
        for start in range(0, len(queue), _PAGES_A_WRITE):
            batch = queue[start : start + _PAGES_A_WRITE]
            pages = {item_id: self._fetch(url) for item_id, url in batch}
            self.fetches += len(pages)
            self._record_pages(pages)
        record_names(self.workspace)

    def _fetch(self, url: str) -> Page:
        try:
            page = self.fetcher.read(url)
            if page.status == "read" and may_be_notice(page):
                with self.workspace.read() as connection:
                    if names_no_racket(connection, page.title, page.text):
                        return _behind("notice", page)
        except WAREHOUSE_ERRORS:
            raise
        except Exception as error:
            return _faulty(url, error)
        return page

    def _record_pages(self, pages: Mapping[int, Page]) -> None:
        def write(connection: Connection, some: Mapping[int, Page]) -> None:
            record.record_pages(connection, self.run, some)

        errors = write_each(self.workspace, pages, write)
        faulty = {item_id: _faulty(pages[item_id].url, error) for item_id, error in errors.items()}
        write_each(self.workspace, faulty, write)

    def _read(self, part: Part) -> None:
        self.fetches += 1
        try:
            listing = READERS[self.settings.inputs[part.input].format](self.fetcher, part.url)
            if len(self._listed) + len(listing.sitemaps) > MAX_ENTRIES:
                raise FetchError("too_large", f"The indexes list over {MAX_ENTRIES:,} files.")
            self._queue_files(part, listing)
            self._unwritten[part] = listing
        except Exception as error:
            self._unwritten[part] = _failure(error)
        held = sum(len(one.entries) for one in self._unwritten.values() if isinstance(one, Listing))
        if len(self._unwritten) >= _PAGES_A_WRITE or held >= _ENTRIES_A_WRITE:
            self._record_parts()

    def _record_parts(self) -> None:
        def write(connection: Connection, parts: Mapping[Part, Listing | FetchError]) -> None:
            for part, found in parts.items():
                if isinstance(found, Listing):
                    record.record_listing(connection, self.run, part, found)
                else:
                    record.record_failure(connection, self.run, part, found)

        errors = write_each(self.workspace, self._unwritten, write)
        write_each(self.workspace, {part: _failure(one) for part, one in errors.items()}, write)
        self._unwritten = {}

    def _queue_files(self, index: Part, listing: Listing) -> None:
        """First those that say they changed, then the longest untried, then an input at a time."""
        for place, entry in enumerate(listing.sitemaps):
            part = Part(index.input, entry.url, index.key)
            if part.key in self._listed:
                continue
            self._listed.add(part.key)
            memory = self._memory.get(part.key, {})
            read_at, tried_at = memory.get("read_at"), memory.get("tried_at")
            has_changed = bool(read_at and entry.modified_at and entry.modified_at > read_at)
            self.waiting[part] = (not has_changed, tried_at or datetime.min, place)


def _failure(error: Exception) -> FetchError:
    return error if isinstance(error, FetchError) else FetchError("fault", _fault(error))


def _faulty(url: str, error: Exception) -> Page:
    return Page(url, "unreadable", cause="fault", detail=_fault(error))
