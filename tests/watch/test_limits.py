"""Large sites: the limit on fetches, what waits, and how little the record grows."""

import gzip
import re

import pytest

from tests.small_shop import add_settings
from tests.watch.world import LAB, MAKER, article, index, launch, review, sitemap

pytestmark = pytest.mark.slow


def account(watcher):
    """Each run's items read, reported, set aside and waiting, and its fetches."""
    ends = watcher.select(
        "select items_read, items_reported, items_set_aside, items_waiting, fetches "
        "from research.watch_ends order by run_id"
    )
    return [tuple(end.values()) for end in ends]


def test_fifty_thousand_new_urls_wait_their_turn(watcher):
    add_settings(watcher.workspace, "[watch]\nmax_fetches = 30")
    watcher.watches("maker", "sitemap", f"{MAKER}/sitemap.xml.gz")
    watcher.watches("lab", "sitemap", f"{LAB}/sitemap.xml")
    pages, urls = watcher.web.pages, {f"{MAKER}/": None}
    pages |= {f"{MAKER}/sitemap.xml.gz": sitemap(urls), f"{LAB}/sitemap.xml": sitemap({})}
    watcher.on(10)
    urls = dict.fromkeys([f"{MAKER}/p/n{n}" for n in range(49_999)] + [f"{MAKER}/zenith-2026"])
    pages |= dict.fromkeys(urls, article("Socks", "They are white."))
    pages |= {
        f"{MAKER}/sitemap.xml.gz": gzip.compress(sitemap(urls)),
        f"{MAKER}/zenith-2026": launch("Altavo Zenith 2026"),
        f"{LAB}/sitemap.xml": sitemap({f"{LAB}/test": 11}),
        f"{LAB}/test": review("Corvane Halcyon 2025", dated=11),
    }

    first = watcher.on(11)
    assert len(watcher.fetched) == 30
    watcher.on(12)
    assert len(watcher.fetched) == 30

    assert "Waiting for another morning: 49,973 pages." in first.out
    assert [item["finding"] for item in watcher.items("is_reported and settled_run_id = 2")] == [
        "announcement",
        "racket_page",
        "burst",
    ]
    assert account(watcher)[1:] == [
        (50_002, 3, 49_999, 49_973, 30),
        (49_973, 0, 49_973, 49_945, 30),
    ]
    assert not watcher.select("from watch.items where listed_run_id = 3")


def test_many_files_take_turns_and_restless_dates_are_not_stored(watcher):
    add_settings(watcher.workspace, "[watch]\nmax_fetches = 8\nburst_size = 5\nmax_wait_days = 2")
    watcher.watches("maker", "sitemap", f"{MAKER}/clock.xml")
    watcher.watches("lab", "sitemap", f"{LAB}/sitemap.xml", "max_quiet_days = 1")
    pages, files = watcher.web.pages, [f"{LAB}/{n}.xml" for n in range(3)]
    products = [f"{MAKER}/p/{n}" for n in range(40)]
    pages |= {file: sitemap({f"{file}/page": None}) for file in files}
    pages |= {f"{LAB}/sitemap.xml": index(*files)} | dict.fromkeys(products, "<p>Socks.</p>")
    said, read = {}, {}
    for number in (10, 11, 12, 14):
        pages[f"{MAKER}/clock.xml"] = sitemap(dict.fromkeys(products, number))
        said[number] = watcher.on(number).out
        read[number] = "".join(re.findall(r"/(\d)\.xml", " ".join(watcher.fetched)))

    assert read == {10: "01", 11: "20", 12: "10", 14: "20"}
    assert "Waiting for another morning: 1 sitemap file." in said[10]
    assert watcher.fates()[f"{files[2]}/page"] == "baseline"
    assert "altavo.example re-dated 40 pages at once" in said[11]
    assert "its dates change so often that 40 were ignored" in said[12]
    assert {item["listed_run_id"] for item in watcher.items("change = 'new_date'")} == {2}
    assert "waited too long 32" in said[14]
    assert "Alarm for lab" not in said[12]
    assert "Alarm for lab: It has listed nothing new since 2025-03-13." in said[14]
