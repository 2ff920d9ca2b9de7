"""The rules on single pages, and the cheap filter, with no model to hide their mistakes."""

from types import SimpleNamespace

import httpx
import pytest

from tests.small_shop import add_settings
from tests.watch.world import (
    LAB,
    MAGAZINE,
    MAKER,
    article,
    index,
    launch,
    review,
    rss,
    sitemap,
)

pytestmark = pytest.mark.slow

M3, HALCYON = "Altavo Meridian 03 2025", "Corvane Halcyon 2025"
MEASURES = "Shape: round", "Weight: 360 g"
GRANIZO = "Brontia Granizo 2026 review"
FILLER = "The evening was cold, and the courts were full."


def told(text, title="Notes from the week"):
    return article(title, FILLER, text, dated=2)


# A page, and what it comes to: the rackets that it is a lead for, the model that it announces, its
# finding, or the rule that sets it aside.
STORIES = {
    "english": (told(f"We tried the {M3} at last."), [M3]),
    "spanish": (told("Hemos probado la pala Altavo Meridian 03 de 2025 en pista."), [M3]),
    "french": (told("La Corvane Halcyon (2025) est très maniable."), [HALCYON]),
    "german": (told(f"Der {HALCYON} liegt gut in der Hand."), [HALCYON]),
    "italian": (told("Abbiamo provato la Bullpadel Vertex 04 2025."), ["Bullpadel Vertex 04 2025"]),
    "capitals": (told(FILLER, "NOX AT10 GENIUS 18K 2025"), ["Nox AT10 Genius 18K 2025"]),
    "no brand": (told("We liked the Tormenta Pro a lot."), ["Brontia Tormenta Pro 2025"]),
    "everyday brand": (told("We liked the Head Speed Pro 2025."), ["Head Speed Pro 2025"]),
    "sibling": (told("The Meridian 03 Hybrid is softer."), ["Altavo Meridian 03 Hybrid 2025"]),
    "last season": (
        told("The Meridian 03 is still good.", "Altavo Meridian 03 2024 review"),
        ["Altavo Meridian 03 2024"],
    ),
    "no season": (told("We tried the Altavo Meridian 03 at last."), [M3]),
    "in passing": (told(f"It is softer than the {M3}.", f"{HALCYON} review"), [HALCYON]),
    "two rackets": (told(f"We tried the {M3} and the {HALCYON}."), [M3, HALCYON]),
    "site's name": (told(f"We tried the {M3}.", "Notes | Padel Outlet"), [M3]),
    "brand alone": (told("On Monday brontia closed its factory."), "other_page"),
    "rumour": (told("We hear of an Altavo Nadir 2026 racket."), "other_page"),
    "no names": (told("The head coach wants more speed and control."), "no_names"),
    "comments": (told(FILLER) + f'<div id="comments"><p>I like the {M3}.</p></div>', "no_names"),
    "menu": (told(FILLER).replace("<body>", f"<body><nav>{M3}</nav>"), "no_names"),
    "skip word": (told(f"Win the {M3}.", "¡Gran SORTEO!"), "skip_word"),
    "skip word in the body": (told(f"We got no discount on our {M3}."), [M3]),
    "undated": (review(M3), [M3]),
    "dated in the future": (review(M3, dated=300), [M3]),
    "a week before the last read": (review(M3, dated=-6), [M3]),
    "older than that": (review(M3, dated=-7), "old"),
    "canonical is known": (
        review(M3, head=f'<link rel="canonical" href="{LAB}/known">'),
        "seen_before",
    ),
    "canonical is home": (review(M3, head=f'<link rel="canonical" href="{LAB}/">'), [M3]),
    "leads home": (httpx.Response(302, headers={"location": f"{LAB}/"}), "moved"),
    "a yardstick": (told(f"It is less head-heavy than the {M3}.", "Our test"), "other_page"),
    "two yardsticks": (told(f"It is softer than the {M3} or the {HALCYON}."), "other_page"),
    "a spanish yardstick": (told(f"Es una pala menos cabezona que la {M3}."), "other_page"),
    "a french yardstick": (told(f"Elle est plus douce que la {M3}."), "other_page"),
    "an italian yardstick": (told(f"È una racchetta più leggera della {M3}."), "other_page"),
    "a german yardstick": (told(f"Er ist viel handlicher als der {M3}."), "other_page"),
    "a short yardstick": (told("Unlike the Bullpadel Vertex, it is round."), "other_page"),
    "a yardstick in the headline": (told(FILLER, f"{HALCYON}: softer than the {M3}"), [HALCYON]),
    "what is compared": (told(f"The {HALCYON} is softer than the {M3}."), [HALCYON]),
    "no comparison": (told(f"Lo que más nos gusta es que la {M3} es blanda."), [M3]),
    "liked": (told(f"We like the {M3} more each week."), [M3]),
    "a duel": (told(FILLER, f"{M3} vs {HALCYON}"), [M3, HALCYON]),
    "an unlisted subject": (
        told(f"We left our {M3} at home, and took the Brontia Granizo 2026.", GRANIZO),
        "other_page",
    ),
    "the shot": (told("Una víbora mortal cerró el partido.", "La Víbora Perfecta"), "no_names"),
    "the shot in english": (told("Hit a Vibora.", "Master The Vibora Today"), "no_names"),
    "other shots": (told("A drop shot won the first set. Endless rallies followed."), "no_names"),
    "the brand": (told("Probamos la Víbora Yarara en pista."), "other_page"),
    "the brand alone": (told("Vibor-A cierra su fábrica."), "other_page"),
    "the brand's racket": (told("Juega con una pala Víbora desde enero."), "other_page"),
    "an everyday brand": (told("On Monday we visited Drop Shot."), "other_page"),
    "site's name after a dash": (told(f"We tried the {M3}.", "Notes – Padel Outlet"), [M3]),
    "site's name, twice": (told(f"We tried the {M3}.", "Notes | Outlet Padel | Blog"), [M3]),
    "promotion after a dash": (told(FILLER, f"{M3} - now at a discount"), "skip_word"),
    "promotion in capitals": (told(FILLER, f"{M3} - Black Friday"), "skip_word"),
    "promotion and site": (told(FILLER, f"Giveaway: {M3} - Padel Outlet"), "skip_word"),
    "site's name first": (told(FILLER, f"The Lab | {M3} review"), [M3]),
    "another's short name": (told("We tried the Head Speed 2025."), "other_page"),
    "wall": ("<p>Just a moment, we are checking your browser.</p>", "unreadable"),
    "picture": (
        httpx.Response(200, headers={"content-type": "image/png"}, content=b"x"),
        "unreadable",
    ),
}
MAKERS_PAGES = {
    "new line": (told("The Altavo Zenith 2026 is our lightest racket."), "Altavo Zenith 2026"),
    "new generation": (told("Meet the Meridian 04, a racket for attack."), "Altavo Meridian 04"),
    "next season": (launch("Altavo Solano 2026", dated=2), "Altavo Solano 2026"),
    "product page": (
        article("Poniente 2026 | Altavo", "A racket. Shape: round", "Weight: 360 g"),
        "Altavo Poniente 2026",
    ),
    "despite a skip word": (
        told("The Altavo Ocaso 2026 is our new racket.", "A launch discount"),
        "Altavo Ocaso 2026",
    ),
    "portuguese": (
        told("Apresentamos a Altavo Aurora 2026, a nossa nova raquete.", "Uma novidade"),
        "Altavo Aurora 2026",
    ),
    "german": (
        told("Der Altavo Nordwind 2026 ist unser leichtester Turnierschläger.", "Unsere Neuheit"),
        "Altavo Nordwind 2026",
    ),
    "portuguese tournament": (told("Traga a raquete ao Altavo Torneio 2026."), "other_page"),
    "an edition of a listed one": (
        article("Solano Eclipse 2025", "A racket, built on the Solano 2025.", *MEASURES),
        "Altavo Solano Eclipse 2025",
    ),
    "listed under a longer name": (
        article("Meridian Hybrid 2025", "A racket.", *MEASURES),
        ["Altavo Meridian 03 Hybrid 2025"],
    ),
    "with a slogan": (
        article("Altavo Solano Light 2025 - Feel It", "A racket.", *MEASURES),
        ["Altavo Solano Light 2025"],
    ),
    "with its colours": (
        article("Altavo Solano 2025 - Black Edition", "A racket.", *MEASURES),
        ["Altavo Solano 2025"],
    ),
    "on sale": (launch(M3, dated=2), [M3]),
    "short name": (told("The Altavo Meridian is a racket for attack."), "other_page"),
    "past season": (launch("Altavo Bruma 2019", dated=2), "other_page"),
    "tournament": (told("Bring a racket to the Altavo Cup 2026.", "Altavo Cup 2026"), "other_page"),
    "technology": (told("Each racket has our Altavo Vibrashield foam."), "other_page"),
    "headline words": (told("A fine racket won.", "Altavo Wins Again In 2026"), "other_page"),
    "bag": (told("The Meridian 2026 holds a racket.", "Meridian 2026 bag"), "other_page"),
    "another's model": (told("The Brontia Granizo 2026 is a rival racket."), "other_page"),
    "housekeeping": (told("Altavo has new opening hours."), "no_names"),
    "old launch": (launch("Altavo Alba 2026", dated=-100), "old"),
}
CASES = {
    name: (f"{site}/padel/{number}", *case)
    for site, cases in ((LAB, STORIES), (MAKER, MAKERS_PAGES))
    for number, (name, case) in enumerate(cases.items())
}
MONTHLY, INDEX_PAGE, RANGE = f"{LAB}/sitemap-march.xml", f"{MAGAZINE}/tests", f"{MAKER}/padel/range"


