"""How each feed stands at this moment.

`catalogue.feed_health` speaks as of the last build, and so goes quiet just when the daily job
does. This runs the same model on the record, with the real clock and today's settings.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from warehouse import clock
from warehouse._rules import model_sql
from warehouse.connections import Connection, rows
from warehouse.settings.feeds import FeedSettings
from warehouse.workspace import Workspace

TREND_DAYS = 14

_HEALTH = model_sql(
    "feed_health", stg_runs="runs_now", stg_feeds="feeds_now", stg_clock="clock_now"
)
_RUNS = f"""
with clock_now as (select $now::timestamp as as_of),

runs_now as materialized {model_sql("stg_runs", stg_clock="clock_now")},

feeds_now as (
    select
        unnest($retailers::varchar[]) as retailer,
        unnest($silent_days::integer[]) as max_silent_days,
        unnest($unchanged_days::integer[]) as max_unchanged_days,
        null as retailer_name,
        true as is_configured
),

details as (
    select
        retailer,
        arg_max_null(if(status = 'failed', message, null), (looked_at, run_id)) as failure,
        list((datediff('day', observed_at, $now), item_count) order by run_number)
            filter (is_good) as counts,
        arg_max(sightings_run_id, run_number) as sightings_run_id
    from runs_now
    group by retailer
)

from {_HEALTH} left join details using (retailer)
"""
_OLD_PRICES = "Its newest prices date from {last_good_at:%Y-%m-%d}, so its offers are unconfirmed."
# By `feed_health.unconfirmed_because`.
_DOUBTS = {
    "never_landed": "It has had no good run.",
    "silent": _OLD_PRICES,
    "old_date": _OLD_PRICES,
    "unchanged": (
        "It has not changed since {last_changed_at:%Y-%m-%d}, so its offers are unconfirmed."
    ),
}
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
    now, feeds = clock.now(), workspace.settings().feeds
    parameters = {
        "now": now,
        "retailers": list(feeds),
        "silent_days": [feed.max_silent_days for feed in feeds.values()],
        "unchanged_days": [feed.max_unchanged_days for feed in feeds.values()],
    }
    runs = {row["retailer"]: row for row in rows(connection, _RUNS, parameters)}
    return [
        _with_unseen_pages(connection, _state(key, feed, runs[key]), feed, runs[key], now)
        for key, feed in feeds.items()
    ]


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


def _state(key: str, feed: FeedSettings, runs: dict[str, Any]) -> FeedState:
    counts = dict(runs["counts"] or [])
    doubt = _DOUBTS[runs["unconfirmed_because"]].format(**runs) if runs["is_unconfirmed"] else None
    if runs["last_run_at"] is None:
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
        runs["last_run_at"],
        runs["last_good_at"],
        runs["item_count"],
        [counts.get(days_ago) for days_ago in reversed(range(TREND_DAYS))],
        runs["is_unconfirmed"],
        trouble,
    )
