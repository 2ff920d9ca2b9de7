"""What a group, a shipping rule and commission do to the catalogue."""

import json

import pytest

from tests.small_shop import select
from tests.storefront.reading import read, text
from tests.terms.market import of, path_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("public.offers", "* exclude (url, vouchers)"),
        ("catalogue.listings", "*"),
        ("catalogue.best_prices", "*"),
        ("catalogue.price_verdicts", "*"),
        ("catalogue.price_drops", "*"),
        ("catalogue.price_history", "*"),
        ("catalogue.similar_rackets", "*"),
        ("eligibility.scores", "*"),
        ("public.rackets", "*"),
        ("public.price_drops", "*"),
        ("public.price_spans", "*"),
    ],
)
def test_commission_changes_no_order_price_or_verdict(unpaid, paid, table, columns):
    query = f"select {columns} from {table} order by all"
    assert select(paid, query) == select(unpaid, query) != []


@pytest.mark.parametrize(
    ("story", "price", "shop_count"),
    [
        ("one_shop_twice", 200, 1),
        ("second_feed_cheaper", 200, 2),
        ("typo_in_both", None, 0),
        ("typo_copied_to_a_new_listing", None, 0),
        ("typo_first_in_both", 240, 1),
        ("typo_in_the_second_feed", 240, 1),
        ("halved_at_two_shops", 85, 2),
        ("cut_in_both", 150, 1),
    ],
)
def test_a_shop_counts_once_and_never_confirms_itself(unpaid, story, price, shop_count):
    assert of(unpaid, story, "catalogue.best_prices", "price, shop_count") == [(price, shop_count)]


def test_a_group_is_one_shop_on_its_page(paid):
    page = read(paid, path_of(paid, "one_shop_twice"))
    assert text(page, "#price h2") == "Only one shop has it"
    assert text(page, ".headline") == "Usual price at Main"
    assert "Twin" not in text(page, "#history, #specifications")
    assert "Main says so" in text(page, "#specifications")

    page = read(paid, path_of(paid, "second_feed_cheaper"))
    assert text(page, "#price h2") == "Best price of 2 shops"
    assert text(page, "#offers > ol .shop b") == "Twin Rival"
    assert text(page, "#offers details .shop b") == "Main"
    assert text(page, ".headline") == "Usual price at these two shops"
    assert "at 3 shops" in text(read(paid, ""), "main")


def test_a_group_has_one_vote_and_one_voice(unpaid):
    assert len(of(unpaid, "one_shop_twice", "catalogue.name_votes")) == 1
    assert of(unpaid, "second_feed_cheaper", "eligibility.market_signals", "live_offers") == [(2,)]
    assert select(unpaid, "from gates.shared_voices") == [
        {"shop_id": "main", "families": ["main.example", "twin.example"], "voice": "main.example"}
    ]
    seasons = "select mark from identity.season_witnesses where is_confirmed"
    confirmed = {row["mark"] for row in select(unpaid, seasons)}
    assert "line bervex" in confirmed and "line barvex" not in confirmed


def test_two_shops_outvote_two_feeds_of_one(unpaid):
    def feeds(query):
        return {row["retailer"] for row in select(unpaid, query)}

    assert feeds("from catalogue.listings where refusal = 'code_on_two_years'") == {"main", "twin"}
    assert feeds("from identity.odd_barcodes join catalogue.listings using (listing_id)") == {
        "main",
        "twin",
    }


def test_a_shop_is_no_rival_to_itself(cli, unpaid):
    result = cli("analysis", "cheapest_shops", "--format", "json", workspace=unpaid)
    rackets = {row["retailer"]: row["rackets"] for row in json.loads(result.out)}
    assert rackets.keys() == {"main", "rival", "network"}
    # The second feed's cheaper racket, the one halved at two shops, and none that it alone has.
    assert rackets["main"] == 2


@pytest.mark.parametrize(
    ("story", "retailer", "shipping"),
    [
        ("under_free_shipping", "rival", 6),
        ("at_free_shipping", "rival", 0),
        ("own_shipping", "rival", 9),
        ("shipping_decides", "network", 0),
        ("one_shop_twice", "main", None),
    ],
)
def test_terms_give_shipping_to_an_item_that_states_none(unpaid, story, retailer, shipping):
    best = of(unpaid, story, "catalogue.best_prices", "retailer, shipping")
    assert best == [(retailer, shipping)]


def test_terms_stated_today_hold_for_the_past_and_invent_no_news(unpaid):
    story = "under_free_shipping"
    assert of(unpaid, story, "catalogue.daily_prices", "distinct shipping") == [(6,)]
    assert of(unpaid, story, "catalogue.price_verdicts", "verdict, usual_total") == [
        ("usual", None)
    ]
    assert of(unpaid, story, "catalogue.price_drops") == []
    assert of(unpaid, "cut_into_shipping", "catalogue.price_drops") == []
    assert of(unpaid, "real_drop", "catalogue.price_drops", "percent, is_current") == [(15, True)]
