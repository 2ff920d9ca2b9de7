"""The runs in the record, and those about to join them. Its user holds the ingest lock."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Literal

import duckdb
import polars as pl
import pyarrow

from ingest._crawl.memory import Look, remember
from ingest._crawl.snapshot import MARKS as _MARKS
from ingest.documents import FILLED
from ingest.errors import Cause
from ingest.findings import Tally
from ingest.items import _TERMS, MONEY, NAMING, Reading
from warehouse import clock, connections
from warehouse._appending import append
from warehouse._record.errors import LostRecordError
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError, WarehouseBusyError
from warehouse.feed_runs import JUDGED_RUNS, RUNS
from warehouse.wording import counted
from warehouse.workspace import Workspace

# Opening and closing the warehouse costs more than landing a small file, so many runs are
# committed at once. Each run is still in the record whole or not at all.
_ITEMS_A_COMMIT = 100_000
_RUNS_A_COMMIT = 100
# For the same reason, what the record holds of feeds up to this size is read in one opening.
_MOST_ITEMS_READ_AHEAD = 20_000
_WRITE_ERRORS = (PadelScoutError, duckdb.Error, OSError)


@dataclass(frozen=True)
class Run:
    """A row of raw.runs."""

    retailer: str
    looked_at: datetime
    status: Literal["landed", "unchanged", "failed"]
    run_id: int | None = None
    item_count: int | None = None
    cause: Cause | None = None
    message: str | None = None
    feed_dated_at: datetime | None = None
    sightings_run_id: int | None = None
    is_accepted: bool = False
    body_hash: str | None = None
    settings_hash: str | None = None
    location_hash: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    currency: str | None = None

    @property
    def observed_at(self) -> datetime:
        """By the run's own word. Where a feed's date goes back, `stg_runs` may place it later."""
        return min(self.feed_dated_at or self.looked_at, self.looked_at)

    @property
    def summary(self) -> str:
        if self.status == "failed":
            return f"{self.retailer}: failed. {self.message}"
        count = counted(self.item_count or 0, "item")
        return f"{self.retailer}: {self.status}, {count}" + (
            f". {self.message}" if self.message else ""
        )

    def failed(self, cause: Cause, message: str) -> "Run":
        return replace(self, status="failed", cause=cause, message=message, sightings_run_id=None)


@dataclass
class _Pending:
    runs: list[Run] = field(default_factory=list)
    documents: list[Iterator[pyarrow.Table]] = field(default_factory=list)
    sightings: list[pl.DataFrame] = field(default_factory=list)
    set_aside: list[dict[str, object]] = field(default_factory=list)
    contradictions: list[dict[str, object]] = field(default_factory=list)
    looks: list[tuple[int, Look]] = field(default_factory=list)


class Ledger:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        # The runs that have ended since the caller last looked, in the order they were given.
        self._ended: list[Run] = []
        self._looks: list[Look] = []
        self._load()

    def _load(self) -> None:
        with self.workspace.read() as connection:
            judged = connections.rows(connection, f"from {JUDGED_RUNS}")
            [(item_id,)] = connection.execute("select max(item_id) from raw.items").fetchall()
        self._void = {row["run_id"] for row in judged if row["is_void"]}
        self._good = {row["run_id"] for row in judged if row["is_good"]}
        self._runs: dict[str, list[Run]] = {}
        for row in sorted(judged, key=lambda row: row["run_id"]):
            run = Run(**{column.name: row[column.name] for column in fields(Run)})
            self._runs.setdefault(run.retailer, []).append(run)
        self.next_run_id: int = max((row["run_id"] for row in judged), default=0) + 1
        self._next_item_id: int = (item_id or 0) + 1
        self._pending = _Pending()
        self._known: tuple[str, pl.DataFrame] | None = None
        self._latest: tuple[int | None, pl.DataFrame] | None = None
        # What `_read_ahead` found, until it is first asked for.
        self._known_ahead: dict[str, pl.DataFrame] = {}
        self._items_ahead: dict[int | None, pl.DataFrame] = {}

    @property
    def retailers(self) -> list[str]:
        return list(self._runs)

    def runs(self, retailer: str) -> list[Run]:
        return self._runs.get(retailer, [])

    def is_void(self, run: Run) -> bool:
        return run.run_id in self._void

    def last_good(self, retailer: str, at: datetime) -> Run | None:
        """The good run that spoke for the shop at that time. History may land in any order."""
        good = [
            run for run in self.runs(retailer) if run.run_id in self._good and run.looked_at <= at
        ]
        last = max(good, key=lambda run: (run.looked_at, run.run_id), default=None)
        if not last or all(run.observed_at <= last.observed_at for run in good):
            return last
        # The feed's date went back, and the catalogue's own SQL says what that means.
        self.commit()
        with self.workspace.read() as connection:
            [(run_id,)] = connection.execute(
                f"""select arg_max(run_id, place) from {RUNS}
                where retailer = ? and is_good and looked_at <= ?""",
                [retailer, at],
            ).fetchall()
        return next((run for run in good if run.run_id == run_id), None)

    def _read_ahead(self, retailers: Iterable[str], at: datetime) -> None:
        """Spares `items_of` and `with_item_ids` an opening of the warehouse for each small feed."""
        latest = filter(None, (self.last_good(retailer, at) for retailer in retailers))
        if small := [run for run in latest if (run.item_count or 0) <= _MOST_ITEMS_READ_AHEAD]:
            self.commit()
            with self.workspace.read() as connection:
                for run in small:
                    self._items_ahead[run.sightings_run_id] = _read_items(connection, run)
                    self._known_ahead[run.retailer] = _read_known(connection, run.retailer)

    def items_of(self, run: Run) -> pl.DataFrame:
        """What the guards compare, in the shape of a reading's items."""
        if not self._latest or self._latest[0] != run.sightings_run_id:
            if (items := self._items_ahead.pop(run.sightings_run_id, None)) is None:
                self.commit()
                with self.workspace.read() as connection:
                    items = _read_items(connection, run)
            self._latest = run.sightings_run_id, items
        return self._latest[1]

    def with_item_ids(self, retailer: str, items: pl.DataFrame) -> pl.DataFrame:
        """Adds `item_id`, and `is_new` for a document that the record does not hold yet."""
        if not self._known or self._known[0] != retailer:
            if (known := self._known_ahead.pop(retailer, None)) is None:
                self.commit()
                with self.workspace.read() as connection:
                    known = _read_known(connection, retailer)
            self._known = retailer, known
        is_new = pl.col("item_id").is_null()
        new_id = (is_new.cum_sum() + self._next_item_id - 1).cast(pl.Int32)
        joined = items.join(self._known[1], "content_hash", "left", maintain_order="left")
        return joined.with_columns(pl.col("item_id").fill_null(new_id), is_new=is_new)

    def add(
        self, run: Run, reading: Reading | None = None, *, contradicted: Sequence[int] = ()
    ) -> None:
        """A run that has an id is in the record already, and is only passed on."""
        looks, self._looks = self._looks, []
        if run.run_id:
            self._pending.runs.append(run)
            return
        if reading:
            self._add_items(run.retailer, reading)
            run = replace(run, sightings_run_id=self.next_run_id)
        run = replace(run, run_id=self.next_run_id)
        self._pending.contradictions += [
            {"run_id": run.run_id, "item_id": item_id} for item_id in contradicted
        ]
        self._pending.looks += [(self.next_run_id, look) for look in looks]
        # Nobody can have voided it yet.
        if run.status != "failed":
            self._good.add(self.next_run_id)
        self.next_run_id += 1
        self._runs.setdefault(run.retailer, []).append(run)
        self._pending.runs.append(run)
        if (
            (reading and reading.spool.is_on_disk)
            or len(self._pending.runs) >= _RUNS_A_COMMIT
            or sum(map(len, self._pending.sightings)) >= _ITEMS_A_COMMIT
        ):
            self.commit()

    def _note_looks(self, looks: Iterable[Look]) -> None:
        """They are written with the next run that is added, if that is a new one."""
        self._looks = list(looks)

    def _add_items(self, retailer: str, reading: Reading) -> None:
        items = self.with_item_ids(retailer, reading.items)
        if len(new := items.filter("is_new")):
            assert self._known
            known = pl.concat([self._known[1], new.select("content_hash", "item_id")], rechunk=True)
            self._known = retailer, known
            self._next_item_id += len(new)
            self._pending.documents.append(reading.spool.documents(new, retailer))
        self._latest = self.next_run_id, items
        self._pending.sightings.append(sightings(items, self.next_run_id))
        self._pending.set_aside += [
            _set_aside_row(self.next_run_id, *found) for found in reading.findings.set_aside.items()
        ]

    def take_ended(self) -> list[Run]:
        ended, self._ended = self._ended, []
        return ended

    def commit(self) -> None:
        pending, self._pending = self._pending, _Pending()
        if not pending.runs:
            return
        try:
            with self.workspace.write() as connection:
                _write(connection, pending)
        except (WarehouseBusyError, LostRecordError):
            raise
        except _WRITE_ERRORS as error:
            self._ended += self._log_unwritten(pending.runs, error)
        else:
            self._ended += pending.runs

    def _log_unwritten(self, runs: list[Run], error: Exception) -> list[Run]:
        """Looks again on a fresh connection: a commit may stand though its checkpoint failed."""
        message = (
            f"The warehouse could not be written: {str(error).splitlines()[-1].rstrip('.')}. "
            "Check that the disk has room, and run the command again."
        )
        try:
            self._load()
            ended = [
                run if (run.run_id or 0) < self.next_run_id else run.failed("not_written", message)
                for run in runs
            ]
            with self.workspace.write() as connection:
                _write(connection, _Pending(ended))
            self._load()
        except LostRecordError:
            raise
        except _WRITE_ERRORS:
            raise PadelScoutError(f"{message} The record is whole.") from None
        return ended


