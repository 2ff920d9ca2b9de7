"""Landing, the guards, backfill and voiding, as the record shows them."""

from datetime import datetime

import pytest

from ingest.run_log import set_void
from tests.ingest.sample_feeds import rackets, rss_of, table
from tests.ingest.shops import configure, put, query, sizes
from warehouse import dbt

STOCKED = rackets(40, availability="in_stock")


def test_a_run_under_its_minimum_writes_only_its_line_and_others_go_on(workspace, cli):
    configure(workspace, short={"min_valid_items": 3}, absent={}, good={})
    put(workspace, "short", table([*rackets(2), {"sku": "X", "title": "Free", "price": "0"}]))
    put(workspace, "good", table(rackets(5)))
    result = cli("ingest", "--accept", workspace=workspace)
    assert result.status == 1
    assert "2 valid items, under its minimum of 3" in result.err
    assert "1 set aside: no price" in result.err
    assert query(workspace, "select retailer, status, cause from raw.runs") == [
        ("short", "failed", "under_minimum"),
        ("absent", "failed", "unreachable"),
        ("good", "landed", None),
    ]
    assert sizes(workspace) == (3, 5, 5, 0)


def test_a_document_is_kept_once_and_the_same_bytes_need_no_sightings(workspace, land):
    rows = [*rackets(3), {"sku": "X", "title": "Free"}]
    land(table(rows), day=1)
    land(table([row | {"price": "90", "shipping": "5"} for row in rows[:3]]), day=2)
    rows[0] |= {"title": "Altavo Reworded"}
    land(table(rows), day=3)
    assert (land(table(rows), day=4).status, land(table(rows), day=5).sightings_run_id) == (
        "unchanged",
        3,
    )
    assert sizes(workspace) == (5, 4, 9, 2)
    assert query(workspace, "from raw.set_aside limit 1") == [(1, "no_price", 1, ["row 5: 'Free'"])]


