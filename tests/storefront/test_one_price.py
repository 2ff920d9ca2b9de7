"""Wherever the demo shows a racket, every figure beside its price is about that price."""

import json
import re
from decimal import Decimal

import feedparser
import pytest

from tests.small_shop import select
from tests.storefront.reading import english_pages, euros, path_of, product_on, read, text
from warehouse import clock

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pages(demo):
    site = demo.public / "site"
    paths = [f"rackets/{file.parent.name}/" for file in site.glob("rackets/*/index.html")]
    return {path: page for path in paths if (page := read(demo, path)).css("#price")}


def price(page):
    return euros(text(page, ".amount"))


def shop(page):
    return text(page, ".amount").partition(" at ")[2]


def tag(page):
    """What a card may say of the page's verdict."""
    if page.css("#verdict.below_usual"):
        return "Below the usual price"
    return text(page, ".lowest .headline").partition(" at ")[0]


def test_a_pages_verdict_description_and_structured_data(pages):
    judged = 0
    for path, page in pages.items():
        assert euros(page.css_first("[name=description]").attributes["content"]) == price(page)
        told = (product_on(page) or {}).get("offers")
        assert bool(told) == bool(price(page)) == bool(page.css("#verdict")), path
        if not told:
            continue
        offered = [(Decimal(o["price"]), o["seller"]["name"]) for o in told["offers"]]
        listed = page.css("#offers li.buyable")
        assert offered == [(euros(text(o, ".sum"))[0], text(o, ".shop b")) for o in listed]
        assert offered[0] == (*price(page), shop(page))
        # The lowest is the best price, or else the page says why that one is not.
        assert (
            Decimal(told["lowPrice"])
            == min(offered)[0]
            == min(euros(text(page, "#price p:not(.facts, .voucher)")))
        )
        if figures := euros(text(page, "#verdict dl")):
            now, usual, lowest, highest = figures
            assert [now] == price(page) and lowest <= min(now, usual) <= max(now, usual) <= highest
            assert not tag(page) or now <= usual * Decimal("0.95"), path
            assert not tag(page).startswith("Lowest") or now == lowest
            for percent in re.findall(r"(\d+)%", text(page, ".headline")):
                assert int(percent) == int(100 - 100 * now / usual)
            judged += 1
    assert judged > 40


def test_every_card_and_drop(demo, pages):
    site, tags = demo.public / "site", 0
    for holder in english_pages(demo).values():
        for card in holder.css(".card"):
            page = pages[card.css_first("a").attributes["href"].lstrip("./")]
            assert (euros(text(card, ".cost")), text(card, ".tag.good")) == (price(page), tag(page))
            assert text(card, ".where").startswith(shop(page))
            tags += bool(tag(page))
    assert tags > 20

    cards = read(demo, "drops/").css(".card")
    entries = feedparser.parse((site / "drops/atom.xml").read_bytes()).entries
    assert len(cards) > 5
    for card, entry in zip(cards, entries, strict=True):
        page = pages[entry.link.removeprefix(demo.settings().site.url)]
        now, before = euros(text(card, ".why"))
        percent = int(100 - 100 * now / before)
        assert [now] == price(page) == euros(text(card, ".cost"))
        assert text(card, ".why").startswith(f"−{percent}% Now €{now} at {shop(page)}.")
        assert entry.title == f"{text(page, 'h1')}: €{now} at {shop(page)}, down {percent}%"
        assert euros(entry.summary) == [now, before]


def test_what_the_finder_and_the_comparison_are_given(demo, pages):
    entries = json.loads((demo.public / "site/rackets.json").read_text(encoding="utf-8"))["rackets"]
    assert len(entries) == len(pages)
    for entry in entries:
        page = pages[f"rackets/{entry['slug']}/"]
        assert euros(entry.get("price", "")) == price(page)
        assert entry.get("amount") == (float(*price(page)) if price(page) else None)
        assert entry.get("tag", "") == tag(page)
        assert entry.get("verdict", "") == (tag(page) or text(page, ".headline").split(" at ")[0])
        if figures := euros(text(page, "#verdict dl")):
            assert entry.get("saving", 0) <= round(float(1 - figures[0] / figures[1]), 3)


def test_the_demos_typo_is_still_doubted_after_another_daily(demo_copy, cli, monkeypatch):
    # The page names the day, so the clock goes on from the demo's build, which may be yesterday's.
    [built] = select(demo_copy, "select as_of from staging.stg_clock")
    now, since = clock.now, clock.now() - built["as_of"]
    monkeypatch.setattr(clock, "now", lambda: now() - since)
    path = path_of(demo_copy, "glitch_today")
    before = text(read(demo_copy, path), ".deal")
    result = cli("daily", workspace=demo_copy)
    assert "rally_barn: unchanged" in result.out and "Published" in result.out
    page = read(demo_copy, path)
    assert text(page, ".deal") == before
    assert "not confirmed" in text(page, "#offers .price_in_doubt")
    assert path not in read(demo_copy, "drops/").html
