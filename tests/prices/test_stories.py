"""What each story in stories.py comes to, in the warehouse and on its page."""

import json
from datetime import timedelta

import pytest

from tests.prices.stories import NAMES, TODAY
from tests.small_shop import select
from tests.storefront.reading import read, text

pytestmark = pytest.mark.slow


def of(workspace, story, table, columns="*"):
    query = f"""
        select {columns} from {table} where racket_id in (
            select racket_id from catalogue.rackets where split_part(name, ' ', 1) = ?
        ) order by all"""
    return select(workspace, query, NAMES.get(story, story))


def page_of(workspace, story):
    [racket] = of(workspace, story, "public.rackets", "path")
    return read(workspace, racket["path"])


@pytest.mark.parametrize(
    ("story", "best", "uncounted"),
    [
        ("typo_kept", None, "a leap"),
        ("typo_in_a_frozen_feed", None, "f leap"),
        ("typo_renumbered", None, "a ended, a leap"),
        ("typo_tenfold", None, "a leap"),
        ("typo_edited", None, "a leap"),
        ("typo_twice", None, "a leap"),
        ("typo_mended", 240, ""),
        ("typo_beside_its_twin", 240, "a leap"),
        ("cut_after_a_typo", 144, ""),
        ("clearance", 144, ""),
        ("halved_today", None, "a leap"),
        ("halved_and_kept", 100, ""),
        ("halved_and_cut_again", 56, ""),
        ("halved_and_restored", 240, ""),
        ("typo_in_a_new_offer", 240, "b far_below"),
        ("typo_on_the_first_day", 240, "b far_below"),
        ("tenfold_on_the_first_day", 240, "b far_above"),
        ("typo_outlives_its_rival", None, "a ended, b far_below"),
        ("typo_at_two_shops", 250, "a leap, b leap"),
        ("typo_after_another_shops", 245, "a leap, b ended"),
        ("typo_beside_a_shop_that_had_one", 70, "b far_below"),
        ("typo_beside_a_deposit", 255, "a leap, b sold_out"),
        ("newcomer_beside_a_sold_out_clearance", 260, "a sold_out"),
        ("cheap_racket_or_lost_digit", None, "a far_below, b far_above"),
        ("typo_after_a_newcomers", 70, "a leap"),
        ("typo_shown_up_later", 240, ""),
        ("typo_corrected_alone", 240, ""),
        ("dear_newcomer", 150, "b far_above"),
        ("full_price_beside_a_clearance", 90, ""),
        ("halved_at_two_shops", 85, ""),
        ("halved_near_a_rival_today", 190, "a leap"),
        ("halved_near_a_rival_and_kept", 110, ""),
        ("halved_far_from_a_rival", 250, "a far_below"),
        ("walked_far_from_a_rival", 249, "a far_below"),
        ("no_link", 245, "a no_link"),
        ("only_no_link", 150, ""),
        ("stock_unread", 245, "a stock_unread"),
        ("only_stock_unread", 150, ""),
        ("sold_out", 245, "a sold_out"),
        # The feed was last read two days ago, and its sales' own dates have moved since.
        ("Endara", 240, ""),
        ("Begara", 180, ""),
        ("Futara", 240, ""),
        ("Altara", 240, ""),
        ("Tipara", None, "dated leap"),
        # The guard refused today's run, which has another price for the first and not the second.
        ("Refamo", None, "refused contradicted"),
        ("Refymo", 150, ""),
        ("Retamo", 210, ""),
    ],
)
def test_the_best_price_and_why_the_others_do_not_count(stories, story, best, uncounted):
    reason = "concat(retailer, ' ', if(reason = 'price_in_doubt', doubt, reason)) as why"
    offers = of(stories, story, "catalogue.offer_prices", f"{reason}, is_counted")
    assert ", ".join(offer["why"] for offer in offers if not offer["is_counted"]) == uncounted
    assert of(stories, story, "catalogue.best_prices", "price") == [{"price": best}]

    page = page_of(stories, story)
    assert text(page, ".amount b") == (f"€{best}.00" if best else "")
    markup = page.css_first("[type='application/ld+json']")
    told = json.loads(markup.text()) if markup else {}
    assert told.get("offers", {}).get("lowPrice") == (f"{best}.00" if best else None)


