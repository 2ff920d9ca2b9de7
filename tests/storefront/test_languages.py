"""Spanish beside English, and a workspace's own words."""

import json
import re
import tomllib
from datetime import date
from decimal import Decimal
from xml.etree import ElementTree

import pytest
import tomlkit
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from storefront._word_checks import blanks, leaves
from storefront._word_files import read_languages, shipped_words
from storefront.catalogue import read_catalogue
from storefront.release.documents import read_promoted
from tests.small_shop import add_settings, select
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import crawl, path_of, read, shown_facts, text
from warehouse.errors import PadelScoutError
from warehouse.settings import Settings

ENGLISH, SPANISH = (dict(leaves(shipped_words(code))) for code in ("en", "es"))
# Words that both languages write alike, or that Spanish padel has borrowed.
SHARED = {"a", "no", "g", "cm", "eva", "balance", "control", "javascript", "atom", "rss", "stock"}
SPOKEN = ("aria-label", "aria-valuetext", "alt", "placeholder", "title")


def words_in(said):
    return set(re.findall(r"[^\W\d_]+", re.sub(r"{\w+}", " ", str(said)).lower()))


def texts(entry):
    return (
        entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else [entry]
    )


def language(code, root=None, **site):
    return read_languages(root, Settings(site={"languages": [code], **site}))[0]


def write_words(workspace, code, words, encoding="utf-8"):
    (workspace.root / "words").mkdir(exist_ok=True)
    (workspace.root / "words" / f"{code}.toml").write_bytes(words.encode(encoding))


def set_languages(workspace, *codes):
    settings = workspace.settings_file.read_text(encoding="utf-8")
    changed = settings.replace('["en", "es"]', json.dumps(codes))
    workspace.settings_file.write_text(changed, encoding="utf-8")


def test_spanish_has_every_word_and_fills_in_the_same_blanks():
    only_english = {key for key in ENGLISH if key[0] == "currencies"} | {("formats", "money")}
    assert ENGLISH.keys() - SPANISH.keys() == only_english
    assert {key[0] for key in SPANISH.keys() - ENGLISH.keys()} == {"addresses", "colours"}
    for key in ENGLISH.keys() - only_english:
        ours, theirs = (
            {name.removeprefix("lower_") for name in blanks(words[key])}
            for words in (SPANISH, ENGLISH)
        )
        assert ours == theirs, key
        for said in texts(SPANISH[key]):
            assert said not in texts(ENGLISH[key]) or words_in(said) <= SHARED, key


@pytest.mark.parametrize(
    ("code", "currency", "money", "day", "rackets"),
    [
        ("en", "EUR", "€1,234.50", "5 Sep 2026", "1,276 rackets"),
        ("en", "SEK", "1,234.50 SEK", "5 Sep 2026", "1,276 rackets"),
        ("es", "EUR", "1.234,50\xa0€", "5 sept 2026", "1.276 palas"),
        ("es-mx", "MXN", "$1,234.50", "5 sep 2026", "1,276 palas"),
    ],
)
def test_numbers_money_and_days_are_the_languages(code, currency, money, day, rackets):
    spoken = language(code)
    assert spoken.money(Decimal("1234.5"), currency) == money
    assert spoken.day(date(2026, 9, 5)) == day
    assert spoken.say("finder.rackets", n=1276) == rackets


