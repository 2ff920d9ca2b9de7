"""Try a feed without landing it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import pyarrow
from pydantic import ValidationError

from ingest import _scale
from ingest._feed_section import feed_section, free_name
from ingest._first_look import FirstLook, sample_minimum, with_scheme
from ingest.errors import FeedError
from ingest.findings import Findings
from ingest.items import Reading
from ingest.landing import Landing
from ingest.ledger import Ledger, Run, sightings
from ingest.locations import Location, _with_headers, locate
from warehouse import clock, connections
from warehouse._currency import require_recorded_currency
from warehouse.errors import PadelScoutError
from warehouse.feed_settings import changed_feed_settings
from warehouse.settings import Settings
from warehouse.settings.feeds import Columns, FeedSettings
from warehouse.trial import trial
from warehouse.workspace import Workspace

_FIRST_ITEMS = 5
_OUTCOMES = """
    with listings as (
        select
            parts.title,
            case
                when doubted.listing_id is not null and not doubted.is_published then 'doubted'
                when resolutions.kind != 'racket' then 'not_racket'
                when resolutions.racket_id is null then 'review'
                when resolutions.rung = 'created' then 'create'
                else 'match'
            end as outcome,
            case outcome
                when 'doubted' then doubted.label
                when 'not_racket' then resolutions.kind
                when 'review' then resolutions.refusal
                when 'match' then resolutions.rung
            end as reason
        from listing_items
        inner join listing_parts as parts using (listing_id)
        inner join resolutions using (listing_id)
        left join doubted_listings as doubted using (listing_id)
        where listing_items.item_id in (select item_id from raw__sightings__laid)
    )
    select outcome, reason, count(*) as count, min(title) as example
    from listings group by all order by count desc, reason
"""
_TAKEN_CATEGORIES = """
    select kinds.category, count(*) as count, min(parts.title) as example
    from listing_items
    inner join listing_parts as parts using (listing_id)
    inner join listing_kinds as kinds using (listing_id)
    inner join resolutions using (listing_id)
    where listing_items.item_id in (select item_id from raw__sightings__laid)
        and resolutions.racket_id is not null and kinds.category != ''
    group by all order by count desc, category
