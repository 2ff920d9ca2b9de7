"""How each feed stands at this moment.

`catalogue.feed_health` speaks as of the last build, and so goes quiet just when the daily job
does. This reads the record against the real clock. A test holds the two to the same answer.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.feed_runs import RUNS
from warehouse.settings.feeds import FeedSettings
from warehouse.workspace import Workspace

TREND_DAYS = 14

_RUNS = f"""
select
    retailer,
    max(looked_at) as last_run_at,
    arg_max_null(if(status = 'failed', message, null), (looked_at, run_id)) as failure,
    max(observed_at) filter (is_good) as last_good_at,
    max(observed_at) filter (is_good and status = 'landed') as last_changed_at,
    arg_max(item_count, place) filter (is_good) as item_count,
    list((datediff('day', observed_at, $now), item_count) order by place)
        filter (is_good) as counts,
    arg_max(sightings_run_id, place) filter (is_good) as sightings_run_id
from {RUNS}
where looked_at <= $now
group by retailer
"""
_UNSEEN = """
select count(*) from raw.sightings
inner join raw.runs on sightings.read_in_run_id = runs.run_id
where sightings.run_id = ? and (sightings.is_page_unread or runs.looked_at < ?)
"""
# A few pages fail on any day. This share of them is a fault to mend.
_MOST_UNSEEN = 0.25


@dataclass(frozen=True)
class FeedState:
    retailer: str
    name: str
    last_run_at: datetime | None
    last_good_at: datetime | None
    item_count: int | None
    # Items on each of the last days, oldest first. None where there was no good run.
    trend: list[int | None]
    is_unconfirmed: bool
    trouble: str | None
    # Its runs land, but many of its pages are not read.
    is_partly_read: bool = False


def feed_states(workspace: Workspace, connection: Connection) -> list[FeedState]:
    now = clock.now()
    runs = {row["retailer"]: row for row in rows(connection, _RUNS, {"now": now})}
    states = []
    for key, feed in workspace.settings().feeds.items():
        own = runs.get(key, {})
        states.append(_with_unseen_pages(connection, _state(key, feed, own, now), feed, own, now))
    return states


def _with_unseen_pages(
    connection: Connection,
    state: FeedState,
    feed: FeedSettings,
    runs: dict[str, Any],
    now: datetime,
) -> FeedState:
    if feed.format != "pages" or state.trouble:
        return state
    since = now - timedelta(days=feed.max_silent_days)
    [(unseen,)] = connection.execute(_UNSEEN, [runs["sightings_run_id"], since]).fetchall()
    if unseen <= (state.item_count or 0) * _MOST_UNSEEN:
        return state
    trouble = (
        f"{unseen:,} of its {state.item_count:,} offers are unconfirmed, as their pages failed or "
        f"were not reached. `padelscout runs {state.retailer}` says which. If the crawl is too "
        "long, set only_pages."
    )
    return replace(state, trouble=trouble, is_partly_read=True)


def _state(key: str, feed: FeedSettings, runs: dict[str, Any], now: datetime) -> FeedState:
    counts = dict(runs.get("counts") or [])
    doubt = _doubt(feed, runs, now)
    if not runs:
        trouble = f"It has never run. Run `padelscout ingest {key}`."
    elif runs["failure"]:
        trouble = f"{doubt or ''} Its last run failed: {runs['failure']}".strip()
    elif doubt:
        trouble = f"{doubt} Run `padelscout ingest {key}`, and if that brings nothing new, ask the "
        trouble += "shop whether its feed has moved."
    else:
        trouble = None
    return FeedState(
        key,
        feed.name or key,
        runs.get("last_run_at"),
        runs.get("last_good_at"),
        runs.get("item_count"),
        [counts.get(days_ago) for days_ago in reversed(range(TREND_DAYS))],
        doubt is not None,
        trouble,
    )


def _doubt(feed: FeedSettings, runs: dict[str, Any], now: datetime) -> str | None:
    good_at, changed_at = runs.get("last_good_at"), runs.get("last_changed_at")
    if good_at is None:
        return "It has had no good run."
    if now - good_at > timedelta(days=feed.max_silent_days):
        return f"Its newest prices date from {good_at:%Y-%m-%d}, so its offers are unconfirmed."
    if changed_at and now - changed_at > timedelta(days=feed.max_unchanged_days):
        return f"It has not changed since {changed_at:%Y-%m-%d}, so its offers are unconfirmed."
    return None