@pytest.mark.parametrize(
    ("story", "verdict", "usual", "lowest", "drop"),
    [
        ("typo_mended", "usual", 240, 240, None),
        ("typo_in_a_new_offer", "usual", 240, 240, None),
        ("typo_shown_up_later", "usual", 240, 240, None),
        ("typo_corrected_alone", "usual", 240, 240, None),
        ("cut_after_a_typo", "lowest", 240, 144, (144, 240, 40)),
        ("clearance", "lowest", 240, 144, (144, 240, 40)),
        ("halved_and_kept", "lowest", 240, 100, (100, 240, 58)),
        ("no_link", "usual", 245, 245, None),
        ("only_no_link", "lowest", 240, 150, (150, 240, 37)),
        ("rebound", "lowest", 240, 180, None),
        ("rebound_while_sold_out", "too_early", None, None, None),
        ("first_price_too_high", "too_early", None, None, None),
        ("renamed", "too_early", None, None, None),
        ("moved_into_shipping", "usual", 180, 150, None),
        ("partly_into_shipping", "lowest", 200, 150, (150, 200, 15)),
        ("shipping_newly_stated", "lowest", 200, 150, (150, 200, 25)),
        ("cheap_newcomer", "below_usual", 200, 152, None),
        ("cut_then_undercut", "below_usual", 200, 160, None),
        ("cut_then_trimmed", "lowest", 200, 168, (168, 200, 16)),
        ("cut_then_followed", "below_usual", 200, 170, (172, 200, 14)),
        ("cut_beside_a_doubted_clearance", "below_usual", 240, 200, None),
        ("cut_beside_a_typo", "lowest", 240, 200, (200, 240, 16)),
        ("lower_at_a_shop_now_gone", "below_usual", 200, 180, None),
    ],
)
def test_the_verdict_and_the_drop(stories, story, verdict, usual, lowest, drop):
    [found] = of(stories, story, "catalogue.price_verdicts", "verdict, usual_price, lowest_price")
    assert tuple(found.values()) == (verdict, usual, lowest)
    listed = of(stories, story, "public.price_drops", "price, previous_price, percent")
    assert [tuple(each.values()) for each in listed] == ([drop] if drop else [])
    current = of(stories, story, "(from catalogue.price_drops where is_current)")
    assert bool(current) == bool(drop)


@pytest.mark.parametrize(
    ("story", "selector", "words"),
    [
        ("typo_kept", "#price", "Price being checked"),
        ("typo_renumbered", "#offers", "€24.00 Shipping not stated Unusual price, not confirmed"),
        ("halved_far_from_a_rival", "#price", "a lists a lower price, which is not confirmed"),
        ("halved_far_from_a_rival", "#price .label", "The only confirmed price"),
        ("no_link", "#price", "a asks less, €150.00, but gives us no link"),
        ("stock_unread", "#offers", "May not be in stock"),
        ("Refamo", "#price", "No confirmed price"),
        ("moved_into_shipping", "#verdict", "With shipping it is €185.00 now, and usually €180.00"),
        (
            "cheap_newcomer",
            ".headline",
            "24% under the usual price at the two shops that we have watched",
        ),
    ],
)
def test_the_page_says_what_is_so(stories, story, selector, words):
    assert words in text(page_of(stories, story), selector)


def test_a_drop_says_when_it_counts_a_rise_in_shipping(stories):
    [card] = [c for c in read(stories, "drops/").css(".card") if "−15%" in text(c, ".why")]
    assert "counts a rise of €20.00 in shipping" in text(card, ".why")


def test_a_weekly_feed_gives_the_lowest_seen_and_one_line(stories):
    page, day = page_of(stories, "weekly"), TODAY - timedelta(21)
    assert text(page, ".headline") == "Too early to say"
    assert text(page, ".sparse").endswith(f"is €170.00, at w on {day.day} {day:%b %Y}.")
    assert "We have prices for 7 days" in text(page, "#verdict")
    assert page.css_first("path.links").attributes["d"].count("l6 ") == 6


def test_a_sale_that_ended_by_its_dates_ends_in_the_history_then(stories):
    spans = of(
        stories, "Endara", "catalogue.price_history", "price, valid_from::date, valid_to::date"
    )
    assert [tuple(span.values()) for span in spans] == [
        (99, TODAY - timedelta(2), TODAY),
        (240, TODAY, None),
    ]
