"""A week of mornings through `padelscout watch`, with every [watch] setting at its default."""

from types import SimpleNamespace

import httpx
import pytest

from research.llm.scripted import ScriptedServer
from tests.small_shop import add_settings
from tests.watch.world import (
    DROP_DAY,
    LAB,
    MAGAZINE,
    MAKER,
    article,
    index,
    launch,
    morning,
    review,
    rss,
    sitemap,
)

pytestmark = pytest.mark.slow

LAUNCH = f"{MAKER}/p/90417"
BELOW_THE_FOLD = f"{MAGAZINE}/a-winter-indoors"
LOOKS_NEW = f"{LAB}/tests/corvane-halcyon"
LATE_PART = f"{LAB}/sitemap-tests.xml"
PROMOTION = f"{MAGAZINE}/outlet-week"
CLUB_NEWS = f"{MAGAZINE}/new-courts"
RESULTS = f"{MAGAZINE}/results"
STOPS = "https://wire.example/feed"
QUIET_DAYS = (1, 2, 7)


def judge(asked):
    """It knows nothing of dates or memory, so it cannot rescue a rule that lets a page through."""
    return {
        "judgements": [
            {
                "number": change["number"],
                "why": f"It is a {change['finding']}.",
                "matters": change["finding"] not in ("burst", "other_page"),
            }
            for change in asked.data["changes"]
        ]
    }


def publish(pages, number):
    products = {f"{MAKER}/p/{n}": -20 for n in range(300)}
    tests = {f"{LAB}/tests/{n}": None for n in range(5)}
    posts = {f"{MAGAZINE}/welcome": ("Welcome", -2)}
    pages |= {url: review("Altavo Solano 2025") for url in tests}
    if number >= 3:
        tests[LOOKS_NEW] = 3
        pages[LOOKS_NEW] = review("Corvane Halcyon 2025", dated=-150)
        posts[BELOW_THE_FOLD] = ("What a winter indoors taught us", 3)
        pages[BELOW_THE_FOLD] = article(
            "What a winter indoors taught us",
            *[f"In week {n} the ball flew slowly, and the glass was damp." for n in range(80)],
            "We played with the Altavo Meridian 03 2025, and came to trust it.",
        )
    if number >= 4:
        # Every page moves and is stamped with today, an old model's too. One page is truly new.
        products = {f"{MAKER}/en/p/{n}": 4 for n in range(300)} | {LAUNCH: 4}
        names = ["Altavo Solano 2025", "Altavo Meridian 03 2024", "Altavo Bruma 2019"]
        pages |= {url: launch(names[n % 3], dated=4) for n, url in enumerate(products)}
        pages[LAUNCH] = launch("Altavo Zenith 2026", dated=4)
    if number >= DROP_DAY:
        posts[PROMOTION] = ("Outlet week: the Corvane Halcyon 2025 for less", 5)
        pages[PROMOTION] = article(posts[PROMOTION][0], "Buy the Corvane Halcyon 2025 now.")
        posts[CLUB_NEWS] = ("New courts open", 5)
        pages[CLUB_NEWS] = article("New courts open", "The head of the club cut the ribbon.")
        posts[RESULTS] = ("Sunday's results", 5)
        pages[RESULTS] = article("Sunday's results", "The final was sponsored by Brontia.")
    pages |= {
        f"{MAKER}/sitemap.xml": sitemap(products),
        f"{LAB}/sitemap.xml": index(f"{LAB}/sitemap-pages.xml", LATE_PART),
        f"{LAB}/sitemap-pages.xml": sitemap({f"{LAB}/about": -1}),
        LATE_PART: httpx.Response(503) if number == 1 else sitemap(tests),
        f"{MAGAZINE}/feed": rss(posts),
        STOPS: httpx.Response(410) if number >= 4 else rss({"https://wire.example/1": ("Hi", 0)}),
    }


