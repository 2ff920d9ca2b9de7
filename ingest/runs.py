"""Land feeds: what `padelscout ingest`, the daily job and the demo call.

A bad feed is a failed run, never an exception, and it stops no other feed.
"""

import re
import shlex
import shutil
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from ingest.errors import FeedError
from ingest.fetch import Fetched, fetch
from ingest.landing import Landing
from ingest.ledger import Ledger, Run
from ingest.locations import Location, _with_headers, locate
from warehouse import clock
from warehouse._clock_check import require_sound_clock
from warehouse.errors import PadelScoutError
from warehouse.feed_settings import record_feed_settings
from warehouse.settings import Settings
from warehouse.settings.feeds import FeedSettings
from warehouse.workspace import Workspace

__all__ = ["Run", "dated_files", "feed_named", "ingest_feeds", "ingest_files"]

Report = Callable[[Run], object]

_DOWNLOADS_AT_ONCE = 8
_PATIENCE_SECONDS = 1800


def ingest_feeds(
    workspace: Workspace,
    retailers: Sequence[str] = (),
    *,
    at: datetime | None = None,
    accept: bool = False,
    trust_clock: bool = False,
    report: Report = lambda run: None,
) -> list[Run]:
    """Downloads side by side, and lands in the order given, so that ids owe nothing to chance."""
    settings = workspace.settings()
    feeds = {key: feed_named(settings, key) for key in retailers or settings.feeds}
    if not (at or trust_clock):
        require_sound_clock(workspace)
    runs: list[Run] = []
    stop = threading.Event()
    with (
        _ingesting(workspace, settings) as (ledger, scratch),
        ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool,
    ):
        looked_at = at or clock.now()
        options = f" --at {at.isoformat()}" if at else ""
        steps: list[tuple[Future[Fetched] | None, Callable[[], None]]] = []
        try:
            for key, feed in feeds.items():
                landing = Landing(ledger, key, feed, settings.currency, looked_at, accept, options)
                try:
                    location = _with_headers(locate(feed.location, workspace.root), feed.headers)
                except FeedError as error:
                    steps.append((None, partial(landing.fail, error)))
                    continue
                folder, known = Path(mkdtemp(dir=scratch)), landing.validators(location)
                download = pool.submit(
                    fetch,
                    location,
                    feed,
                    folder,
                    known=known,
                    stop=stop,
                    currency=settings.currency,
                    _memory=landing._memory(),
                )
                steps.append((download, partial(landing.land, location, download.result, folder)))
            ledger._read_ahead(feeds, looked_at)
            for awaited, step in steps:
                # A slow shop must not keep the feeds before it out of the record.
                if awaited and not awaited.done():
                    ledger.commit()
                runs += _reported(ledger, report)
                step()
            ledger.commit()
        finally:
            stop.set()
    return runs + _reported(ledger, report)


def ingest_files(
    workspace: Workspace,
    retailer: str,
    path: Path,
    *,
    at: datetime | None = None,
    accept: bool = False,
    trust_clock: bool = False,
    report: Report = lambda run: None,
) -> list[Run]:
    """One file, or a folder of files named YYYY-MM-DD.*, in date order."""
    settings = workspace.settings()
    feed = feed_named(settings, retailer)
    if not path.exists():
        raise PadelScoutError(f"There is no file or folder {path}.")
    if at and path.is_dir():
        raise PadelScoutError("A folder's files are dated by their names. Leave out --at.")
    files = dated_files(path).items() if path.is_dir() else [(path, at)]
    if not (at or path.is_dir() or trust_clock):
        require_sound_clock(workspace)
    location = _location_or_none(feed, workspace)
    runs: list[Run] = []
    with _ingesting(workspace, settings) as (ledger, scratch):
        for file, dated in files:
            options = f" --file {shlex.quote(str(file))}" + (
                f" --at {dated.isoformat()}" if dated else ""
            )
            looked_at = dated or clock.now()
            landing = Landing(ledger, retailer, feed, settings.currency, looked_at, accept, options)
            # The feed's own URL still gives the shop's address, and the key to hide.
            saved = Location(file, location.url, location.secrets)
            with TemporaryDirectory(dir=scratch) as folder:
                landing.land(saved, partial(fetch, saved, feed, Path(folder)), Path(folder))
            runs += _reported(ledger, report)
        ledger.commit()
    return runs + _reported(ledger, report)


def feed_named(settings: Settings, retailer: str) -> FeedSettings:
    if retailer not in settings.feeds:
        known = f"Its feeds are {', '.join(settings.feeds)}." if settings.feeds else "It has none."
        name = "A URL" if "://" in retailer else repr(retailer)
        raise PadelScoutError(f"{name} is not a feed in padelscout.toml. {known}")
    return settings.feeds[retailer]


def dated_files(folder: Path) -> dict[Path, datetime]:
    files = {}
    for file in sorted(folder.iterdir()):
        if re.match(r"\d{4}-\d\d-\d\d(\.|$)", file.name):
            try:
                files[file] = datetime.combine(date.fromisoformat(file.name[:10]), time())
            except ValueError:
                raise PadelScoutError(f"{file} is not named for a real day. Rename it.") from None
    if not files:
        raise PadelScoutError(f"{folder} holds no file named YYYY-MM-DD.*, such as 2026-03-01.csv.")
    [(day, count)] = Counter(files.values()).most_common(1)
    if count > 1:
        raise PadelScoutError(f"{folder} holds {count} files for {day:%Y-%m-%d}. Keep one.")
    return files


def _location_or_none(feed: FeedSettings, workspace: Workspace) -> Location:
    try:
        location = locate(feed.location, workspace.root)
        return _with_headers(location, feed.headers)
    except FeedError:
        return Location()


@contextmanager
def _ingesting(workspace: Workspace, settings: Settings) -> Iterator[tuple[Ledger, Path]]:
    with workspace.lock("ingest", patience=_PATIENCE_SECONDS):
        # A plain `dbt build` cannot read padelscout.toml, and must know which feeds may create.
        with workspace.write() as connection:
            record_feed_settings(connection, settings)
        scratch = workspace.cache / "ingest"
        # A run that was killed leaves its downloads behind.
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(exist_ok=True)
        try:
            yield Ledger(workspace), scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _reported(ledger: Ledger, report: Report) -> list[Run]:
    runs = ledger.take_ended()
    for run in runs:
        report(run)
    return runs
