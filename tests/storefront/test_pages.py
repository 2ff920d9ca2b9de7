"""The demo's published files, held against the warehouse."""

import csv
import json
import re
import statistics
from collections import defaultdict
from datetime import date, datetime, timedelta
from decimal import Decimal
from xml.etree import ElementTree

import feedparser
import pytest

from benchmarks.site import page_files
from padelscout.demo.research import REPAIRED
from storefront.release.documents import read_promoted
from storefront.words import WORDS
from tests.storefront.reading import (
    crawl,
    english_pages,
    euros,
    path_of,
    product_on,
    read,
    shown_facts,
    text,
)
from warehouse.connections import rows
from warehouse.dbt import PROJECT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def rackets(demo):
    """Each racket with its page, and its offers and daily prices from the catalogue."""
    with demo.read() as connection:
        found = rows(
            connection,
            """
            select racket_id, path, verdicts, best, cast(as_of as date) as today,
                (select list(o) from catalogue.offers o where o.racket_id = r.racket_id) as offers,
                (
                    select list(d)
                    from (from catalogue.daily_prices join staging.stg_feeds using (retailer)) d
                    where d.racket_id = r.racket_id
                ) as days
            from catalogue.rackets r
            left join (select racket_id, path from public.rackets) using (racket_id)
            join catalogue.price_verdicts verdicts using (racket_id)
            join catalogue.best_prices best using (racket_id), staging.stg_clock
            """,
        )
    assert len(found) > 50
    return [racket | {"page": read(demo, racket["path"])} for racket in found]


def counts(price):
    return not price["is_price_suspect"] and price["in_stock"] is not False


def buyable(racket):
    return [offer for offer in racket["offers"] if offer["status"] == "live" and counts(offer)]


def beside(best, price):
    """An earlier price, as it compares with the best one where both state their shipping."""
    is_known = None not in (best["shipping"], price["shipping"])
    return price["price"] + (price["shipping"] - best["shipping"] if is_known else 0)


def written(moment):
    return f"{moment.day} {moment:%b %Y}"


def test_every_offer_is_on_its_page_with_its_price_and_date(rackets):
    for racket in rackets:
        shown = [
            (
                text(item, ".shop b"),
                euros(text(item, ".sum")),
                re.search(r"[Ss]een (\d+ \w+ \d+)", item.text())[1],
                item.attributes["class"] == "ended",
                item.attributes["class"] == "buyable",
                "In stock" in text(item, ".stock"),
            )
            for item in racket["page"].css("#offers li")
        ]
        expected = [
            (
                offer["retailer_name"],
                [offer["price"], offer["shipping"], offer["price"] + offer["shipping"]]
                if offer["shipping"] and offer["status"] != "stale"
                else [offer["price"]],
                written(offer["last_seen_at"]),
                offer["status"] == "stale",
                offer in buyable(racket),
                offer in buyable(racket) and offer["in_stock"] is True,
            )
            for offer in racket["offers"]
        ]
        assert sorted(shown) == sorted(expected), racket["path"]


def test_the_best_price_is_the_warehouses_and_no_offer_plainly_beats_it(rackets):
    for racket in rackets:
        page, best, offers = racket["page"], racket["best"], buyable(racket)
        shops = {offer["retailer"] for offer in offers}
        assert ("Best price" in text(page, "main")) == (len(shops) > 1), racket["path"]
        if not offers:
            assert not euros(text(page, "#price")) and not page.css("#verdict")
            continue
        assert text(page, ".amount") == f"€{best['price']} at {best['retailer_name']}"
        assert f"Seen {written(best['seen_at'])}" in text(page, "#price")
        assert best["listing_id"] in [offer["listing_id"] for offer in offers]
        if best["shipping"] is not None:
            stated = [o["price"] + o["shipping"] for o in offers if o["shipping"] is not None]
            assert best["price"] + best["shipping"] == min(stated)
        assert all(best["price"] <= o["price"] for o in offers if o["shipping"] is None)