def test_an_added_language_has_its_own_plurals(workspace):
    forms = 'one = "1 sklep", few = "{n} sklepy", many = "{n} sklepów", other = "{n} sklepu"'
    write_words(workspace, "pl", f"[card]\nshops = {{ {forms} }}")
    polish = language("pl", workspace.root)
    said = [polish.say("card.shops", n=n) for n in (1, 3, 5, 22)]
    assert said == ["1 sklep", "3 sklepy", "5 sklepów", "22 sklepy"]
    assert polish.money(Decimal(99), "PLN") == "99,00\xa0zł"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_workspace_changes_one_word_and_keeps_the_rest(workspace, encoding):
    write_words(
        workspace, "es", '[offers]\r\nheading = "Dónde comprarla"\r\n[offers.best]', encoding
    )
    spanish = language("es-MX", workspace.root)
    assert spanish.say("offers.heading") == "Dónde comprarla"
    assert spanish.say("offers.best") == "Mejor precio"
    assert language("es").say("offers.heading") == "Ofertas"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            '[offers]\nheadng = "x"',
            "offers.headng is not a word of the site. Did you mean offers.h",
        ),
        ('shipping_unknown = "x"', "Did you mean offers.shipping_unknown?"),
        ('[racket]\nat = "en {tienda}"', "racket.at has {tienda}, which is never filled in there"),
        ('[racket]\nat = "en {shop.__class__}"', "has a brace that fills nothing in"),
        ("[racket]\nat = 3", "racket.at should be text"),
        ('[card]\nshops = { one = "una" }', "needs the form `other`"),
        ('[method]\nrefusals = "nada"', "should be a list"),
        ('[currencies]\nEUR = "€"', "needs {amount}"),
        ('[addresses]\nrackets = "../x"', "should be one part of an address"),
        ('[addresses]\nbrands = "rackets"', "one address, rackets/"),
        ('[addresses]\nbrands = "assets"', "one address, assets/"),
        ("[offers\n", "is not valid TOML"),
    ],
)
def test_a_slip_in_a_workspaces_words_is_named(workspace, words, message):
    write_words(workspace, "es", words)
    with pytest.raises(PadelScoutError, match=re.escape(message)):
        language("es", workspace.root)


@pytest.mark.parametrize(
    ("languages", "message"),
    [
        ('"es"', 'write a list of language codes, as ["en", "es"]'),
        ("[]", "write a list of language codes"),
        ('["spanish"]', "'spanish' is no language's code"),
        ('["es", "ES"]', "name each language once"),
        ('["en", "fr"]', "The site has no words for fr"),
    ],
)
def test_languages_that_cannot_be_written_are_refused(cli, workspace, languages, message):
    add_settings(workspace, f"[site]\nlanguages = {languages}")
    result = cli("publish", workspace=workspace)
    assert result.status and message in " ".join(result.text.split())


def test_the_operators_notice_is_for_the_first_language():
    def notices(notice):
        settings = Settings(site={"languages": ["en", "es"], "affiliate_notice": notice})
        return [each.words["frame"]["affiliate_notice"] for each in read_languages(None, settings)]

    assert notices("We earn {a bit}.") == ["We earn {a bit}.", SPANISH["frame", "affiliate_notice"]]
    assert notices("") == ["", ""]


@pytest.fixture(scope="module")
def strange_words(demo):
    """strange_words(text): those that are neither of the Spanish words, nor names or titles."""
    offers = select(demo, "select shop, title, vouchers from public.offers")
    titles = {offer["title"] for offer in offers}
    titles |= {voucher["text"] for offer in offers for voucher in offer["vouchers"]}
    any_title = re.compile("|".join(map(re.escape, sorted(titles, key=len, reverse=True))))
    facts = [fact for found in read_promoted(demo).values() for fact in shown_facts(found)]
    spanish = read_languages(demo.root, demo.settings())[1]
    with demo.read() as connection:
        rackets = read_catalogue(connection).rackets.values()
    known = words_in(
        [
            [said for _, entry in leaves(spanish.words) for said in texts(entry)],
            [(spanish.title(racket), racket.players) for racket in rackets],
            [offer["shop"] for offer in offers],
            [fact.publishers for fact in facts],
            [file.read_text(encoding="utf-8") for file in demo.root.glob("[pn]*s/**/*.es.md")],
            [*spanish.months, "PadelScout"],
        ]
    )

    def find(said):
        strange = words_in(said) - known
        return strange and words_in(any_title.sub(" ", said)) - known

    assert find("Sold out, agotada") == {"sold", "out"}
    return find


def spoken_text(html):
    """All that a reader sees or hears, but quotes and what is marked as another language."""
    page = LexborHTMLParser(html)
    for node in reversed(page.css("script, style, blockquote, code, body [lang]:not([lang=es])")):
        node.decompose()
    said = [node.attributes.get(name) or "" for name in SPOKEN for node in page.css(f"[{name}]")]
    about = page.css("meta[name=description], meta[property='og:title']")
    return " ".join([page.text(separator=" "), *said, *(n.attributes["content"] for n in about)])