@pytest.mark.parametrize(
    ("rows", "cause", "message"),
    [
        (STOCKED[:29], "count_changed", "fell from 40 items to 29. Gone: 'Altavo"),
        (rackets(121, availability="yes"), "count_changed", "rose from 40 items to 121"),
        (
            rackets(40, availability="yes", brand=""),
            "field_emptied",
            "with brand fell from 100% to 0%",
        ),
        (rackets(40), "field_emptied", "with availability fell"),
        (rackets(40, availability="no"), "field_emptied", "not sold out fell"),
        (rackets(40, availability="yes", price="10000"), "prices_jumped", "100.00 to 10000.00"),
        ([row | {"sale_price": "1"} for row in STOCKED], "prices_jumped", "100.00 to 1.00"),
        (
            [row | {"sku": f"N{row['sku']}", "price": "1"} for row in STOCKED],
            "prices_jumped",
            "40 of 40",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_run_unlike_the_last_fails_until_it_is_accepted(workspace, land, rows, cause, message):
    land(table(STOCKED), day=1)
    run = land(table(rows), day=2)
    assert (run.status, run.cause) == ("failed", cause)
    assert message in run.message
    assert "--at 2026-03-02T00:00:00 --accept" in run.message
    assert sizes(workspace) == (2, 40, 40, 0)
    assert land(table(rows), day=2, accept=True).is_accepted
    assert land(table(rows[1:]), day=3).status == "landed"


def test_a_guard_that_cannot_run_fails_the_run_and_no_more(land, monkeypatch):
    def broken(*arguments):
        raise dbt.DbtError("dbt compile failed.")

    monkeypatch.setattr(dbt, "run", broken)
    land(table(rackets(5)), day=1)
    assert land(table(rackets(5, category="Bags")), day=2).cause == "unchecked"


def test_ordinary_change_passes_the_guards(land):
    land(table([row | {"list_price": "150"} for row in STOCKED]), day=1)
    half_price = [row | {"price": "50"} for row in STOCKED[:30]]
    assert (
        land(table([*half_price, half_price[0] | {"sku": "S39", "price": "1"}]), day=2).status
        == "landed"
    )


def test_a_run_is_held_against_the_last_good_one_before_its_own_time(workspace, land):
    land(table(rackets(100)), day=20)
    assert land(table(rackets(20)), day=1).status == "landed"
    assert land(table(rackets(21)), day=2).status == "landed"
    assert land(table(rackets(22)), day=21).cause == "count_changed"
    set_void(workspace, 1, is_void=True)
    assert land(table(rackets(22)), day=21).status == "landed"


def test_a_feed_cannot_date_itself_past_the_guards(workspace, land):
    def feed(price, day):
        items = (f"<id>{n}</id><title>Racket</title><price>{price}</price>" for n in range(5))
        return rss_of(*items, channel=f"<pubDate>{day}</pubDate>")

    configure(workspace, shop={"format": "google"})
    assert land(feed(100, "1970-01-01")).feed_dated_at is None
    assert land(feed(10_000, "2020-01-01"), day=2).cause == "prices_jumped"
    assert "dated 2020-01-01" in land(feed(99, "2020-01-01"), day=2).message


def test_a_folder_lands_in_date_order_and_only_once(workspace, cli, tmp_path):
    configure(workspace, shop={"min_valid_items": 2})
    (folder := tmp_path / "history").mkdir()
    for name, count in {
        "2026-03-03.csv": 3,
        "2026-03-01.csv": 3,
        "2026-03-02.tsv": 1,
        "2026-03-04.csv": 4,
        "notes.txt": 1,
    }.items():
        (folder / name).write_bytes(table(rackets(count)))
    for _ in range(2):
        result = cli("ingest", "shop", "--file", folder, workspace=workspace)
        assert result.status == 1
        assert "notes.txt" in result.err
        assert query(workspace, "select day(looked_at), status from raw.runs order by run_id") == [
            (1, "landed"),
            (2, "failed"),
            (3, "unchanged"),
            (4, "landed"),
        ]
        set_void(workspace, 4, is_void=True)
    assert "Run 4 was voided" in result.out
    assert sizes(workspace) == (4, 4, 7, 0)


def test_a_corrected_file_or_setting_lands_again_for_the_same_day(workspace, land):
    first, second = table(rackets(2)), table(rackets(2, price="90"))
    assert [land(body).run_id for body in (first, first, second, first)] == [1, 1, 2, 3]
    configure(workspace, shop={"decimal_mark": ","})
    assert land(first).run_id == 4


def test_void_and_undo_add_rows_and_the_same_bytes_do_not_slip_back_in(workspace, cli, land):
    bad = table(rackets(3, price="1"))
    land(table(rackets(3)), day=1), land(bad, day=2), land(bad, day=3)
    assert (
        "so is the run repeating it" in cli("void", 2, "--reason", "test", workspace=workspace).out
    )
    assert land(bad, day=4).cause == "voided_before"
    listed = cli("runs", "shop", "--format", "csv", workspace=workspace).out.splitlines()
    assert [line.split(",")[4] for line in listed] == ["is_void", "false", "true", "true", "false"]
    for run, message in {3: "repeats run 2", 4: "failed", 9: "no run 9"}.items():
        assert message in cli("void", run, workspace=workspace).err
    assert cli("void", 2, "--undo", workspace=workspace).status == 0
    assert query(workspace, "select is_void, reason from operator.run_voids") == [
        (True, "test"),
        (False, None),
    ]
    assert land(bad, day=5).status == "unchanged"


def test_a_time_with_a_zone_is_stored_in_utc(workspace, cli):
    configure(workspace, shop={})
    put(workspace, "shop", table(rackets(1)))
    assert cli("ingest", "--at", "2026-03-01T01:30+02:00", workspace=workspace).status == 0
    assert query(workspace, "select looked_at from raw.runs") == [(datetime(2026, 2, 28, 23, 30),)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shpo"], "Its feeds are shop"),
        (["--file", "x.csv"], "needs the one feed"),
        (["shop", "--file", "no such.csv"], "no file or folder"),
        (["shop", "--file", "{root}/feeds"], "no file named YYYY-MM-DD"),
        (["shop", "--file", "{root}/feeds", "--at", "2026-03-01"], "Leave out --at"),
    ],
)
def test_a_mistake_in_the_command_logs_no_run(workspace, cli, arguments, message):
    configure(workspace, shop={})
    result = cli("ingest", *(a.format(root=workspace.root) for a in arguments), workspace=workspace)
    assert result.status == 1
    assert message in result.err
    assert sizes(workspace) == (0, 0, 0, 0)


def test_a_late_decimal_and_a_leading_zero_survive_25_000_plain_rows(workspace, land):
    rows = [f"{number},Racket,199," for number in range(25_000)]
    land("\n".join(["sku,title,price,gtin", *rows, "last,Racket,149.95,0097999900015"]).encode())
    assert query(
        workspace,
        """select price::varchar, barcodes, count(*)
        from raw.sightings join raw.items using (item_id) group by all order by all""",
    ) == [("149.95", ["0097999900015"], 1), ("199.00", [], 25_000)]