def test_every_verdict_follows_from_the_daily_prices(rackets):
    seen = set()
    for racket in filter(buyable, rackets):
        page, compared = racket["page"], racket["verdicts"]["listing_ids"]
        days = defaultdict(list)
        for price in filter(counts, racket["days"]):
            if (racket["today"] - price["day"]).days < 90:
                days[price["day"]].append(price)
        if not compared:
            seen.add(text(page, ".headline"))
            assert text(page, ".headline") == "Too early to say"
            for offer in buyable(racket):
                own = [p for day in days.values() for p in day]
                assert sum(p["listing_id"] == offer["listing_id"] for p in own) < 14
            continue

        best = racket["best"]
        now, is_watched = best["price"], best["listing_id"] in compared
        own = {
            day: [p for p in found if p["listing_id"] in compared] for day, found in days.items()
        }
        covered = {day: found for day, found in own.items() if len(found) == len(compared)}
        lows = [min(p["price"] for p in found) for found in covered.values()]
        usual = statistics.median_low(lows)
        shipped = statistics.median_low(
            min(beside(best, p) for p in found) for found in covered.values()
        )
        since = [p for day, found in days.items() if day >= min(covered) for p in found]
        lowest = min(now, *(p["price"] for p in since if p["listing_id"] in compared))
        assert euros(text(page, "#verdict dl")) == [now, usual, lowest, max(now, *lows)]
        assert euros(text(page, ".shipped")) == (
            [now + best["shipping"], shipped + best["shipping"]] if shipped != usual else []
        )
        assert f"on {len(covered)} of" in text(page, "#verdict") and len(covered) >= 14
        if now > min(usual, shipped) * Decimal("0.95"):
            claim = "Above the usual price" if now >= shipped * Decimal("1.05") else "Usual price"
        elif not is_watched:
            claim = f"{int(100 - 100 * now / usual)}% under the usual price"
        elif all(now <= min(p["price"], beside(best, p)) for p in since):
            claim = "Lowest"
        else:
            claim = "Below the usual price"
        assert text(page, ".headline").startswith(claim), racket["path"]
        seen.add(claim.split("%")[-1])
    assert len(seen) == 6


def test_the_chart_and_its_table_hold_every_daily_price_and_no_other(demo, rackets):
    for racket in rackets:
        page, expected = racket["page"], {}
        for price in sorted(
            racket["days"], key=lambda p: (counts(p), not p["is_price_suspect"], -p["price"])
        ):
            expected[price["retailer_name"], price["day"]] = price["price"]

        first = date.fromisoformat(
            json.loads(page.css_first(".chart").attributes["data-chart"])["first"]
        )
        drawn = {}
        for line, shop in zip(page.css("[data-shop]"), page.css(".legend li"), strict=True):
            steps = "".join(path.attributes["d"] for path in line.css("path:not(.dots, .links)"))
            for step, a, b in re.findall(r"([Mhv])(-?\d+) ?(\d*)", steps):
                if step == "M":
                    day, cents = int(a), int(b)
                cents += int(a) if step == "v" else 0
                for _ in range(int(a) if step == "h" else 0):
                    drawn[shop.text(), first + timedelta(day)] = Decimal(cents) / 100
                    day += 1
        assert drawn == expected, racket["path"]

        is_moved = page.css("#history a[href$='details/#history']")
        tables = read(demo, racket["path"] + "details/") if is_moved else page
        spans, *months = tables.css("#history table")
        tabled = {}
        for row in spans.css("tbody tr"):
            when, shop, price = (cell.text().strip() for cell in row.css("td"))
            ends = [datetime.strptime(end, "%d %b %Y").date() for end in when.split(" – ")]
            for offset in range((ends[-1] - ends[0]).days + 1):
                tabled[shop, ends[0] + timedelta(offset)] = euros(price)[0]
        assert tabled.items() <= expected.items() if months else tabled == expected
        for row in months[0].css("tbody tr") if months else []:
            month, shop, figures = (cell.text().strip() for cell in row.css("td"))
            found = [
                price["price"]
                for price in filter(counts, racket["days"])
                if price["retailer_name"] == shop and f"{price['day']:%b %Y}" == month
            ]
            assert euros(figures) == sorted({min(found), max(found)})