@pytest.mark.slow
def test_no_english_is_left_in_a_spanish_file(demo, strange_words):
    folder = demo.public / "site/es"
    pages, feeds = list(folder.rglob("*.html")), list(folder.rglob("atom.xml"))
    assert len(pages) > 100 and feeds
    for page in pages:
        assert not strange_words(spoken_text(page.read_text(encoding="utf-8"))), page
    for feed in feeds:
        tree = ElementTree.parse(feed)
        nodes = (tree.iterfind(f".//{{*}}{name}") for name in ("title", "subtitle", "summary"))
        assert not strange_words(" ".join(node.text for found in nodes for node in found)), feed


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
def test_no_script_writes_english_on_a_spanish_page(browser, demo, strange_words, width):
    slugs = [path_of(demo, case).split("/")[1] for case in ("shops_disagree", "feed_down")]
    with serve(demo) as address, browse(browser, address, width=width) as page:
        for path, drawn in [
            (f"es/palas/{slugs[1]}/", ".reading"),
            ("es/palas/no-existe/", "h1"),
            ("es/?shape=round&max=200", "#results .card"),
            (f"es/comparar/?r={slugs[0]}&r={slugs[1]}", "#sheet table"),
        ]:
            page.goto(path)
            expect(page.locator(drawn).first).to_be_visible(timeout=60_000)
            page.wait_for_load_state("networkidle")
            assert not strange_words(spoken_text(page.content())), path
            assert not re.search(r"€\d|\d\.\d\d\b", page.locator("main").inner_text()), path
            audit(page)


@pytest.mark.slow
def test_each_page_names_its_twin_and_the_twin_names_it(demo):
    site, url = demo.public / "site", demo.settings().site.url

    def twins(path):
        links = read(demo, path).css("link[hreflang]")
        return {n.attributes["hreflang"]: n.attributes["href"].removeprefix(url) for n in links}

    paths = [path for path in crawl(site)[0] if path[-1:] in ("", "/")]
    for path in paths:
        found = twins(path)
        assert found.keys() == {"en", "es", "x-default"}, path
        assert found[read(demo, path).css_first("html").attributes["lang"]] == path
        assert twins(found["en"]) == twins(found["es"]) == found
    racket = path_of(demo, "many_shops")
    assert twins(racket)["es"] == racket.replace("rackets/", "es/palas/")


@pytest.mark.slow
def test_an_analysis_is_set_in_spanish_from_its_checked_facts(demo):
    analysis = max(read_promoted(demo).values(), key=lambda found: len(found.sentences))
    [racket] = select(demo, "from public.rackets where racket_id = ?", analysis.racket_id)
    page = read(demo, racket["path"].replace("rackets/", "es/palas/"))
    said = [node.text() for node in page.css("#analysis .said")]
    for sentence in analysis.sentences:
        assert sentence.text not in said
        assert any(f"egún {sentence.facts[0].publishers[0]}" in line for line in said)
        assert sentence.sources[0].quote in [node.text() for node in page.css("blockquote")]
    assert "No es para principiantes, según Bandeja Lab." in said
    weakness = "Tiene un punto dulce pequeño y saca un 4/10 en punto dulce, según Bandeja Lab."
    assert weakness in said
    assert "redacción fija" in text(page, "#analysis")


@pytest.mark.slow
def test_spanish_first_and_a_third_language_from_one_file(cli, demo_copy):
    before = {path for path in crawl(demo_copy.public / "site")[0] if path[-1:] == "/"}
    french = tomllib.loads(cli("words", "fr").out)
    french["offers"]["heading"], french["addresses"]["rackets"] = "Offres <b>", "raquettes"
    del french["offers"]["best"]
    write_words(demo_copy, "fr", tomlkit.dumps(french))
    write_words(demo_copy, "de", "")
    set_languages(demo_copy, "es", "en", "fr")
    result = cli("publish", workspace=demo_copy)
    said = " ".join(result.text.split())
    assert not result.status
    assert "lacks 1 word, such as offers.best" in said and "de.toml is not read" in said

    racket = path_of(demo_copy, "many_shops")
    assert text(read(demo_copy, racket), "#offers h2") == "Ofertas"
    assert text(read(demo_copy, f"en/{racket}"), "#offers h2") == "Offers"
    page = read(demo_copy, racket.replace("rackets/", "fr/raquettes/"))
    assert text(page, "#offers h2") == "Offres <b>"
    assert re.fullmatch(r"\d+,\d\d €", text(page, ".amount b"))
    site = demo_copy.public / "site"
    assert crawl(site)[1] == []
    assert [path for path in before if not (site / path / "index.html").exists()] == []
