"""Pages and inputs that misbehave: none stops a run, and none passes for quiet."""

from types import SimpleNamespace

import pytest

from ingest._reader.reader import Reader
from research.reading import html
from research.watch import record
from tests.watch.world import LAB, article, morning, review, rss, sitemap

pytestmark = pytest.mark.slow

M3, HALCYON = "Altavo Meridian 03 2025", "Corvane Halcyon 2025"
DAYS = range(1, 6)
MENU = '<nav><a href="/about">About</a><a href="/contact">Contact</a></nav>'
NOTICES = {
    "queue": "<title>Lab</title><h1>You are now in line</h1><p>Your estimated wait is 4 minutes.",
    "maintenance": "<h1>We'll be back soon!</h1><p>Our racket shop is getting a new engine.</p>",
    "spanish": "<h1>Lo sentimos</h1><p>Estamos realizando tareas de mantenimiento en la web.</p>",
    "portuguese": "<title>Site em manutenção</title><p>Obrigado pela compreensão.</p>",
    "french": "<h1>Un instant</h1><p>Vous êtes dans la file d'attente. Gardez cette page.</p>",
    "german": f"{MENU}<h1>Wartungsarbeiten</h1><p>Wir sind gleich wieder für Sie da.</p>",
    "italian": "<p>Il negozio è in manutenzione. Torniamo presto.</p>",
}
UNKNOWN_NOTICE = "<h1>Hetki vain</h1><p>Sivustoa huolletaan.</p>"
# A listed page's host, and what stands in its place on the third morning.
STAND_INS = {
    "worded": f'{NOTICES["spanish"]}{MENU}<a href="/status"></a>',
    "linkless": UNKNOWN_NOTICE,
    "shrunk": f'{UNKNOWN_NOTICE}<a href="/test-1"></a>',
}
FIRST_SIGHTS = {"queued": NOTICES["queue"], "finnish": UNKNOWN_NOTICE}
FAULTS = ("download", "markup", "record", "words")


def site(name):
    return f"https://{name}.example"


def listing(links, *lines):
    rows = "".join(f'<li><a href="{link}">Read the test</a></li>' for link in links)
    return f"<h1>All our tests</h1><ul>{rows}</ul>" + "".join(f"<p>{line}</p>" for line in lines)


def breaks(request):
    raise ZeroDivisionError("nobody expected this")


def publish_articles(pages, number):
    served = {"known": review(M3)}
    if number >= 2:
        served |= {name: text if number == 2 else review(M3) for name, text in NOTICES.items()}
        served |= {
            "drawing": review(M3) + '<svg><a xlink:href="/map"><text>Map</text></a></svg>',
            "closed": article(
                "Notes", f"The club was closed for maintenance, so we tried the {M3} outdoors."
            ),
            "care": article("Maintenance", "Wipe the face, and keep it from the sun.", dated=2),
            "download": breaks,
        }
        served |= {name: article(f"Bad {name}", f"We like the {M3}.") for name in FAULTS[1:]}
    served = {f"{LAB}/{name}": page for name, page in served.items()}
    pages |= served | {f"{LAB}/sitemap.xml": sitemap(dict.fromkeys(served))}


