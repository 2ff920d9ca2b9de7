"""The day's feeds are read ahead and committed together, and still land as they would alone."""

import threading

from ingest.runs import ingest_feeds
from tests.ingest.sample_feeds import rackets, table
from tests.ingest.shops import configure, put, query


def test_each_feed_is_held_against_its_own_past(workspace):
    configure(workspace, growing={}, shrinking={}, still={})
    for key, count in (("growing", 3), ("shrinking", 40), ("still", 4)):
        put(workspace, key, table(rackets(count)))
    ingest_feeds(workspace)
    put(workspace, "growing", table(rackets(5)))
    put(workspace, "shrinking", table(rackets(4)))

    runs = ingest_feeds(workspace)

    assert [(run.run_id, run.status, run.cause) for run in runs] == [
        (4, "landed", None),
        (5, "failed", "count_changed"),
        (6, "unchanged", None),
    ]
    assert "from 40 items to 4" in runs[1].message
    documents = "select retailer, count(*) from raw.items group by all order by all"
    assert query(workspace, documents) == [("growing", 5), ("shrinking", 40), ("still", 4)]


def test_a_feed_is_in_the_record_while_a_later_shop_is_still_awaited(workspace, serve):
    reported, recorded_meanwhile = threading.Event(), []

    def answer(request):
        reported.wait(timeout=20)
        recorded_meanwhile.extend(query(workspace, "select retailer, status from raw.runs"))
        return 200, table(rackets(3))

    configure(workspace, quick={}, slow={"location": serve(answer).url})
    put(workspace, "quick", table(rackets(3)))

    runs = ingest_feeds(workspace, report=lambda run: reported.set())

    assert recorded_meanwhile == [("quick", "landed")]
    assert [(run.retailer, run.status) for run in runs] == [("quick", "landed"), ("slow", "landed")]
