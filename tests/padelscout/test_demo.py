"""The demo's market, as the daily job leaves it."""

import re

import pytest

from padelscout.daily import summary
from padelscout.daily.steps import Morning
from padelscout.demo.market.cases import CASES
from padelscout.demo.market.shops import PARED_Y_RED, SHOPS, SHORT_FEED_DAYS
from padelscout.demo.market.stock import all_listings
from padelscout.demo.stage import racket_id
from tests.small_shop import select
from warehouse.feed_states import feed_states


def test_the_demo_never_mixes_with_real_data(workspace, cli):
    before = workspace.settings_file.read_text()
    assert "is not empty" in cli("demo", workspace.root).err
    assert workspace.settings_file.read_text() == before


def test_the_sample_links_to_no_real_host():
    for listing in all_listings():
        for url in filter(None, [listing.url, listing.image_url]):
            assert re.match(r"https://[\w-]+\.example/", url)


def offers(demo, case):
    query = "from catalogue.offers where racket_id = ?"
    return {row["retailer"]: row for row in select(demo, query, racket_id(demo, CASES[case]))}


def listing(demo, sku):
    [found] = select(demo, "from catalogue.listings where sku = ?", sku)
    return found


@pytest.mark.slow
class TestTheSampleMarket:
    def test_no_wrong_merge_and_no_second_page(self, demo):
        truth = {each.sku: each.racket for each in all_listings() if each.sku != "GA-TWIN"}
        placed = select(demo, "from catalogue.listings where racket_id is not null")
        pairs = {(row["racket_id"], truth[row["sku"]]) for row in placed if row["sku"] in truth}
        assert len(pairs) == len({page for page, _ in pairs}) == len({r for _, r in pairs}) == 60

    def test_every_format_gives_the_prices_that_were_asked(self, demo):
        asked = {(e.sku, day): price for e in all_listings() for day, price in e.prices.items()}
        seen = select(
            demo,
            "select retailer, sku, max(day) over () - day as days_ago, price "
            "from catalogue.daily_prices",
        )
        assert {row["retailer"] for row in seen} == {shop.key for shop in SHOPS}
        assert all(float(row["price"]) == asked[row["sku"], row["days_ago"]] for row in seen)
        short = {row["days_ago"] for row in seen if row["retailer"] == PARED_Y_RED.key}
        assert set(range(101)) - short == set(SHORT_FEED_DAYS)

    def test_the_troubles_of_identity(self, demo):
        assert listing(demo, "GA-BAG")["kind"] == "bag"
        undated = listing(demo, f"LAS-{1000 + CASES['missing_year'].number}")
        assert undated["racket_id"] is None
        assert undated["refusal"]
        assert listing(demo, offers(demo, "bad_check_digit")["rally_barn"]["sku"])["rung"] == "name"
        assert listing(demo, offers(demo, "merged")["court_cellar"]["sku"])["rung"] == "operator"

    def test_offers_end_and_are_doubted_but_stay(self, demo):
        assert offers(demo, "vanished_offer")["rally_barn"]["status"] == "stale"
        assert offers(demo, "feed_down")["tres_paredes"]["status"] == "unconfirmed"
        assert offers(demo, "glitch_today")["rally_barn"]["is_price_suspect"]

    def test_a_refused_sentence_gives_each_reason_once(self, demo):
        [row] = select(demo, "select reason from gates.outcomes where reason like '%Kevlar%'")
        assert row["reason"].count('"Kevlar"') == 1

    def test_status_agrees_with_the_build(self, demo, cli):
        facts = ("last_run_at", "last_good_at", "item_count", "is_unconfirmed")
        with demo.read() as connection:
            states = feed_states(demo, connection)
        assert {state.retailer: [getattr(state, fact) for fact in facts] for state in states} == {
            row["retailer"]: [row[fact] for fact in facts]
            for row in select(demo, "from catalogue.feed_health")
        }
        result = cli("status", workspace=demo)
        assert result.status == 1
        assert "Tres Paredes: Its newest prices date from" in result.out

    def test_the_summary_tells_the_day(self, demo, capsys):
        summary.show(Morning(demo, verbose=False), is_built=True)
        printed = capsys.readouterr().out
        placed = {row["sku"] for row in select(demo, "from catalogue.offers where status = 'live'")}
        moves = [
            each.prices[0] / each.prices[1]
            for each in all_listings()
            if each.sku in placed and {0, 1} <= each.prices.keys()
        ]
        down, up = sum(0.2 < move < 1 for move in moves), sum(move > 1 for move in moves)
        assert f"Price moves today: {down} down, {up} up, 1 held back" in printed
        assert f"New rackets today: 1 ({CASES['day_of_history'].full_name})" in printed
        assert re.search(r"Questions waiting: [1-9]", printed)
