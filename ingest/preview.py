"""Try a feed without landing it."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import pyarrow
from pydantic import ValidationError

from ingest import _scale, formats
from ingest.errors import FeedError
from ingest.fetch import fetch
from ingest.findings import Findings
from ingest.items import Reading, read_feed
from ingest.landing import Landing
from ingest.ledger import Ledger, Run, sightings
from ingest.locations import VARIABLE, Location, locate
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


def preview(workspace: Workspace, source: str, **chosen: object) -> Preview:
    """`source` is a feed's name, a path or a URL. `chosen` overrides the feed's settings."""
    settings = workspace.settings()
    with workspace.read() as connection:
        require_recorded_currency(connection, settings.currency)
    known = settings.feeds.get(source)
    location = locate(known.location, workspace.root) if known else locate(source, Path.cwd())
    stated = known.model_dump(exclude_unset=True) if known else {"location": source}
    try:
        feed = FeedSettings.model_validate(stated | chosen)
    except ValidationError as error:
        name, trouble = error.errors()[0]["loc"][-1], error.errors()[0]["msg"]
        if error.errors()[0]["type"] == "extra_forbidden":
            trouble = f"not a field. Use one of: {', '.join(Columns.model_fields)}"
        raise PadelScoutError(f"{name}: {trouble.removeprefix('Value error, ')}.") from None
    retailer = source if known else _free_name(location, settings)
    is_detected = not known and "format" not in chosen
    if is_detected and location.url and location.url.path.endswith("/products.json"):
        feed = feed.model_copy(update={"format": "shopify"})

    workspace.cache.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=workspace.cache) as folder:
        try:
            bodies = fetch(location, feed, Path(folder), currency=settings.currency).bodies or []
            if is_detected and bodies:
                feed = feed.model_copy(update={"format": formats.detect(bodies[0])})
            reading = read_feed(bodies, retailer, feed, settings.currency, location, Path(folder))
        except FeedError as error:
            raise FeedError(error.cause, location.hide_secrets(str(error))) from None
        ledger = Ledger(workspace)
        run = Run(retailer, clock.now(), "landed", feed_dated_at=reading.findings.dated_at)
        landing = Landing(ledger, retailer, feed, settings.currency, run.looked_at, False)
        objection, remarks = _judged(landing, run, reading)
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
    section = None if known else _section(retailer, feed, location, count, workspace)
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


def _free_name(location: Location, settings: Settings) -> str:
    if location.url:
        labels = location.url.host.split(".")
        stem = labels[-2] if len(labels) > 1 else labels[0]
    else:
        stem = location.path.name.partition(".")[0] if location.path else ""
    name = re.sub(r"[^a-z0-9]+", "_", stem.lower()).strip("_")
    name = name if re.match("[a-z]", name) else "shop"
    while name in settings.feeds:
        name += "_new"
    return name


def _section(
    retailer: str, feed: FeedSettings, location: Location, count: int, workspace: Workspace
) -> str:
    stated, note = feed.location, ""
    if location.path and not VARIABLE.search(stated):
        path = location.path.resolve()
        is_inside = path.is_relative_to(workspace.root)
        stated = str(path.relative_to(workspace.root) if is_inside else path)
    elif location.url and _may_show_a_key(stated, location):
        stated, note = f"${{{retailer.upper()}_URL}}", "  # set this variable to the feed's URL"
    chosen = feed.model_dump(exclude_defaults=True, exclude={"format", "location", "may_create"})
    lines = [
        f"[feeds.{retailer}]",
        f'format = "{feed.format}"',
        f"location = {_toml(stated)}{note}",
        f"min_valid_items = {max(1, count // 2)}",
        f"may_create = {_toml(feed.may_create)}",
        f'name = "{retailer.replace("_", " ").title()}"  # as buyers will see it',
        *(f"{key} = {_toml(value)}" for key, value in chosen.items()),
    ]
    return "\n".join(lines)


def _may_show_a_key(stated: str, location: Location) -> bool:
    """A key can be anywhere in a URL, so only the plainest are repeated."""
    if location.hide_secrets(stated) != stated:
        return True
    plain = r"https?://[^/@?]+(/[a-zA-Z_.-]{0,20})*"
    return not VARIABLE.search(stated) and not re.fullmatch(plain, stated)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(part)}" for key, part in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
