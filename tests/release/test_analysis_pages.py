"""The analysis, and limited evidence, on the sample's site."""

import csv
import re

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from padelscout.demo.research import CONFLICTING, QUARANTINED, REPAIRED, THIN
from storefront.preview import racket_page
from storefront.release.documents import Analysis, read_promoted
from storefront.words import WORDS
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import read, text
from warehouse.connections import rows
from warehouse.dbt import PROJECT

pytestmark = pytest.mark.slow


def analysis_of(demo, sample):
    return next(a for a in read_promoted(demo).values() if a.racket_name == sample.full_name)


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_each_state_passes_the_audit_and_a_sentence_opens_onto_its_quote(
    demo, browser, width, scheme
):
    sentence = analysis_of(demo, REPAIRED).blocks["glance"][0]
    source = sentence.facts[0].sources[0]
    with serve(demo) as address, browse(browser, address, width=width, color_scheme=scheme) as page:
        page.goto(f"rackets/{REPAIRED.slug}/")
        first = page.locator("#analysis details").first
        expect(first.locator("blockquote").first).to_be_hidden()
        first.get_by_text(sentence.text).click()
        expect(first.locator("blockquote").first).to_be_visible()
        expect(first.locator("blockquote").first).to_have_text(source.quote)
        expect(first.get_by_role("link").first).to_have_attribute("href", source.url)
        expect(first).to_contain_text("Low confidence")
        expect(first).to_contain_text("Read on")
        audit(page)
        for sample in (QUARANTINED, THIN):
            page.goto(f"rackets/{sample.slug}/")
            expect(page.get_by_role("heading", name="Limited evidence")).to_be_visible()
            audit(page)


def test_verified_specifications_replace_the_shops(demo):
    shown = text(read(demo, f"rackets/{REPAIRED.slug}/"), ".specifications div:first-child")
    assert f"Verified: {REPAIRED.brand}" in shown and "say" not in shown
    limited = read(demo, f"rackets/{QUARANTINED.slug}/")
    assert "Verified" in text(limited, "#specifications") and limited.css(".offers li")


def test_the_verdict_comes_first_and_each_block_names_its_voice(demo):
    page = read(demo, f"rackets/{REPAIRED.slug}/")
    blocks = [
        (block.css_first("h3").text(deep=False).strip(), block.attributes["data-voice"])
        for block in page.css("#analysis [data-voice]")
    ]
    assert [heading for heading, voice in blocks if voice == "witnessed"] == [
        *("At a glance", "Whom it suits", "Not for", "Strengths", "Weaknesses", "Scores"),
        *("On the scales", "The maker's word"),
    ]
    assert blocks[0][0] == "At a glance" and {"measured", "general"} < {v for _, v in blocks}
    assert not re.search("diamond|carbon|EVA", text(page, "[data-voice=witnessed] .said"))
    assert [" ".join(node.text().split()) for node in page.css(".scores .said")] == [
        "Bandeja Lab Overall 8/10 Comfort 6/10 Power 9/10 Sweet spot 4/10",
        "Pista Central Overall 8.5/10",
    ]
    assert "Nota final: 8,5/10" in text(page, ".scores blockquote")


def test_a_disagreement_has_one_account_with_both_quotes(demo):
    page = read(demo, f"rackets/{CONFLICTING.slug}/")
    shape, control = page.css(".disagreements details")
    assert text(shape, ".said").endswith("against Teardrop (Glaswand). We follow the maker.")
    assert "Form: Tropfen" in text(shape, "blockquote") and len(shape.css("figure")) > 1
    assert text(control, ".said") == (
        "According to Bandeja Lab, it offers good control. "
        "According to Pista Central, it offers little control. We cannot tell who is right."
    )
    assert [quote.text() for quote in control.css("blockquote")] == [
        "From the back it has excellent control.",
        "Es difícil de controlar.",
    ]
    assert "Sources disagree about" not in text(page, "#analysis")
    assert analysis_of(demo, CONFLICTING).disputed == ("control",)


def test_a_release_with_no_account_of_a_dispute_does_not_contradict_its_table(demo):
    older = {"disagreements": (), "disputed": ("control", "shape")}
    analysis = analysis_of(demo, CONFLICTING).model_copy(update=older)
    page = LexborHTMLParser(racket_page(demo, analysis.racket_id, root="/", analysis=analysis))
    assert text(page, "#analysis li") == (
        "Sources disagree about its control. "
        "Some sources give another shape. We show the one that is better attested."
    )


def test_text_from_a_page_stays_text_and_no_run_is_not_limited_evidence(demo):
    document = analysis_of(demo, QUARANTINED).model_dump() | {"has_run": False}
    attack = '"><script>alert(1)</script>'
    document["verified"][0]["sources"][0].update(
        quote=attack, publisher=attack, language=attack, url="javascript:alert(1)"
    )
    analysis = Analysis.model_validate(document)
    page = LexborHTMLParser(racket_page(demo, analysis.racket_id, root="/", analysis=analysis))
    assert attack in text(page, "#analysis blockquote")
    assert not page.css("main script, [href^=javascript]")
    assert "No analysis yet" in text(page, "#analysis") and not page.css(".limited")


def test_every_claim_that_an_analysis_may_cite_has_wording_and_labels(demo):
    with demo.read() as connection:
        vocabulary = rows(
            connection,
            "select claim_type, attribute, coalesce(value, '') from gates.claim_vocabulary "
            "where claim_type not in ('identity', 'price', 'stock')",
        )
    with (PROJECT / "seeds/prose/claim_wording.csv").open(encoding="utf-8") as file:
        worded = {
            (row["claim_type"], row["attribute"], row["value"]) for row in csv.DictReader(file)
        }
    assert {tuple(row.values()) for row in vocabulary} == worded
    assert {attribute for _, attribute, _ in worded} == WORDS["analysis"]["attributes"].keys()
    assert {claim_type for claim_type, _, _ in worded} == WORDS["analysis"]["grounds"].keys() - {
        "stated",
        "disputed",
    }
