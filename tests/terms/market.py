"""A small market in which the feeds `main` and `twin` are one shop.

A feed's line holds a price for each day, the last for today, with "*20" for as many days, then "+9"
for shipping that the item states, or "x" for sold out.
"""

import csv
import re
from datetime import timedelta

from padelscout.demo.market.rackets import barcode
from tests.prices.stories import TODAY, _days
from tests.small_shop import select

DAYS = 17
FEEDS = ["main", "twin", "rival", "network"]

STORIES = {
    "one_shop_twice": {"main": "200*17", "twin": "210*17"},
    "second_feed_cheaper": {"main": "205*17", "twin": "200*17", "rival": "220*17"},
    "typo_in_both": {"main": "240*16 85", "twin": "240*16 85"},
    "typo_copied_to_a_new_listing": {"main": "240*16 85", "twin": "85"},
    "typo_first_in_both": {"main": "60", "twin": "60", "rival": "240*17"},
    "typo_in_the_second_feed": {"main": "240*17", "twin": "45"},
    "halved_at_two_shops": {"main": "240*16 85", "twin": "85", "rival": "250*16 90"},
    "cut_in_both": {"main": "240*16 150", "twin": "240*16 150"},
    "under_free_shipping": {"rival": "140*17"},
    "at_free_shipping": {"rival": "150*17"},
    "own_shipping": {"rival": "200+9*17"},
    "cut_into_shipping": {"rival": "152*16 142"},
    "shipping_decides": {"rival": "140*17", "network": "143+0*17"},
    "real_drop": {"rival": "200*16 170", "network": "201*17"},
    "tied": {"rival": "180+0*17", "network": "180+0*17"},
    "sold_out": {"main": "200x*17"},
}
NAMES = {
    story: f"{'BCD'[number // 6]}{'aeiouy'[number % 6]}rvex" for number, story in enumerate(STORIES)
}

ODD_SKU = "a/b {shop}&é"
ODD_URL = 'https://twin.example/p/{racket}?q=a b&x=%2F"<ñ>#top?{url}'

# Today's listings on which the shops disagree: (feed, title, number of the barcode).
DISPUTES = [
    *((feed, "Pala Sampla Kormo 2025", 101) for feed in ("main", "twin")),
    *((feed, "Pala Sampla Kormo 2026", 101) for feed in ("rival", "network")),
    *((feed, "Pala Sampla Lumbo 2026", 103) for feed in ("rival", "network")),
]
# These have the head start of a day.
EARLY_DISPUTES = [(feed, "Pala Sampla Lumbo 2026", 102) for feed in ("main", "twin")]

_HEADER = "sku,title,brand,gtin,price,shipping,availability,url,shape,balance"


def write_feeds(folder, feed):
    folder.mkdir()
    for days_ago in range(DAYS):
        with (folder / f"{TODAY - timedelta(days_ago)}.csv").open("w", encoding="utf-8") as file:
            csv.writer(file).writerows([_HEADER.split(","), *_rows(feed, days_ago)])


def _rows(feed, days_ago):
    yield ["ball", "Bote de pelotas", "Sampla", "", f"{5 + days_ago / 100:.2f}", *[""] * 5]
    for number, (story, lines) in enumerate(STORIES.items()):
        if days_ago < len(words := _days(lines.get(feed, ""))):
            price, shipping, mark = re.fullmatch(
                r"(\d+)\+?(\d*)(x?)", words[-1 - days_ago]
            ).groups()
            is_odd = (feed, story) == ("twin", "second_feed_cheaper")
            yield [
                ODD_SKU if is_odd else number,
                *(f"Pala Sampla {NAMES[story]} 2026", "Sampla", barcode(number)),
                *(f"{price}.00", shipping, "no" if mark else "yes"),
                *(ODD_URL if is_odd else _url(feed, number), "round", "low"),
            ]
    for seller, title, number in DISPUTES * (days_ago < 1) + EARLY_DISPUTES * (days_ago < 2):
        if seller == feed:
            yield [number, title, "Sampla", barcode(number), "200.00", "", "yes", "", "", ""]


def _url(feed, number):
    if feed == "network":
        return f"https://www.awin1.com/pclick.php?p={number}"
    return f"https://{feed}.example/{number}"


def of(workspace, story, table, columns="*"):
    query = f"""
        select {columns} from {table}
        where racket_id in (select racket_id from catalogue.rackets where name = ?) order by all"""
    return [tuple(row.values()) for row in select(workspace, query, NAMES.get(story, story))]


def path_of(workspace, story):
    [(path,)] = of(workspace, story, "public.rackets", "path")
    return path