def test_every_card_on_every_page_has_the_best_price(demo, rackets):
    site = demo.public / "site"
    best = {racket["path"]: racket["best"]["price"] for racket in rackets}
    checked = 0
    for page in english_pages(demo).values():
        for card in page.css(".card"):
            price = best[card.css_first("a").attributes["href"].lstrip("./")]
            assert euros(text(card, ".cost")) == ([price] if price else [])
            if own := euros(text(page, ".amount")) and card.css("#similar .why"):
                saving = euros(text(page, ".amount"))[0] - price
                assert euros(own[0].text()) == ([saving] if saving > 0 else [])
            checked += 1
    assert checked > 300
    for entry in json.loads((site / "rackets.json").read_text(encoding="utf-8"))["rackets"]:
        price = best.pop(f"rackets/{entry['slug']}/")
        assert euros(entry.get("price", "")) == ([price] if price else [])
    assert not best


@pytest.mark.parametrize(
    "case",
    [
        "struck_out_price",
        "sold_out_bargain",
        "glitch_today",
        "glitch_past",
        "raised_then_cut",
    ],
)
def test_a_false_bargain_makes_no_racket_cheap(demo, case):
    path = path_of(demo, case)
    assert text(read(demo, path), ".headline").startswith("Usual price")
    assert path not in read(demo, "drops/").html


def test_real_drops_are_on_their_page_and_in_the_feed(demo, rackets):
    by_path = {racket["path"]: racket for racket in rackets}
    cards = read(demo, "drops/").css(".card")
    feed = feedparser.parse((demo.public / "site/drops/atom.xml").read_bytes())
    assert not feed.bozo and feed.version == "atom10"
    paths = [card.css_first("a").attributes["href"].lstrip("./") for card in cards]
    assert path_of(demo, "true_drop") in paths
    assert len({entry.id for entry in feed.entries}) == len(paths)
    for path, card, entry in zip(paths, cards, feed.entries, strict=True):
        day = date.fromisoformat(entry.updated[:10])
        days = [((day - p["day"]).days, p["price"]) for p in filter(counts, by_path[path]["days"])]
        price = by_path[path]["best"]["price"]
        before = min(price for ago, price in days if 0 < ago <= 30)
        assert euros(text(card, ".why")) == euros(entry.summary) == [price, before]
        assert text(card, ".why b") == f"−{int(100 - 100 * price / before)}%"
        assert entry.link == demo.settings().site.url + path


@pytest.mark.parametrize(
    ("case", "selector", "words"),
    [
        ("no_live_offer", "#price", "No longer listed"),
        ("one_shop", "#price", "Only one shop has it"),
        ("all_sold_out", "#price", "Sold out"),
        ("only_feed_down", "#price", "No confirmed price"),
        ("feed_down", "#offers", "is out of date"),
        ("no_specifications", "#specifications", "we do not guess"),
        ("no_specifications", "#similar", "too little"),
        ("only_described", "#specifications", "Round"),
        ("shops_disagree", "#specifications", "Shops disagree"),
        ("day_of_history", "#history", "one day of prices"),
        ("no_photo", ".hero .photo", "No photo"),
        ("new_cheap_shop", "#verdict", "is left out"),
        ("new_cheap_shop", ".headline", "% under the usual price at the four shops that we have"),
        ("glitch_today", "#offers", "not confirmed"),
        ("many_shops", "#years", "Meridian 03"),
    ],
)
def test_a_hard_state_says_what_is_so(demo, case, selector, words):
    assert words in text(read(demo, path_of(demo, case)), selector)


def test_a_crawl_reaches_every_racket_and_finds_no_broken_link(demo, rackets):
    reached, broken = crawl(demo.public / "site")
    assert broken == []
    assert {racket["path"] for racket in rackets} <= reached
    address = demo.settings().site.url
    sitemap = ElementTree.parse(demo.public / "site/sitemap.xml")
    listed = {node.text.removeprefix(address) for node in sitemap.findall(".//{*}loc")}
    pages = {path for path in reached if path[-1:] in ("", "/")}
    hidden = {path for path in pages if read(demo, path).css("[name=robots][content=noindex]")}
    assert listed == pages - hidden
    assert {"compare/", "es/guardadas/"} <= hidden and len(hidden) < len(pages) / 10