@pytest.fixture(scope="module")
def week(new_watcher):
    watcher = new_watcher()
    watcher.watches("maker", "sitemap", f"{MAKER}/sitemap.xml")
    watcher.watches("lab", "sitemap", f"{LAB}/sitemap.xml")
    watcher.watches("magazine", "feed", f"{MAGAZINE}/feed")
    watcher.watches("wire", "feed", STOPS)
    week = SimpleNamespace(watcher=watcher, said={}, asked={}, fetched={})
    with ScriptedServer(judge) as server:
        add_settings(watcher.workspace, server.toml)
        for number in range(1, 8):
            publish(watcher.web.pages, number)
            week.said[number] = watcher.on(number)
            week.asked[number], week.fetched[number] = server.requests, watcher.fetched
            server.requests = []
    week.fates = watcher.fates()
    return week


def test_the_three_items_that_matter_are_found_and_nothing_else(week):
    found = [(item["finding"], item["title"]) for item in week.watcher.items("is_reported")]

    assert sorted(found) == [
        ("announcement", "Altavo Zenith 2026"),
        ("price_drop", "Brontia Tormenta Pro 2025 fell 20% to 160.00 EUR at Dejada Outlet"),
        ("racket_page", "What a winter indoors taught us"),
    ]


def test_no_old_page_is_called_new(week):
    called_new = {item["url"] for item in week.watcher.items("age = 'new'")}

    assert called_new == {BELOW_THE_FOLD, PROMOTION, CLUB_NEWS, RESULTS}
    assert week.fates[LOOKS_NEW] == "old"


def test_a_part_that_failed_is_told_and_its_first_good_read_is_a_baseline(week):
    assert week.said[1].status == 1
    assert f"Could not be seen\n- {LATE_PART}: lab.example answered HTTP 503." in week.said[1].out
    assert week.said[2].status == 0
    assert [
        (one["listed_run_id"], one["rule"]) for one in week.watcher.items("url like '%/tests/_'")
    ] == [(2, "baseline")] * 5


def test_a_rebuild_is_one_event_and_the_launch_inside_it_is_found(week):
    [burst] = week.watcher.items("change = 'burst'")
    [found] = week.watcher.items("finding = 'announcement'")

    assert burst["title"] == "altavo.example added 301 pages at once"
    assert len(week.watcher.items("rule = 'part_of_burst'")) == 300
    assert (found["url"], found["age"]) == (LAUNCH, "doubtful")
    assert "No shop lists Altavo Zenith 2026." in week.said[found["settled_run_id"]].out
    assert not week.watcher.select("from catalogue.rackets where name like '%Zenith%'")
    assert len(week.fetched[4]) == 200


def test_names_below_the_fold_make_a_lead(week):
    leads = week.watcher.select(
        "select model_words, model_year, url, found_at "
        "from watch.leads join catalogue.rackets using (racket_id)"
    )

    assert [tuple(lead.values()) for lead in leads] == [
        (["3", "meridian"], 2025, BELOW_THE_FOLD, morning(3))
    ]


def test_a_skip_word_belongs_to_its_lane(week):
    assert week.fates[PROMOTION] == "skip_word"
    assert "Dejada Outlet" in week.said[DROP_DAY].out


def test_an_input_that_stops_raises_an_alarm_in_the_digest_and_in_status(week):
    alarm = f"{STOPS} has not loaded since 2025-03-05. wire.example answered HTTP 410."

    assert [number for number, said in week.said.items() if alarm in said.out] == [6, 7]
    status = week.watcher.run("status")
    assert status.status == 1
    assert f"Watch input wire: {alarm}" in status.out
    assert "The watch has not finished a run since 2025-03-09" in status.out


def test_a_quiet_morning_asks_no_model(week):
    asked_on = {number: len(asked) for number, asked in week.asked.items() if asked}

    assert asked_on == {3: 1, 4: 1, 5: 1}
    assert "nothing to report in what could be seen" in week.said[7].out