def publish(pages, number):
    lab = {f"{LAB}/": None, f"{LAB}/known": -9, f"{LAB}/a/long-slug": -9, f"{LAB}/shifts": -9}
    maker, files, posts = {RANGE: -9}, [f"{LAB}/one.xml", f"{LAB}/two.xml"], {}
    second, listed = {f"{LAB}/about": -9}, [f"<p>Tested: the {M3}.</p>"]
    pages |= dict.fromkeys([f"{LAB}/", f"{LAB}/b/long-slug", f"{LAB}/both"], review(M3))
    if number >= 2:
        for url, served, _ in CASES.values():
            (lab if url.startswith(LAB) else maker)[url] = None
            pages[url] = served
        second[f"{LAB}/shifts"] = lab.pop(f"{LAB}/shifts")
        lab |= {f"{LAB}/known": 2, f"{LAB}/b/long-slug": 2, f"{LAB}/stale": -50, f"{LAB}/both": 2}
        lab |= {f"{LAB}/flaky": 2, "mailto:someone@lab.example": None}
        maker |= {f"{MAKER}/skis/1": 2, RANGE: 2}
        pages[RANGE] = article("Range", "Our new racket is the Altavo Cenit 2026.", dated=-900)
        files.append(MONTHLY)
        pages[f"{LAB}/march"] = review(M3, dated=2)
        posts = {f"{LAB}/both?utm_source=rss": ("Both", 2), f"{LAB}/walled": (f"{HALCYON} test", 2)}
        pages[f"{LAB}/both?utm_source=rss"] = review(M3)
        listed.append(f'<p><a href="/halcyon">{HALCYON} review</a></p>')
        pages[f"{MAGAZINE}/halcyon"] = review(HALCYON, dated=2)
    if number >= 3:
        listed += ["<p>Tested: the Brontia Tormenta Team 2025.</p>"]
        pages[f"{LAB}/flaky"] = review(M3, dated=2)
        maker[f"{MAKER}/padel/es"] = 3
        pages[f"{MAKER}/padel/es"] = launch("Altavo Zenith 2026", dated=3)
    pages |= {
        f"{LAB}/sitemap.xml": index(*files, f"{LAB}/sitemap.xml"),
        f"{LAB}/one.xml": sitemap(lab),
        f"{LAB}/two.xml": sitemap(second),
        MONTHLY: sitemap({f"{LAB}/march": 2, f"{LAB}/carried-over": None}),
        f"{LAB}/feed": rss(posts),
        f"{MAKER}/sitemap.xml": sitemap(maker),
        INDEX_PAGE: "<h1>Our tests</h1>" + "".join(listed),
    }