def test_search_engines_are_told_no_more_than_the_page_says(demo, rackets):
    for racket in rackets:
        page, offers = racket["page"], buyable(racket)
        product = product_on(page)
        assert bool(product) == bool(offers)
        if not product:
            continue
        assert product["name"] == text(page, "h1")
        canonical = page.css_first("[rel=canonical]").attributes["href"]
        assert canonical == product["url"] == demo.settings().site.url + racket["path"]
        told = product["offers"]["offers"]
        assert sorted((Decimal(offer["price"]), "availability" in offer) for offer in told) == (
            sorted((offer["price"], offer["in_stock"] is True) for offer in offers)
        )
        for link in page.css("#price a[href^=http], #offers a"):
            assert "sponsored" in link.attributes["rel"]


def test_a_racket_page_weighs_under_60_kb(demo):
    site = demo.public / "site"
    pages = [*site.glob("rackets/*/index.html"), *site.glob("es/palas/*/index.html")]
    assert 20_000 < max(sum(map(len, page_files(site, page))) for page in pages) < 60_000


def test_quotes_that_do_not_fit_are_one_link_away(cli, demo_copy, monkeypatch):
    path, site = f"rackets/{REPAIRED.slug}/", demo_copy.public / "site"
    # The page with everything on it, and then with room for a byte less than that.
    monkeypatch.setattr("storefront._weight._MOST_BYTES", 10**6)
    assert not cli("publish", workspace=demo_copy).status
    whole = sum(map(len, page_files(site, site / path / "index.html")))
    monkeypatch.setattr("storefront._weight._MOST_BYTES", whole)
    assert not cli("publish", workspace=demo_copy).status
    page, details = read(demo_copy, path), read(demo_copy, f"{path}details/")
    [analysis] = [a for a in read_promoted(demo_copy).values() if a.racket_name == text(page, "h1")]
    facts = shown_facts(analysis)
    findings = [fact for fact in facts if fact.claim_type != "declared_specification"]
    quotes = [{node.text() for node in each.css("blockquote")} for each in (page, details)]
    assert quotes[0] == {source.quote for fact in findings for source in fact.sources}
    assert quotes[1] == {source.quote for fact in facts for source in fact.sources} > quotes[0]
    assert page.css("#analysis a[href$='details/#analysis']") and page.css("#history table")

    # With no room at all, every line stays, and its proof is one link away.
    monkeypatch.setattr("storefront._weight._MOST_BYTES", 1)
    assert not cli("publish", workspace=demo_copy).status
    bare = read(demo_copy, path)
    assert text(bare, "#analysis .line") == text(page, "#analysis .said")
    assert not bare.css("#analysis details") and bare.css(".lead a[href$='details/#analysis']")


def test_a_table_that_does_not_fit_moves_and_its_address_keeps_answering(
    cli, demo_copy, monkeypatch
):
    path = path_of(demo_copy, "one_shop")
    table = text(read(demo_copy, path), "#history table")
    with monkeypatch.context() as patched:
        patched.setattr("storefront._weight._MOST_BYTES", 1)
        assert not cli("publish", workspace=demo_copy).status
    assert not read(demo_copy, path).css("#history table")
    assert read(demo_copy, path).css("#history a[href$='details/#history']")
    assert text(read(demo_copy, f"{path}details/"), "#history table") == table
    assert not cli("publish", workspace=demo_copy).status
    redirect = read(demo_copy, f"{path}details/").css_first("[http-equiv=refresh]")
    assert redirect.attributes["content"] == f"0;url=../../../{path}"


def test_every_allowed_value_has_a_label_and_every_phrase_a_value():
    def pairs(seed):
        with (PROJECT / "seeds" / seed).open(encoding="utf-8") as file:
            return {(row["attribute"], row["value"]) for row in csv.DictReader(file)}

    labelled = {(name, value) for name, values in WORDS["values"].items() for value in values}
    assert pairs("specifications/specification_values.csv") == labelled
    worded = pairs("reader/specification_words.csv")
    assert {pair for pair in worded if pair[0] in WORDS["values"] and pair[1]} <= labelled
