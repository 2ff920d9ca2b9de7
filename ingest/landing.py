"""Decide how one run ends: landed, unchanged or failed."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

import polars as pl

from ingest import _scale, guards
from ingest._crawl import snapshot
from ingest._crawl.memory import Memory, recall
from ingest._pairs import Pairs
from ingest.errors import Cause, FeedError
from ingest.fetch import Fetched, Validators
from ingest.items import Reading, read_feed
from ingest.ledger import Ledger, Run
from ingest.locations import Location
from warehouse import clock
from warehouse.settings.feeds import FeedSettings
from warehouse.wording import counted

# The settings that change what the same bytes mean.
_READING_SETTINGS = {
    *("format", "columns", "decimal_mark", "encoding", "sheet"),
    *("time_zone", "country", "shop_url", "use_feed_date", "currency"),
    *("item_path", "item_url"),
}
# Raise this when a release reads the same bytes differently: each feed is then read again once.
_READER = 2
_OLD_DATE = timedelta(days=2)


@dataclass(frozen=True)
class Landing:
    """One look at one feed."""

    ledger: Ledger
    retailer: str
    feed: FeedSettings
    currency: str
    looked_at: datetime
    accept: bool
    # What follows `padelscout ingest FEED` to look at the same thing again.
    options: str = ""

    @property
    def settings_hash(self) -> str:
        chosen = self.feed.model_dump_json(include=_READING_SETTINGS, exclude_defaults=True)
        digest = hashlib.sha256(f"{self.currency}{chosen}".encode()).hexdigest()[:16]
        return f"{digest}.{_READER}"

    def validators(self, location: Location) -> Validators | None:
        """Offered only if "not modified" would be a good run."""
        last = self._repeatable()
        if last and last.location_hash == location.fingerprint:
            return Validators(last.etag, last.last_modified)
        return None

    def _memory(self) -> Memory | None:
        if self.feed.format != "pages":
            return None
        self.ledger.commit()
        with self.ledger.workspace.read() as connection:
            return recall(connection, self.retailer, self.looked_at, self.settings_hash)

    def fail(self, error: FeedError) -> None:
        self._log(self._new_run().failed(error.cause, str(error)))

    def land(self, location: Location, fetch: Callable[[], Fetched], scratch: Path) -> None:
        run, reading, fetched = self._new_run(settings_hash=self.settings_hash), None, None
        try:
            fetched = fetch()
            last = self._repeatable()
            run = replace(
                run,
                body_hash=last.body_hash if last and fetched.bodies is None else fetched.body_hash,
                location_hash=location.fingerprint,
                etag=fetched.validators.etag,
                last_modified=fetched.validators.last_modified,
            )
            crawled = self._take_crawl(fetched)
            if repeat := self._as_a_repeat(run, last):
                if crawled and not repeat.run_id:
                    repeat = replace(
                        repeat, message=location.hide_secrets(". ".join(crawled) + ".")
                    )
                self.ledger.add(repeat)
                return
            reading = self._read(fetched, location, scratch)
            run = replace(
                run, item_count=len(reading.items), feed_dated_at=reading.findings.dated_at
            )
            remarks = self.judge(run, reading) + crawled + reading.findings.remarks()
        except FeedError as error:
            failure = run.failed(error.cause, location.hide_secrets(str(error)))
            self._log(failure, self._contradicted_by(fetched, reading))
        except (OSError, pl.exceptions.ComputeError) as error:
            trouble = (
                f"A scratch file could not be written ({error}). Check that the disk has room."
            )
            self._log(run.failed("not_written", trouble))
        else:
            self._add(run, reading, [location.hide_secrets(remark) for remark in remarks])

    def _take_crawl(self, fetched: Fetched) -> list[str]:
        """Its looks join the record however the run ends. Gives its remarks."""
        if not fetched._crawl:
            return []
        self.ledger._note_looks(fetched._crawl.looks.values())
        snapshot.require_a_sighting(fetched._crawl)
        return snapshot.remarks(fetched._crawl)

    def _read(self, fetched: Fetched, location: Location, scratch: Path) -> Reading:
        bodies = fetched.bodies or []
        reading = read_feed(bodies, self.retailer, self.feed, self.currency, location, scratch)
        return snapshot.with_marks(reading, bodies[0]) if fetched._crawl else reading

    def judge(self, run: Run, reading: Reading) -> list[str]:
        """Raises if the run is under its minimum, or too unlike the last good one.

        Otherwise it gives remarks on what is odd, but no reason to refuse.
        """
        count, minimum = len(reading.items), self.feed.min_valid_items
        if count + len(withdrawn := set(reading.withdrawn)) < minimum:
            also = f" and {len(withdrawn):,} withdrawn" if withdrawn else ""
            raise FeedError(
                "under_minimum",
                f"The feed has {counted(count, 'valid item')}{also}, under its minimum "
                f"of {minimum:,} (min_valid_items)."
                + "".join(f" {remark}." for remark in reading.findings.remarks()),
            )
        last = self._last_good()
        # Bytes that passed the guards once are not refused for being read better.
        if self.accept or _is_same_feed(run, last):
            return _remarks_on_date(run, last)
        # A crawl finds a large shop a part at a time.
        may_grow = self.feed.format == "pages"
        if last and (changes := guards.changes(self.ledger, last, reading, may_grow=may_grow)):
            raise self._refusal(changes[0].cause, " ".join(c.message for c in changes), last)
        return _remarks_on_date(run, last) + self._judge_scale(reading, last)

    def _judge_scale(self, reading: Reading, last: Run | None) -> list[str]:
        scale = _scale.against_its_past(self.ledger, last, reading) if last else None
        if scale and scale.is_refused:
            raise self._refusal("prices_scaled", f"{scale.message}.", last)
        # The first feed to land has no others to stand beside until its second run.
        landed = [run for run in self.ledger.runs(self.retailer) if run.status == "landed"]
        if not scale and (not last or len(landed) < 2):
            scale = _scale.against_other_shops(self.ledger, self.retailer, self.looked_at, reading)
            if scale and scale.is_refused and not last:
                raise self._refusal("prices_scaled", f"{scale.message}.", None)
        return [scale.message] if scale else []

    def _refusal(self, cause: Cause, message: str, last: Run | None) -> FeedError:
        if last:
            message += f" That is against run {last.run_id} of {last.observed_at:%Y-%m-%d}."
        return FeedError(cause, f"{message} {self._how_to_accept}")

    def _new_run(self, settings_hash: str | None = None) -> Run:
        run = Run(self.retailer, self.looked_at, "landed", currency=self.currency)
        return replace(run, settings_hash=settings_hash)

    def _last_good(self) -> Run | None:
        return self.ledger.last_good(self.retailer, self.looked_at)

    def _contradicted_by(self, fetched: Fetched | None, reading: Reading | None) -> list[int]:
        crawl = fetched and fetched._crawl
        if not (crawl or reading) or not (last := self._last_good()):
            return []
        before = self.ledger.items_of(last)
        repriced = Pairs.of(before, reading).contradicted(self.looked_at) if reading else []
        return sorted({*repriced, *(snapshot.lost_items(crawl, before) if crawl else ())})

    def _add(self, run: Run, reading: Reading, remarks: list[str]) -> None:
        if (last := self._last_good()) and _is_same_feed(run, last):
            if last.settings_hash == run.settings_hash:
                # It was read only to count its withdrawn items.
                self.ledger.add(_repeating(run, last))
                return
            # It has sightings of its own, but must not make a frozen feed look changed.
            run = replace(run, status="unchanged")
            remarks = ["Read again, as this release reads feeds differently", *remarks]
        message = ". ".join(remarks) + "." if remarks else None
        self.ledger.add(
            replace(run, message=message, is_accepted=self.accept),
            reading,
            contradicted=self._doubted_by(run, reading, last) if last else (),
        )

    def _doubted_by(self, run: Run, reading: Reading, last: Run) -> list[int]:
        """An Awin feed that lost its newest row looks just like an old file, and may be either.

        Where `stg_runs` takes it for an old one, neither run is believed where the two differ.
        """
        if self.feed.format != "awin" or run.observed_at >= last.observed_at:
            return []
        if any(
            earlier.body_hash == run.body_hash and earlier.looked_at < last.looked_at
            for earlier in self.ledger.runs(self.retailer)
        ):
            return []
        pairs = Pairs.of(self.ledger.items_of(last), reading)
        gone = set(pairs.before["item_id"]) - set(pairs.both["item_id_before"])
        return sorted(gone.union(pairs.contradicted(self.looked_at))) if gone else []

    @property
    def _how_to_accept(self) -> str:
        command = f"padelscout ingest {self.retailer}{self.options} --accept"
        return f"If it is right, land it with `{command}`."

    def _repeatable(self) -> Run | None:
        """The last good run, if its bytes would land the same way today."""
        last = self._last_good()
        if last and last.settings_hash == self.settings_hash:
            return last if (last.item_count or 0) >= self.feed.min_valid_items else None
        return None

    def _as_a_repeat(self, run: Run, last: Run | None) -> Run | None:
        """What the run comes to, if the record has seen these bytes already."""
        same = [
            earlier
            for earlier in self.ledger.runs(self.retailer)
            if _is_same_feed(run, earlier) and earlier.status != "failed"
        ]
        for earlier in same:
            if earlier.looked_at != run.looked_at:
                continue
            is_replaced = last and last.looked_at == run.looked_at and last not in same
            is_outdated = is_replaced or earlier.settings_hash != run.settings_hash
            is_void = self.ledger.is_void(earlier)
            if not (self.accept if is_void else is_outdated):
                state = "was voided" if is_void else "holds it already"
                return replace(
                    earlier, status="unchanged", message=f"Run {earlier.run_id} {state}."
                )
        if last and last in same:
            return _repeating(run, last)
        # A run in the future was voided for its date, and not for its bytes.
        landed = [
            earlier
            for earlier in same
            if earlier.sightings_run_id == earlier.run_id
            and earlier.looked_at <= max(run.looked_at, clock.now())
        ]
        if landed and self.ledger.is_void(landed[-1]) and not self.accept:
            raise FeedError(
                "voided_before",
                f"The feed is the same as in run {landed[-1].run_id}, which was voided. "
                + self._how_to_accept,
            )
        return None

    def _log(self, failure: Run, contradicted: Sequence[int] = ()) -> None:
        """Landing a folder again does not repeat its failures in the log."""
        logged = (
            replace(failure, run_id=earlier.run_id)
            for earlier in self.ledger.runs(self.retailer)
            if (earlier.looked_at, earlier.body_hash, earlier.cause)
            == (failure.looked_at, failure.body_hash, failure.cause)
        )
        self.ledger.add(next(logged, failure), contradicted=contradicted)


def _is_same_feed(run: Run, other: Run | None) -> bool:
    """The same bytes under the same settings, whichever release read them."""
    if not other or not run.body_hash or run.body_hash != other.body_hash:
        return False
    return (run.settings_hash or "").split(".")[0] == (other.settings_hash or "").split(".")[0]


def _repeating(run: Run, last: Run) -> Run:
    return replace(
        run,
        status="unchanged",
        item_count=last.item_count,
        feed_dated_at=last.feed_dated_at,
        sightings_run_id=last.sightings_run_id,
    )


def _remarks_on_date(run: Run, last: Run | None) -> list[str]:
    dated = f"The feed is dated {run.observed_at:%Y-%m-%d}"
    if last and run.observed_at < last.observed_at:
        return [f"{dated}, which is before run {last.run_id}"]
    return [dated] if run.looked_at - run.observed_at > _OLD_DATE else []
