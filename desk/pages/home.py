"""The week at a glance: what needs a person, what changed, and how the feeds stand."""

from starlette.responses import Response

from desk._categories import open_categories
from desk._prices import count_price_questions
from desk.listings import newest_rackets
from desk.pages.queue import Selection
from desk.questions import open_questions
from desk.visit import Visit, get
from warehouse.alarms import alarms
from warehouse.connections import rows
from warehouse.feed_states import feed_states

_MOST_SHOWN = 5
_MOST_CATEGORIES = 3

_WEEK = """
    with week as (select as_of, as_of - interval 7 day as since from staging.stg_clock),

    first_runs as (
        select retailer, min(run_number) as run_number from staging.stg_runs, week
        where observed_at > since group by retailer
    ),

    -- By run number, as dating a year of spans in price_history takes several times as long.
    believed as (
        select spans.* from catalogue.price_spans as spans
        join catalogue.offers using (listing_id)
        join first_runs using (retailer)
        anti join catalogue.price_doubts using (listing_id, first_run_number)
        where last_run_number + 1 >= run_number
    )

    select * from week, (
        select
            count(*) as rackets,
            count(*) filter (first_seen_at > since) as new_rackets,
            count(*) filter (is_ambiguous) as ambiguous_rackets
        from catalogue.rackets, week
    ), (
        select
            count(*) filter (status = 'live') as live_offers,
            count(*) filter (status = 'live' and first_seen_at > since) as new_offers,
            count(*) filter (status = 'stale' and last_seen_at > since) as ended_offers
        from catalogue.offers, week
    ), (
        select
            count(*) filter (later.price < earlier.price) as price_falls,
            count(*) filter (later.price > earlier.price) as price_rises
        from believed as later
        join believed as earlier
            on later.listing_id = earlier.listing_id
            and later.first_run_number = earlier.last_run_number + 1
    )
"""


def show(visit: Visit) -> Response:
    selection = Selection()
    with visit.read() as connection:
        week = rows(connection, _WEEK)[0]
        questions = selection.pick(open_questions(connection))
        categories = open_categories(connection)
        feeds = feed_states(visit.workspace, connection)
        return visit.render(
            "home.html",
            week=week,
            alarms=alarms(visit.workspace, connection, feeds),
            feeds=feeds,
            rackets=newest_rackets(connection, since=week["since"], limit=_MOST_SHOWN),
            selection=selection,
            price_question_count=count_price_questions(connection),
            categories=categories[:_MOST_CATEGORIES],
            category_count=len(categories),
            questions=[each for each in questions if each.topic != "category"][:_MOST_SHOWN],
            question_count=len(questions),
            new_question_count=sum(each.first_seen_at > week["since"] for each in questions),
        )


ROUTES = [get("/", show)]