def _read_items(connection: Connection, run: Run) -> pl.DataFrame:
    tests = {name: f"{name} is not null" for name in FILLED} | {
        "gtin": "coalesce(len(barcodes), 0) > 0",
        "attributes": "coalesce(cardinality(attributes), 0) > 0",
    }
    columns = [
        *("item_id", "sku", *_TERMS, *NAMING),
        *(f"cast({name} * 100 as bigint) as {name}" for name in MONEY),
        *(f"{test} as has_{name}" for name, test in tests.items()),
    ]
    items: pl.DataFrame = connection.sql(
        f"""select {", ".join(columns)}
        from raw.sightings inner join raw.items using (item_id)
        where run_id = ? order by item_id""",
        params=[run.sightings_run_id],
    ).pl()
    return items


def _read_known(connection: Connection, retailer: str) -> pl.DataFrame:
    """The id of each document that the record holds of this feed."""
    query = "select content_hash, item_id from raw.items where retailer = ?"
    known: pl.DataFrame = connection.sql(query, params=[retailer]).pl()
    return known


def sightings(items: pl.DataFrame, run_id: int) -> pl.DataFrame:
    """Rows for raw.sightings."""
    return items.select(
        *("item_id", *_TERMS),
        *(
            name if name in items else pl.lit(None, kind).alias(name)
            for name, kind in _MARKS.items()
        ),
        (pl.col(MONEY).cast(pl.Decimal(18, 2)) / 100).cast(pl.Decimal(12, 2)),
        run_id=pl.lit(run_id, pl.Int32),
    )


def _set_aside_row(run_id: int, rule: str, tally: Tally) -> dict[str, object]:
    return {"run_id": run_id, "rule": rule, "item_count": tally.count, "examples": tally.examples}


def _write(connection: Connection, pending: _Pending) -> None:
    [(last_id,)] = connection.execute("select coalesce(max(run_id), 0) from raw.runs").fetchall()
    for documents in pending.documents:
        for table in documents:
            append(connection, "raw.items", table)
    if pending.sightings:
        append(connection, "raw.sightings", pl.concat(pending.sightings).to_arrow())
    append(connection, "raw.set_aside", pending.set_aside)
    append(connection, "raw.contradictions", pending.contradictions)
    new_runs = [run for run in pending.runs if (run.run_id or 0) > last_id]
    new_ids = {run.run_id for run in new_runs}
    remember(connection, [look for look in pending.looks if look[0] in new_ids])
    append(connection, "raw.runs", [asdict(run) | {"recorded_at": clock.now()} for run in new_runs])