def test_the_judge_is_given_the_facts_and_its_calls_are_on_the_record(week):
    [change] = week.asked[3][0].data["changes"]
    calls = week.watcher.select(
        "select job, role from research.model_requests join research.model_replies using (call_id) "
        "where cost > 0 order by job"
    )

    assert change == {
        "number": 1,
        "finding": "racket_page",
        "publisher": "The Magazine",
        "publisher_role": "reviewer",
        "title": "What a winter indoors taught us",
        "excerpt": "We played with the Altavo Meridian 03 2025, and came to trust it.",
        "own_date": "2025-03-05",
        "age": "new",
        "is_new_to_us": True,
        "rackets_in_shops": ["Altavo Meridian 03 2025"],
        "brands": ["Altavo"],
    }
    assert calls == [{"job": f"watch/{number}", "role": "watch"} for number in (3, 4, 5)]


def test_every_run_accounts_for_every_item(week):
    ends = week.watcher.select("from research.watch_ends order by run_id")
    items = week.watcher.items()

    assert len(ends) == 7
    for end in ends:
        run = end["run_id"]
        read = [one for one in items if one["listed_run_id"] <= run <= one["settled_run_id"]]
        reported = [one for one in read if one["is_reported"] and one["settled_run_id"] == run]
        assert end["items_read"] == len(read) == end["items_reported"] + end["items_set_aside"]
        assert end["items_reported"] == len(reported)
        assert end["items_waiting"] == sum(one["settled_run_id"] > run for one in read)
    assert [end["items_waiting"] for end in ends] == [0, 0, 0, 107, 0, 0, 0]


def test_a_past_digest_stays_true_when_the_catalogue_and_the_words_change(week):
    with week.watcher.workspace.write() as connection:
        connection.execute("update catalogue.rackets set name = name || ' Renamed'")
        connection.execute("delete from catalogue.price_drops; delete from identity.vocabulary")

    for number, said in week.said.items():
        assert week.watcher.run("watch", "--run", number).out == said.out


def test_the_hand_check_names_the_step_that_lost_each_url(week, tmp_path):
    steps = {
        BELOW_THE_FOLD.replace("https://", "http://www.") + "/?utm_source=x": "reported: In run 3.",
        "https://elsewhere.example/review": "never read: No input watches elsewhere.example.",
        f"{LAB}/unlisted": "never read: No sitemap, feed or page that is watched on lab.example",
        "wire.example/2": f"never read: It may be in {STOPS}, which did not load.",
        LOOKS_NEW: "read but old (old): Its own date is older than new_within_days allows. "
        "It is dated 2024-10-03.",
        f"{LAB}/tests/1": "read but old (baseline)",
        PROMOTION: "filtered (skip_word)",
        CLUB_NEWS: "filtered (no_names)",
        f"{MAKER}/en/p/1": "filtered (part_of_burst)",
        RESULTS: "judged not to matter (does_not_matter): The model judged that it does not "
        "matter. It said: It is a other_page.",
    }
    file = tmp_path / "found.txt"
    file.write_text("\n".join(steps))

    said = week.watcher.run("watch", "--check", file, "--run", DROP_DAY).out

    assert "1 of your 10 URLs had been reported" in said
    for url, step in steps.items():
        assert f"- {url}\n  {step}" in said
    assert "Dejada Outlet" in said.partition("Reported, and not on your list")[2]


def test_the_hand_check_of_a_past_run_knows_nothing_later(week, tmp_path):
    file = tmp_path / "found.csv"
    file.write_text(f"note;URL\nlate;{LAB}/tests/1\nlast;{MAKER}/en/p/99\n", encoding="utf-16")

    assert "which did not load" in week.watcher.run("watch", "--check", file, "--run", 1).out
    assert "never read (waiting)" in week.watcher.run("watch", "--check", file, "--run", 4).out