"""


@dataclass(frozen=True)
class Preview:
    retailer: str
    feed: FeedSettings
    findings: Findings
    item_count: int
    first_items: list[dict[str, Any]]
    # Rows of outcome (match, create, review, doubted or not_racket), reason, count and example.
    # The reason of a doubted row is the category that the desk would ask about.
    outcomes: list[dict[str, Any]]
    # Why the run would fail, if it would.
    objection: str | None
    # The section to add to padelscout.toml. None for a feed that is there already.
    section: str | None
    location: Location
    # What is odd, but would not fail the run.
    remarks: Sequence[str] = ()
    # Rows of category, count and example, for the listings that would get a racket.
    categories: Sequence[dict[str, Any]] = ()
    # The ways into the shop that were tried before the one that worked.
    tried: Sequence[str] = ()


def preview(workspace: Workspace, source: str, **chosen: object) -> Preview:
    """`source` is a feed's name, a path or a URL. `chosen` overrides the feed's settings."""
    settings = workspace.settings()
    with workspace.read() as connection:
        require_recorded_currency(connection, settings.currency)
    known = settings.feeds.get(source)
    source = source if known else with_scheme(source)
    location = locate(known.location, workspace.root) if known else locate(source, Path.cwd())
    stated = known.model_dump(exclude_unset=True) if known else {"location": source}
    try:
        feed = FeedSettings.model_validate(stated | chosen)
    except ValidationError as error:
        name, trouble = error.errors()[0]["loc"][-1], error.errors()[0]["msg"]
        if error.errors()[0]["type"] == "extra_forbidden":
            trouble = f"not a field. Use one of: {', '.join(Columns.model_fields)}"
        raise PadelScoutError(f"{name}: {trouble.removeprefix('Value error, ')}.") from None
    location = _with_headers(location, feed.headers)
    retailer = source if known else free_name(location, settings)
    is_detected = not known and "format" not in chosen

    workspace.cache.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=workspace.cache) as folder:
        ledger = Ledger(workspace)
        landing = Landing(ledger, retailer, feed, settings.currency, clock.now(), False)
        try:
            look = FirstLook(landing, location, Path(folder))
            fetched = look.detect() if is_detected else look.fetch()
            landing, location, feed = look.landing, look.location, look.landing.feed
            crawled = look.account(fetched)
            reading = landing._read(fetched, location, Path(folder))
        except FeedError as error:
            raise FeedError(error.cause, location.hide_secrets(str(error))) from None
        run = Run(retailer, landing.looked_at, "landed", feed_dated_at=reading.findings.dated_at)
        if fetched._crawl and fetched._crawl.waiting:
            # A sample is not held to the whole shop's minimum.
            landing = replace(landing, feed=feed.model_copy(update={"min_valid_items": 1}))
        objection, remarks = _judged(landing, run, reading)
        remarks += crawled
        assumed = None if feed.currency or _states_currency(reading) else settings.currency
        with_feed = settings.model_copy(update={"feeds": settings.feeds | {retailer: feed}})
        outcomes, categories = (
            _outcomes(ledger, with_feed, run, reading) if len(reading.items) else ([], [])
        )

    count = len(reading.items)
    shown = sightings(reading.items.head(_FIRST_ITEMS).with_columns(item_id=0), 0)
    first_items = pl.concat(
        [reading.items.head(_FIRST_ITEMS).select("sku", "title"), shown], how="horizontal"
    )
    minimum = sample_minimum(fetched._crawl, feed, count) if fetched._crawl else count // 2
    section = None if known else feed_section(retailer, feed, location, minimum, workspace)
    if assumed and count:
        remarks.append(
            f"Its prices name no currency, and are taken as {assumed}. Check one on the shop's "
            "site, and say which it is with --currency, or `currency` in the feed's settings"
        )
        section = section and f'{section}\ncurrency = "{assumed}"  # assumed: its prices name none'
    return Preview(
        retailer,
        feed,
        reading.findings,
        count,
        first_items.to_dicts(),
        outcomes,
        objection,
        section,
        location,
        remarks,
        categories,
        look.tried,
    )


def _judged(landing: Landing, run: Run, reading: Reading) -> tuple[str | None, list[str]]:
    """Why the run would fail, or else its remarks."""
    try:
        remarks = landing.judge(run, reading)
    except FeedError as error:
        return str(error), []
    # A feed that has landed before is no longer held against the others, but here it is asked for.
    scale = _scale.against_other_shops(landing.ledger, run.retailer, run.looked_at, reading)
    return None, remarks + ([scale.message] if scale and scale.message not in remarks else [])


def _states_currency(reading: Reading) -> bool:
    is_stated = pl.col("currency").is_not_null() | pl.col("price").str.contains(r"[\p{L}\p{Sc}]")
    frames = reading.spool.frames(["currency", "price"])
    return any(frame.select(is_stated.any()).item() for frame in frames)


def _outcomes(
    ledger: Ledger, settings: Settings, run: Run, reading: Reading
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Runs the catalogue's own ladder over the record as it would be."""
    run_id = ledger.next_run_id
    run = replace(run, run_id=run_id, sightings_run_id=run_id, item_count=len(reading.items))
    items = ledger.with_item_ids(run.retailer, reading.items)
    documents = list(reading.spool.documents(items.filter("is_new"), run.retailer))
    with ledger.workspace.read() as connection:
        feed_settings = changed_feed_settings(connection, settings)
    laid = {
        "raw.runs": [asdict(run)],
        "raw.items": pyarrow.concat_tables(documents) if documents else [],
        "raw.sightings": sightings(items, run_id).to_arrow(),
        "operator.feed_settings": feed_settings,
    }
    with trial(ledger.workspace, ["doubted_listings"], add=laid) as connection:
        return (
            connections.rows(connection, _OUTCOMES),
            connections.rows(connection, _TAKEN_CATEGORIES),
        )
