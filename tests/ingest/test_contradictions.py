"""A sale's end lands, and a refused run still says which prices no longer hold."""

import pytest

from tests.ingest.sample_feeds import rackets, table
from tests.ingest.shops import configure, land_days, query, sizes

USUAL, SALE = rackets(6, price="240"), rackets(6, price="99")
DATES = "2026-03-01/2026-03-01"


def renumbered(rows, prefix="N"):
    return [row | {"sku": prefix + row["sku"]} for row in rows]


def contradicted(workspace):
    sql = "select run_id, sku from raw.contradictions join raw.items using (item_id) order by all"
    return query(workspace, sql)


@pytest.fixture
def days(workspace, cli):
    """days(rows, rows, …) lands a folder of them, and gives each run's cause or status."""
    configure(workspace, shop={})

    def run(*feeds, accept=False):
        land_days(cli, workspace, map(table, feeds), *["--accept"] * accept)
        ends = query(workspace, "select coalesce(cause, status) from raw.runs order by run_id")
        return [end for (end,) in ends]

    return run


@pytest.mark.parametrize(
    ("past", "today", "end"),
    [
        ([USUAL, SALE], USUAL, "landed"),
        ([USUAL, SALE], rackets(6, price="255"), "landed"),
        ([SALE, USUAL], SALE, "landed"),
        ([USUAL, renumbered(SALE)], renumbered(USUAL, "M"), "landed"),
        (
            [rackets(6, price="240", sale_price="99", sale_price_effective_date=DATES)],
            USUAL,
            "landed",
        ),
        ([rackets(6, price="99", list_price="240")], USUAL, "landed"),
        ([USUAL, SALE], rackets(6, price="480"), "prices_jumped"),
        ([USUAL, SALE], rackets(6, price="240", sale_price="9"), "prices_jumped"),
    ],
)
def test_a_return_to_known_prices_is_no_jump(days, past, today, end):
    days(*past, accept=True)
    assert days(*past, today)[-1] == end


def test_a_void_or_refused_run_makes_no_price_known(days, cli, workspace):
    days(USUAL, SALE, accept=True)
    cli("void", 1, workspace=workspace)
    again = rackets(6, price="241")
    assert days(USUAL, SALE, again, again)[2:] == ["prices_jumped"] * 2


def test_a_refused_run_contradicts_what_it_says_otherwise_and_no_more(days, workspace):
    on_sale = {"sale_price": "80", "sale_price_effective_date": "2026-03-01/2026-03-09"}
    before = rackets(30, availability="yes", sale_price="", sale_price_effective_date="")
    before[5] |= on_sale
    changes = [
        {},
        {"price": "101"},
        {"sale_price": "90"},
        {"availability": "no"},
        {"sku": "other", "price": "120"},
        {"sale_price_effective_date": DATES},
        {"sku": "another"},
    ]
    short = [row | change for row, change in zip(before, changes, strict=False)]
    for _ in range(2):
        assert days(before, short) == ["landed", "count_changed"]
        assert contradicted(workspace) == [(2, f"S{number}") for number in range(1, 6)]


def test_a_run_under_its_minimum_contradicts_too(days, workspace):
    configure(workspace, shop={"min_valid_items": 4})
    rows = rackets(4, status="active")
    short = [rows[0] | {"price": "150"}, rows[1] | {"status": "deleted"}, rows[2]]
    assert days(rows, short) == ["landed", "under_minimum"]
    assert contradicted(workspace) == [(2, "S0"), (2, "S1")]


def test_a_feed_whose_only_item_is_withdrawn_lands_with_no_sightings(days, workspace):
    there, gone = rackets(1, status="active"), rackets(1, status="deleted")
    assert days(there, gone, gone, there) == ["landed", "landed", "unchanged", "landed"]
    assert sizes(workspace)[:3] == (4, 1, 2)


@pytest.mark.parametrize(
    ("gone", "end"), [(15, "landed"), (25, "field_emptied"), (40, "field_emptied")]
)
def test_withdrawn_items_are_guarded_as_sold_out_ones(days, workspace, gone, end):
    rows = rackets(40, status="active")
    assert days(rows, rackets(gone, status="deleted") + rows[gone:]) == ["landed", end]
    assert len(contradicted(workspace)) == (0 if end == "landed" else gone)


def test_a_refused_run_contradicts_an_offer_whose_end_it_brings_forward(days, workspace):
    rows = rackets(30, offer_ends="2026-04-01")
    assert days(rows, [rows[0], rows[1] | {"offer_ends": "2026-03-01"}])[-1] == "count_changed"
    assert contradicted(workspace) == [(2, "S1")]
