"""Rackets whose prices each tell one story, at shops that are named by a letter.

A shop's line holds a word for each day, the last for today. A word is a price, or "-" for not
listed, then "+5" for shipping, then marks, then "*20" for as many days.

    x sold out        ? stock in words that mean nothing    ! no link
    # a second SKU    ~ a title that has lost a word        & a second listing beside the first

Every feed changes somewhere each day, but that of shop f, which changes only with its stories.
Shop w is read once a week.
"""

import re
from datetime import timedelta

from padelscout.demo.market.rackets import barcode
from warehouse import clock

DAYS = 43
# Builds stand at this time, so that a run which passes midnight tells the same stories.
NOW = clock.now()
TODAY = NOW.date()

STORIES = {
    # A price against its own past.
    "typo_kept": {"a": "240*5 24*12"},
    "typo_in_a_frozen_feed": {"f": "240*5 100*3"},
    "typo_renumbered": {"a": "240*5 24#*3"},
    "typo_tenfold": {"a": "240*5 2400*6"},
    "typo_edited": {"a": "240*5 24*2 23.50*2"},
    "typo_twice": {"a": "240*5 24 240*3 24*3"},
    "typo_mended": {"a": "240*20 24*4 240"},
    "typo_beside_its_twin": {"a": "240*3", "a&": "24*3"},
    "cut_after_a_typo": {"a": "240*20 24*4 144"},
    "clearance": {"a": "240*20 144"},
    "halved_today": {"a": "240*20 100"},
    "halved_and_kept": {"a": "240*20 100*2"},
    "halved_and_cut_again": {"a": "240*20 100*3 56"},
    "halved_and_restored": {"a": "240*20 100*3 240"},
    # A price against the other shops'.
    "typo_in_a_new_offer": {"a": "240*30", "b": "23.90*20"},
    "typo_on_the_first_day": {"a": "240", "b": "45"},
    "tenfold_on_the_first_day": {"a": "240", "b": "2400"},
    "typo_outlives_its_rival": {"a": "240*3 -*39", "b": "60*40 59"},
    "typo_at_two_shops": {"a": "240*5 24", "b": "245*5 24.50", "c": "250*6"},
    "typo_after_another_shops": {"a": "240*12 80", "b": "245*5 82*3 245#*5", "c": "250*13"},
    "typo_beside_a_shop_that_had_one": {"a": "70*5 700*3 70*5", "b": "7*2"},
    "typo_beside_a_deposit": {"a": "250*20 49*3", "b": "240*5 50x*18", "c": "255*23"},
    "newcomer_beside_a_sold_out_clearance": {"a": "70x*20", "b": "260*3"},
    "cheap_racket_or_lost_digit": {"a": "42*9", "b": "242*2"},
    "first_price_too_high": {"a": "590*20 159*5", "b": "165*5"},
    "typo_after_a_newcomers": {"a": "75*12 750*2 720*2", "b": "700*3 70*9"},
    "typo_shown_up_later": {"a": "24*20 240*20", "b": "245*25"},
    "typo_corrected_alone": {"a": "24*20 240*20"},
    "dear_newcomer": {"a": "150*20", "b": "520*2"},
    "full_price_beside_a_clearance": {"a": "90*20", "b": "95*20", "c": "220*2"},
    "halved_at_two_shops": {"a": "240*20 85", "b": "250*20 90"},
    "halved_near_a_rival_today": {"a": "240*20 110", "b": "190*21"},
    "halved_near_a_rival_and_kept": {"a": "240*20 110*2", "b": "190*22"},
    "halved_far_from_a_rival": {"a": "240*20 100*9", "b": "250*29"},
    "walked_far_from_a_rival": {"a": "240*10 150*10 95*3", "b": "250*22 249"},
    # Which offer is best.
    "no_link": {"a": "240*20 150!", "b": "245*21"},
    "only_no_link": {"a": "240!*20 150!"},
    "stock_unread": {"a": "150?*3", "b": "245*3"},
    "only_stock_unread": {"a": "150?*3"},
    "sold_out": {"a": "150x*3", "b": "245*3"},
    # Verdicts and drops.
    "rebound": {"a": "240*10 180 240*10 180"},
    "rebound_while_sold_out": {"a": "240*10 180 240x*10 180"},
    "renamed": {"a": "300*20 200~"},
    "moved_into_shipping": {"a": "180+0*20 150+35"},
    "partly_into_shipping": {"a": "200+0*20 150+20"},
    "shipping_newly_stated": {"a": "200*20 150+20"},
    "cheap_newcomer": {"a": "200*30", "b": "210*30", "c": "152*2"},
    "cut_then_undercut": {"a": "200*20 170*3", "b": "160"},
    "cut_then_trimmed": {"a": "200*20 170*3 168"},
    "cut_then_followed": {"a": "200+5*20 170+5*3", "b": "205+0*22 172+0"},
    "lower_at_a_shop_now_gone": {"a": "200*35 180", "b": "150*3 -*10"},
    "cut_beside_a_doubted_clearance": {"a": "240*20 200", "b": "90*3"},
    "cut_beside_a_typo": {"a": "240*20 200", "b": "24*3"},
    "weekly": {"w": "200*15 170*7 190*21"},
}

# A name that the title rules know nothing of, for each story.
NAMES = {
    story: f"{'BCDFGHJKLMN'[number // 6]}{'aeiouy'[number % 6]}rvex"
    for number, story in enumerate(STORIES)
}
_HEADER = "sku,title,brand,gtin,price,shipping,availability,url"


def feed(shop, days_ago):
    lines = [_HEADER, f"ball,Bote de pelotas,Sampla,,{5 + (shop != 'f') * days_ago / 100:.2f},,,"]
    for number, (story, shops) in enumerate(STORIES.items()):
        for key, line in shops.items():
            words = _days(line)
            if key[0] == shop and days_ago < len(words) and (word := words[-1 - days_ago]) != "-":
                price, shipping, marks = re.fullmatch(r"([\d.]+)\+?(\d*)(\D*)", word).groups()
                lost_word = " Quasar" * ("~" in line and "~" not in marks)
                cells = [
                    f"{number}{key[1:]}{'b' * ('#' in marks)}",
                    f"Pala Sampla {NAMES[story]}{lost_word} 2026",
                    *("Sampla", barcode(number), f"{float(price):.2f}", shipping),
                    "no" if "x" in marks else "zorblat" if "?" in marks else "yes",
                    "" if "!" in marks else f"https://{shop}.example/{number}",
                ]
                lines.append(",".join(cells))
    return "\n".join([*lines, ""])


def write_feeds(folder, shop):
    folder.mkdir()
    for days_ago in range(0, DAYS, 7 if shop == "w" else 1):
        (folder / f"{TODAY - timedelta(days_ago)}.csv").write_text(feed(shop, days_ago))


def _days(line):
    repeated = (word.partition("*") for word in line.split())
    return [word for word, _, times in repeated for _ in range(int(times or 1))]
