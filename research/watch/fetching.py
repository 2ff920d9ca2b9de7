"""Spend a morning's fetches: up to half on the parts that list pages, and the rest on pages."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ingest._reader import stored
from research.fetcher import Fetcher, FetchError
from research.watch import record
from research.watch.listings import MAX_ENTRIES, READERS, Listing
from research.watch.record import Part, Run
from warehouse.connections import Connection, append, rows
from warehouse.settings.watch import WatchSettings
from warehouse.workspace import Workspace

# Opening the warehouse for each page would cost more than a crash could lose.
_PAGES_A_WRITE = 25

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

    def read_parts(self) -> None:
        with self.workspace.read() as connection:
            self._memory = {row["part_key"]: row for row in rows(connection, _MEMORY)}
        inputs = [Part(key, one.url) for key, one in self.settings.inputs.items()]
        self._listed = {part.key for part in inputs}
        for part in inputs:
            self._read(part)
        while self.waiting and self.fetches < self.settings.max_fetches // 2:
            part = min(self.waiting, key=self.waiting.__getitem__)
            del self.waiting[part]
            self._read(part)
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
            pages = {item_id: self.fetcher.read(url) for item_id, url in batch}
            self.fetches += len(pages)
            with self.workspace.write() as connection:
                record.record_pages(connection, self.run, pages)
        with self.workspace.write() as connection:
            # The title rules take a second to plan, which a morning with no page can spare.
            if texts := rows(connection, "select run_id, item_id, headline, text from watch.texts"):
                _record_readings(connection, texts)
                connection.execute("insert into research.watch_names by name from watch.names")

    def _read(self, part: Part) -> None:
        self.fetches += 1
        try:
            listing = READERS[self.settings.inputs[part.input].format](self.fetcher, part.url)
            if len(self._listed) + len(listing.sitemaps) > MAX_ENTRIES:
                raise FetchError("too_large", f"The indexes list over {MAX_ENTRIES:,} files.")
        except FetchError as error:
            with self.workspace.write() as connection:
                record.record_failure(connection, self.run, part, error)
            return
        with self.workspace.write() as connection:
            record.record_listing(connection, self.run, part, listing)
        self._queue_files(part, listing)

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


def _record_readings(connection: Connection, texts: list[dict[str, Any]]) -> None:
    if not stored.is_built(connection):
        return
    reader = stored.built_reader(connection)
    readings = []
    for text in texts:
        reading = reader.read(f"{text['headline'] or ''}\n{text['text']}")
        names = [
            {"line": n.line_number, "title": n.title, "brands": n.brands} for n in reading.names
        ]
        found = {"names": names, "brands": reading.brands, "attributes": reading.attributes}
        readings.append({"run_id": text["run_id"], "item_id": text["item_id"]} | found)
    append(connection, "research.watch_readings", readings)