def publish_lists(pages, number):
    archive = [f"/test-{n}" for n in range(8)]
    for name in (*STAND_INS, *FIRST_SIGHTS):
        links = archive + ["/fresh"] * (number >= 4)
        pages |= {site(name) + link: review(HALCYON) for link in links}
        stand_in = {1: FIRST_SIGHTS, 3: STAND_INS}.get(number, {}).get(name)
        pages[f"{site(name)}/tests"] = stand_in or listing(links)

    links = archive + ["/fresh"] * (number >= 3)
    lines = ["New: a guide to grip maintenance"] * (number >= 3)
    pages[f"{site('carer')}/tests"] = listing(links, *lines)
    base = f'<base href="{site("based")}/blog/">'
    pages[f"{site('based')}/tests"] = base + listing(["old", "fresh"][: 1 + (number >= 3)])
    pages |= dict.fromkeys([f"{site('based')}/blog/fresh", f"{site('carer')}/fresh"], review(M3))

    clock = f"Updated {morning(number):%A %d %B %Y}, 07:0{number}", f"{number * 987:,} visitors"
    pages[f"{site('clock')}/tests"] = listing(archive, *clock)
    pages[f"{site('priced')}/tests"] = listing(archive, *clock, f"{M3}: {200 - number} €")

    for name, shape in (("query", "{}?sig={}"), ("step", "/s/{1}{0}"), ("many", "{}?t={}")):
        names = [f"/test-{n}" for n in range(25 if name == "many" else 2)]
        names += ["/test-new"] * (number >= 3 and name != "query")
        links = {shape.format(link, f"f{number}a7"): link for link in names}
        pages[f"{site(name)}/tests"] = listing(links)
        for link, plain in links.items():
            plain = f"/s{plain}" if name == "step" else plain
            pages[site(name) + link] = review(M3, head=f'<link rel="canonical" href="{plain}">')

    posts = {f"{site('careless')}/post?id={n}": f"Test {n}" for n in range(1, min(number, 3) + 1)}
    pages[f"{site('careless')}/tests"] = listing(posts)
    for url, title in posts.items():
        head = '<link rel="canonical" href="/post">'
        pages[url] = article(title, f"We like the {M3}.", head=head)


def publish_inputs(pages, number):
    posts = {f"{site('twin')}/{kind}/1": ("A test", 2) for kind in ("padel", "news", "skis")}
    pages |= dict.fromkeys(posts, review(M3))
    pages[f"{site('twin')}/feed"] = rss(posts if number >= 2 else {})
    pages[f"{site('broken')}/feed"] = breaks if number == 2 else rss({})


def trip(patch, owner, name, word):
    """Makes one step of reading raise for the page that has this word."""
    real = getattr(owner, name)

    def tripped(*arguments, **options):
        if word in str(arguments):
            raise KeyError("tripped")
        return real(*arguments, **options)

    patch.setattr(owner, name, tripped)


@pytest.fixture(scope="module")
def seen(new_watcher):
    watcher = new_watcher()
    watcher.watches("lab", "sitemap", f"{LAB}/sitemap.xml")
    watcher.watches("broken", "feed", f"{site('broken')}/feed")
    watcher.watches("twin", "feed", f"{site('twin')}/feed", 'url_contains = ["/padel/"]')
    watcher.watches("www", "feed", "http://www.twin.example/feed/", 'url_contains = ["/news/"]')
    for name in (*STAND_INS, *FIRST_SIGHTS, "carer", "based", "step", "many", "careless"):
        watcher.watches(name, "page", f"{site(name)}/tests")
    for name in ("clock", "priced", "query"):
        watcher.watches(name, "page", f"{site(name)}/tests", "max_quiet_days = 2")
    seen = SimpleNamespace(watcher=watcher, said={})
    with pytest.MonkeyPatch.context() as patch:
        trip(patch, html, "_date", "Bad markup")
        trip(patch, record, "record_pages", "Bad record")
        trip(patch, Reader, "read", "Bad words")
        for number in DAYS:
            for publish in (publish_articles, publish_lists, publish_inputs):
                publish(watcher.web.pages, number)
            seen.said[number] = watcher.on(number)
            if number == 2:
                record_twice(watcher)
    seen.items = {item["url"]: item for item in watcher.items("change = 'new_url'")}
    seen.reported = [item["url"] or item["title"] for item in watcher.items("is_reported")]
    parts = watcher.select("from watch.part_tries where status = 'failed'")
    seen.failed = {(part["input"], part["run_id"]): part["cause"] for part in parts}
    return seen


