"""A refused form comes back on its own page, as it was sent."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.desk.market import MARKUP, texts


def send(desk, page, selector, **typed):
    """Sends a form's hidden fields as the page gave them, with what was typed."""
    form = LexborHTMLParser(page.text).css_first(selector)
    hidden = {f.attributes["name"]: f.attributes["value"] or "" for f in form.css("[type=hidden]")}
    return desk.submit(form.attributes["action"], **hidden | typed)


def shown(reply, selector):
    assert reply.status_code == 400
    assert len(texts(reply, "[role=alert]")) == 1
    return [each.attributes["value"] for each in LexborHTMLParser(reply.text).css(selector)]


def test_typed_text_and_choices_are_kept_through_two_errors(clerk):
    page = clerk.desk.get(f"/rackets/{clerk.racket['a-vertex']}")
    for weight in (MARKUP, "heavy"):
        page = send(clerk.desk, page, "form[action$=facts]", weight=weight, shape="round")
        assert shown(page, "[name=weight], [name=shape] [selected]") == ["round", weight]
        assert texts(page, "h1") == ["Bullpadel Vertex 04 2025"]
        assert texts(page, "[role=alert] + form[action$=facts]")
        assert not texts(page, "main script, main img[onerror]")
    assert send(clerk.desk, page, "form[action$=facts]", weight="360-375").status_code == 200

    long_name = "x" * 121
    reply = send(clerk.desk, page, "form[action$=rename]", name=long_name)
    assert shown(reply, "[name=name]") == [long_name]


def test_a_question_keeps_its_candidate_and_its_ticks(clerk):
    path = clerk.question("b-radical")
    page = clerk.desk.get(path, params={"racket": clerk.racket["a-hack"]})
    ticked = clerk.listing["g-radical"]
    reply = send(clerk.desk, page, "#answer", verdict="perhaps", listing=ticked)
    assert shown(reply, "[name=listing][checked]") == [ticked]
    assert "Bullpadel Hack 04 2025" in texts(reply, ".side h2")


def test_a_quote_is_kept_as_text(clerk):
    quote = f"</textarea>{MARKUP}\nand &amp; more"
    page = clerk.desk.get("/evidence/submit")
    reply = send(clerk.desk, page, "main form", racket="No such", claim="", value="v", quote=quote)
    assert shown(reply, "[name=racket]") == ["No such"]
    assert LexborHTMLParser(reply.text).css_first("textarea").text() == quote


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/words/preview", {"phrase": "hyb", "role": "alias", "brand": "Nox"}),
        ("/words/reader", {"phrase": "hyb", "means": "no such meaning"}),
    ],
)
def test_a_form_that_only_previews_keeps_its_error_too(clerk, path, query):
    assert shown(clerk.desk.get(path, params=query), "input[name=phrase]") == ["hyb"]


def test_ticks_never_land_on_a_form_about_something_else(clerk):
    page = clerk.desk.get(clerk.question("b-radical"))
    reply = send(clerk.desk, page, "#answer", verdict="perhaps", founder="another", listing=[])
    assert len(shown(reply, "[name=listing][checked]")) == 2


@pytest.mark.parametrize(
    "address", ["/nowhere", "//[", "/rackets/gone", "/apply", "/static/desk.js"]
)
def test_the_reason_is_shown_when_its_page_cannot_be(clerk, address):
    reply = clerk.desk.submit("/words", phrase="?", role="noise", form_page=address)
    assert reply.status_code == 400
    assert "a letter or a digit" in reply.text


def test_the_reason_is_brought_into_view_without_a_script(clerk, browser):
    with browser.new_context(
        java_script_enabled=False, viewport={"width": 900, "height": 400}
    ) as c:
        page = c.new_page()
        page.goto(f"{clerk.desk.url}/rackets/{clerk.racket['a-vertex']}")
        page.fill("[name=weight]", "heavy")
        page.press("[name=weight]", "Enter")
        page.wait_for_selector("#form-error:focus")
        assert 0 <= page.locator("#form-error").bounding_box()["y"] < 400
        assert page.input_value("[name=weight]") == "heavy"