@pytest.fixture(scope="module")
def seen(new_watcher):
    watcher = new_watcher()
    add_settings(watcher.workspace, "[watch]\nburst_size = 200")
    watcher.watches("lab", "sitemap", f"{LAB}/sitemap.xml")
    watcher.watches("lab_feed", "feed", f"{LAB}/feed")
    watcher.watches("maker", "sitemap", f"{MAKER}/sitemap.xml", 'url_contains = ["/PADEL/"]')
    watcher.watches("magazine", "page", INDEX_PAGE)
    seen = SimpleNamespace(watcher=watcher, said={}, fetched=[])
    for number in range(1, 5):
        publish(watcher.web.pages, number)
        seen.said[number] = watcher.on(number)
        seen.fetched += watcher.fetched
    seen.fates = watcher.fates()
    seen.items = {item["url"]: item for item in watcher.items()}
    seen.leads = watcher.select(
        "select url, racket_title as racket "
        "from watch.leads join catalogue.rackets using (racket_id) order by racket"
    )
    return seen


@pytest.mark.parametrize("case", CASES)
def test_what_a_page_comes_to(seen, case):
    url, _, expected = CASES[case]
    leads = [lead["racket"] for lead in seen.leads if lead["url"] == url]
    announced = [one["name"] for one in seen.items[url]["rackets"] if one["is_announced"]]

    fate = seen.fates[url]
    assert {"racket_page": leads, "announcement": ", ".join(announced)}.get(fate, fate) == expected
    assert fate == "racket_page" or not leads