def record_twice(watcher):
    """As an earlier release did, when two inputs spelt one address differently."""
    with watcher.workspace.write() as connection:
        connection.execute(
            "insert into research.watch_parts "
            "select * replace ('gone' as input) from research.watch_parts where input = 'clock'"
        )
        connection.execute(
            "insert into research.watch_parts "
            "select * replace ('other' as input) from research.watch_parts where input = 'lab'"
        )


def reported_on(seen, name):
    found = [url for url in seen.reported if f"{name}.example" in url]
    return [url.removeprefix(site(name)) for url in found]


def test_every_morning_finishes(seen):
    assert len(seen.watcher.select("from research.watch_ends")) == len(DAYS)
    assert [said.err for said in seen.said.values() if "Traceback" in said.text] == []


def test_a_link_in_a_drawing_is_read(seen):
    assert f"{LAB}/drawing" in seen.reported


@pytest.mark.parametrize("step", FAULTS)
def test_a_page_that_trips_any_step_is_set_aside(seen, step):
    item = seen.items[f"{LAB}/{step}"]

    assert item["rule"] == "unreadable"
    assert step == "words" or "PadelScout could not read it (" in item["fetch_failure"]


def test_words_that_trip_the_reader_are_told(seen, open_desk):
    morning_page = open_desk(seen.watcher.workspace).get("/watch/2").text

    assert f"{LAB}/words: PadelScout could not read its words." in morning_page


def test_an_input_that_trips_has_failed(seen):
    assert (seen.failed["broken", 2], seen.said[2].status) == ("fault", 1)
    assert "ZeroDivisionError: nobody expected this" in seen.said[2].out


def test_two_spellings_of_one_input_are_read_as_one(seen):
    assert reported_on(seen, "twin") == ["/news/1", "/padel/1"]
    assert seen.items[f"{site('twin')}/skis/1"]["rule"] == "off_topic"


@pytest.mark.parametrize("name", NOTICES)
def test_an_article_behind_a_notice_is_tried_again(seen, name):
    item = seen.items[f"{LAB}/{name}"]

    assert (item["finding"], item["rule"], item["settled_run_id"]) == ("racket_page", None, 3)


def test_a_page_that_only_mentions_maintenance_is_read(seen):
    closed, care = seen.items[f"{LAB}/closed"], seen.items[f"{LAB}/care"]

    assert (closed["is_reported"], closed["settled_run_id"]) == (True, 2)
    assert (care["rule"], care["settled_run_id"]) == ("no_names", 2)
    assert reported_on(seen, "carer") == ["/fresh"]
    assert ("carer", 3) not in seen.failed


@pytest.mark.parametrize("name", STAND_INS)
def test_a_stand_in_for_a_listed_page_is_a_failed_read(seen, name):
    assert [run for part, run in seen.failed if part == name] == [3]
    assert f"{site(name)}/tests: " in seen.said[3].out
    assert reported_on(seen, name) == ["/fresh"]


@pytest.mark.parametrize("name", FIRST_SIGHTS)
def test_an_archive_behind_a_first_stand_in_is_a_baseline(seen, name):
    assert seen.items[f"{site(name)}/test-1"]["rule"] == "baseline"
    assert reported_on(seen, name) == ["/fresh"]


def test_links_are_read_against_the_pages_base(seen):
    assert reported_on(seen, "based") == ["/blog/fresh"]


def test_a_token_that_changes_daily_makes_no_page_new(seen):
    assert reported_on(seen, "query") == []
    assert reported_on(seen, "step") == ["/s/f3a7/test-new"]
    assert reported_on(seen, "many") == ["/test-new?t=f3a7"]


def test_a_careless_canonical_address_hides_no_page(seen):
    assert reported_on(seen, "careless") == ["/post?id=2", "/post?id=3"]


def test_clocks_counters_and_tokens_do_not_keep_the_alarm_away(seen):
    [last] = seen.watcher.select("select alarms from research.watch_ends where run_id = 5")
    quiet = {one["input"] for one in last["alarms"] if "nothing new since" in one["message"]}

    assert quiet == {"clock", "query"}
    assert reported_on(seen, "priced") == []
