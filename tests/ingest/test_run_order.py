"""Which run speaks for a shop when the feed's own date goes back, or its reader changes."""

from datetime import datetime

import pytest

from ingest import landing
from tests.ingest.sample_feeds import rackets, rss_of, table
from tests.ingest.shops import configure, land_days, put, query
from warehouse._refresh import refresh
from warehouse.feed_runs import RUNS
from warehouse.feed_states import feed_states


def awin(*rows):
    """Each row is a SKU, a price and the day of February on which it was updated."""
    lines = [f"{sku},Tavira {sku},{price},2026-02-{day:02}" for sku, price, day in rows]
    return "\n".join(["aw_product_id,product_name,search_price,last_updated", *lines, ""]).encode()


def google(*rows):
    items = (f"<id>{s}</id><title>Tavira {s}</title><price>{p}</price>" for s, p, _ in rows)
    day = max(day for *_, day in rows)
    return rss_of(*items, channel=f"<lastBuildDate>2026-02-{day:02}</lastBuildDate>")


KEPT, GONE = ("Alba", 180, 26), ("Brisa", 120, 28)
STORIES = {
    "delisted": (awin, [[KEPT, GONE], [KEPT]], 2),
    "delisted long after": (awin, [[("Alba", 180, 1), GONE], [("Alba", 180, 1)]], 2),
    "listed for a day": (awin, [[KEPT], [KEPT, GONE], [KEPT]], 3),
    "delisted and repriced": (awin, [[KEPT, GONE], *[[("Alba", 170, 26)]] * 2], 3),
    "a file served before": (awin, [[KEPT], [("Alba", 199, 28), GONE], [KEPT]], 2),
    "an older row": (awin, [[("Alba", 199, 28)], [KEPT]], 1),
    "a much older file": (awin, [[KEPT, GONE], [("Alba", 150, 2)]], 1),
    "an older build": (google, [[KEPT, GONE], [("Alba", 150, 26)]], 1),
    "an older build that only delists": (google, [[KEPT, GONE], [KEPT]], 2),
}


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("story", STORIES)
def test_a_date_that_goes_back_is_a_newer_look_or_an_old_file(workspace, cli, story, order):
    write, feeds, speaking_day = STORIES[story]
    configure(workspace, shop={"format": write.__name__})
    for day, rows in order(list(enumerate(feeds, start=1))):
        put(workspace, "shop", write(*rows))
        assert cli("ingest", "--at", f"2026-03-0{day}", workspace=workspace).status == 0
    last = f"select day(looked_at), observed_at from {RUNS} order by place desc limit 1"
    assert query(workspace, last) == [(speaking_day, datetime(2026, 2, 28))]


def test_the_newest_file_lands_again_after_a_look_that_delisted(workspace, cli):
    configure(workspace, shop={"format": "awin"})
    result = land_days(cli, workspace, [awin(KEPT, GONE), *[awin(KEPT)] * 2, awin(KEPT, GONE)])
    assert "dated 2026-02-26, which is before run 1" in result.out
    assert query(workspace, "select sightings_run_id from raw.runs") == [(1,), (2,), (2,), (4,)]


OLD_ROWS = [("Alba", 180, 18), ("Cala", 150, 18)]
REPRICED = [("Alba", 170, 18), ("Cala", 150, 18)]


@pytest.mark.parametrize(
    ("write", "feeds", "doubted"),
    [
        (awin, [[GONE, *OLD_ROWS], REPRICED], ["Alba", "Brisa"]),
        (awin, [REPRICED, [GONE, *OLD_ROWS], REPRICED], []),
        (awin, [[("Alba", 180, 28), OLD_ROWS[1]], REPRICED], []),
        (google, [[GONE, *OLD_ROWS], REPRICED], []),
    ],
)
def test_a_file_that_may_be_old_or_new_contradicts(workspace, cli, write, feeds, doubted):
    configure(workspace, shop={"format": write.__name__})
    assert land_days(cli, workspace, [write(*rows) for rows in feeds]).status == 0
    skus = "select sku from raw.contradictions join raw.items using (item_id) order by sku"
    assert [sku for (sku,) in query(workspace, skus)] == doubted


@pytest.mark.slow
def test_an_offer_delisted_long_after_the_rest_is_not_current(new_workspace, tmp_path, cli):
    configure(workspace := new_workspace(tmp_path), shop={"format": "awin", "max_silent_days": 9})
    land_days(cli, workspace, [awin(GONE, *OLD_ROWS), *[awin(*REPRICED)] * 2])
    refresh(workspace, at=datetime(2026, 3, 4))
    states = "select price, status from catalogue.last_sightings order by price"
    assert query(workspace, states) == [(120, "unconfirmed"), (150, "live"), (180, "unconfirmed")]


@pytest.fixture
def misread(workspace, cli, monkeypatch):
    """A feed that an earlier reader took to be in stock, and which has not changed since."""
    configure(workspace, shop={"max_silent_days": 10**5})
    put(workspace, "shop", table(rackets(20, availability="no")))
    cli("ingest", "--at", "2026-03-01", workspace=workspace)
    with workspace.write() as connection:
        connection.execute("update raw.sightings set in_stock = true")
    monkeypatch.setattr(landing, "_READER", landing._READER + 1)


def test_a_new_reader_reads_the_same_bytes_once_and_the_feed_stays_frozen(workspace, cli, misread):
    assert "Read again" in cli("ingest", workspace=workspace).out
    cli("ingest", workspace=workspace)
    assert query(
        workspace,
        """select distinct runs.run_id, sightings_run_id, in_stock
        from raw.runs join raw.sightings on sightings_run_id = sightings.run_id order by all""",
    ) == [(1, 1, True), (2, 2, False), (3, 2, False)]
    with workspace.read() as connection:
        [state] = feed_states(workspace, connection)
    assert "has not changed since 2026-03-01" in state.trouble


def test_a_new_reader_does_not_let_voided_bytes_back_in(workspace, cli, misread):
    cli("void", 1, workspace=workspace)
    assert "run 1, which was voided" in cli("ingest", workspace=workspace).err