def test_what_memory_decides(seen):
    expected = {
        f"{LAB}/shifts": "seen_before",
        f"{LAB}/known": "only_redated",
        f"{LAB}/stale": "old",
        f"{LAB}/b/long-slug": "moved",
        f"{LAB}/both?utm_source=rss": "racket_page",
        f"{LAB}/march": "racket_page",
        f"{LAB}/carried-over": "baseline",
        f"{MAKER}/skis/1": "off_topic",
        "mailto:someone@lab.example": "not_a_url",
        RANGE: "announcement",
        f"{MAKER}/padel/es": "other_page",
    }

    assert {url: seen.fates[url] for url in expected} == expected
    assert seen.items[f"{LAB}/both"]["rule"] == "listed_twice"
    unfetched = {f"{LAB}/{path}" for path in ("shifts", "known", "stale", "both", "carried-over")}
    assert not unfetched & set(seen.fetched)


def test_new_to_us_and_new_to_the_world_are_apart(seen):
    def age(url):
        return seen.items[url]["is_new_to_us"], seen.items[url]["age"]

    assert age(CASES["english"][0]) == (True, "new")
    assert age(CASES["undated"][0]) == age(CASES["dated in the future"][0]) == (True, "undated")
    assert age(CASES["older than that"][0]) == (True, "old")
    assert age(RANGE) == (False, "old")


def test_a_page_that_does_not_load_gets_three_mornings(seen):
    assert (seen.items[f"{LAB}/flaky"]["settled_run_id"], seen.fates[f"{LAB}/flaky"]) == (
        3,
        "racket_page",
    )
    assert seen.fetched.count(CASES["wall"][0]) == 3
    assert "pages of lab.example: " in seen.said[2].out
    assert seen.fates[f"{LAB}/walled"] == "racket_page"
    assert "Only its feed's summary could be read." in seen.said[4].out


def test_a_listed_page_is_news_when_it_names_a_racket_that_no_article_does(seen):
    worded = seen.watcher.items("change = 'new_words'")

    assert [item["rule"] for item in worded] == ["baseline", "named_before", None]
    assert worded[-1]["excerpt"] == "Tested: the Brontia Tormenta Team 2025."
    assert seen.fates[f"{MAGAZINE}/halcyon"] == "racket_page"


def test_with_no_model_changes_are_reported_unjudged(seen):
    assert seen.said[2].status == 0
    assert "Altavo: A launch discount [unjudged]" in seen.said[2].out
    assert "No model is set" in seen.said[2].out
    assert "more, on the desk's Watch page" in seen.said[2].out


def test_the_desk_shows_the_digest_and_the_items_behind_each_count(seen, open_desk):
    desk = open_desk(seen.watcher.workspace)

    morning = desk.get("/watch/2").text

    assert "Undated, so it may be old." in morning
    assert "(the page gives no season)" in morning
    assert (
        "No shop lists Altavo Zenith 2026." in desk.get("/watch").text.partition("week before")[2]
    )
    assert f"{MAKER}/skis/1" in desk.get("/watch/2/off_topic").text
    assert f"{LAB}/flaky" in desk.get("/watch/2/waiting").text
    assert 'href="mailto' not in desk.get("/watch/2/not_a_url").text
    for path in ("/watch/9", "/watch/9/old", "/watch/2/nonesuch"):
        assert desk.get(path).status_code == 404
