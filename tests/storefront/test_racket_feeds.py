"""Each racket's feed of its drops."""

from uuid import NAMESPACE_URL, uuid5

import feedparser
import pytest

from tests.storefront.reading import euros, path_of, read
from tests.storefront.test_next_morning import MARKUP, morning  # noqa: F401
from warehouse.connections import rows

pytestmark = pytest.mark.slow


def feed_at(workspace, address):
    feed = feedparser.parse((workspace.public / "site" / address / "atom.xml").read_bytes())
    assert not feed.bozo and feed.version == "atom10"
    assert feed.feed.id and feed.feed.title and feed.feed.updated_parsed
    return feed


def test_a_feed_has_the_drops_that_still_hold_and_no_others(demo):
    with demo.read() as connection:
        rackets = rows(connection, "select racket_id, path from public.rackets")
        drops = rows(connection, "from catalogue.price_drops order by day desc")
    assert {drop["is_current"] for drop in drops} == {True, False}
    ids = []
    for racket in rackets:
        own = [d for d in drops if d["racket_id"] == racket["racket_id"] and d["is_current"]]
        feed = feed_at(demo, racket["path"])
        assert [(entry.updated[:10], euros(entry.summary)[:2]) for entry in feed.entries] == [
            (str(drop["day"]), [drop["price"], drop["previous_price"]]) for drop in own
        ]
        spanish = feed_at(demo, racket["path"].replace("rackets/", "es/palas/"))
        assert ["bajó" in entry.title for entry in spanish.entries] == [True] * len(own)
        ids += [part.id for each in (feed, spanish) for part in (each.feed, *each.entries)]
    assert len(set(ids)) == len(ids)


def test_a_page_links_its_feed_and_says_how_to_subscribe(demo):
    path = path_of(demo, "true_drop")
    page = read(demo, path)
    for selector in ("head [type='application/atom+xml']", "#keep a"):
        assert f"../../{path}atom.xml" in [link.attributes["href"] for link in page.css(selector)]
    assert "feed reader" in page.css_first("#keep").text()
    assert feed_at(demo, path).entries[0].link == demo.settings().site.url + path


def test_the_sites_feed_keeps_its_released_ids(demo):
    with demo.read() as connection:
        drops = rows(connection, "from public.price_drops")
    names = [f"{demo.settings().site.url}drops/{d['racket_id']}/{d['day']}" for d in drops]
    ids = {entry.id for entry in feed_at(demo, "drops").entries}
    assert ids == {uuid5(NAMESPACE_URL, name).urn for name in names}


def test_a_feed_outlasts_a_build_a_rename_and_a_withdrawal(demo, morning):  # noqa: F811
    for case in ("lowest_price", "usual_price"):
        file = f"site/{path_of(demo, case)}atom.xml"
        assert (demo.public / file).read_bytes() == (morning.public / file).read_bytes()
    old = path_of(demo, "true_drop")
    for address in (old, old.replace("rackets/", "es/palas/")):
        before, after = feed_at(demo, address), feed_at(morning, address)
        assert [entry.id for entry in after.entries] == [entry.id for entry in before.entries]
        assert MARKUP in after.entries[0].title
    withdrawn = feed_at(morning, path_of(demo, "day_of_history"))
    assert "withdrawn" in withdrawn.feed.title and not withdrawn.entries


def test_a_feed_keeps_answering_when_the_address_words_change(demo, demo_copy, cli):
    (demo_copy.root / "words").mkdir(exist_ok=True)
    (demo_copy.root / "words/en.toml").write_text('[addresses]\nrackets = "bats"\ndrops = "cuts"\n')
    assert cli("publish", workspace=demo_copy).status == 0
    for address in (path_of(demo, "true_drop"), "drops/"):
        before, after = feed_at(demo, address), feed_at(demo_copy, address)
        assert [entry.id for entry in after.entries] == [entry.id for entry in before.entries]
        assert "/bats/" in after.entries[0].link
