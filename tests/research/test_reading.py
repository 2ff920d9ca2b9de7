from datetime import date

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from padelscout.demo.web import Web
from research.pages import normalise

URL = "https://lab.example/review"
ARTICLE = (
    "We played with it for three weeks, indoors and out, and kept notes after every one of "
    "the eleven matches."
)


def read(body, content_type="text/html"):
    body = body.encode() if isinstance(body, str) else body
    reply = httpx.Response(200, content=body, headers={"content-type": content_type})
    return Web({URL: reply}).fetcher().read(URL)


def pdf(*lines):
    text = "BT /F1 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}xref\n0 5\n{table}trailer<</Root 1 0 R/Size 5>>\nstartxref\n{len(body)}\n%%EOF"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  “muy\u00a0manejable”\n360–375\u202fg ", '"muy manejable" 360-375 g'),
        ("ma\u00adnio\u200bbra\u0301 l’équilibre l´air", "maniobrá l'équilibre l'air"),
        ("« très maniable » ﬁbre\x00\ud800", '"très maniable" fibre'),
    ],
)
def test_normalisation(text, expected):
    assert normalise(text) == expected


@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


@pytest.mark.parametrize(
    ("encoding", "header", "meta"),
    [
        ("utf-8", "", ""),
        ("utf-8", "; charset=iso-8859-1", ""),
        ("utf-8-sig", "", ""),
        ("utf-16", "", ""),
        ("cp1252", "", ""),
        ("cp1252", "; charset=ISO-8859-1", ""),
        ("cp1252", "; charset=nonsense", ""),
        ("iso-8859-15", "", '<meta charset="iso-8859-15">'),
        ("gb18030", "; charset=gb18030", ""),
    ],
)
def test_any_charset(encoding, header, meta):
    body = f"{meta}<p>Lágrima, 199 €</p>".encode(encoding)
    assert read(body, f"text/html{header}").text == "Lágrima, 199 €"


def test_blocks_are_lines_and_a_label_stays_with_its_value():
    page = read(
        """<html lang="es-ES"><head><title> Alba  Nova </title><link rel=canonical href=/a>
        <meta property="article:published_time" content="2026-03-02T10:00:00Z"></head>
        <h1>Alba <b>No</b>va</h1><p>It is not<br>
        very light.<br>Next line.</p><script>var a</script><a href="/b#c">More</a>
        <table><tr><th>Forma</th><td><p>Redonda</p></td></tr><tr><td>Peso<td>360 g</table>
        <dl><dt>Balance</dt><dd>Bajo</dd><dt>Núcleo</dt><dd>EVA</dd></dl>"""
    )
    assert page.text.split("\n") == [
        *("Alba Nova", "It is not very light.", "Next line.", "More"),
        *("Forma Redonda", "Peso 360 g", "Balance Bajo", "Núcleo EVA"),
    ]
    assert (page.title, page.language, page.page_date) == ("Alba Nova", "es", date(2026, 3, 2))
    assert (page.canonical_url, page.links) == ("https://lab.example/a", ("https://lab.example/b",))


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (" " * 500_000 + "Round.", "text/plain"),
        ("<i> </i>" * 20_000 + "Round.", "text/html"),
        ("<script>+2AA-</script>Round.", "text/html; charset=utf-7"),
        ("<style>}} ::: {display:none} p[ {display:none}</style>Round.", "text/html"),
        (f'<script type="application/ld+json">{"[" * 5000}</script>Round.', "text/html"),
    ],
    ids=range(5),
)
def test_a_strange_body_is_still_read(body, content_type):
    assert read(body, content_type).text == "Round."


def test_a_copyright_line_is_not_a_date():
    assert read(f"<p>{ARTICLE}</p><footer>© 2019</footer>").page_date is None


@pytest.mark.parametrize(
    ("markup", "voice"),
    [
        ("<p hidden>{}</p>", "hidden_text"),
        ('<p style="DISPLAY : none">{}</p>', "hidden_text"),
        ('<p style="font-size:0">{}</p>', "hidden_text"),
        ('<p style="position:absolute;left:-9999px">{}</p>', "hidden_text"),
        ('<p style="color:#fff;background:#fff">{}</p>', "hidden_text"),
        ('<style>a{{top:0}} .x p {{ display: none }}</style><div class="x"><p>{}', "hidden_text"),
        ('<div class="sr-only"><nav>{}</nav></div>', "hidden_text"),
        ('<div id="comments"><p>{}</p></div>', "aside_text"),
        ('<ul class="productReviews__list"><li>{}</ul>', "aside_text"),
        ('<section class="related-products">{}</section>', "aside_text"),
        ("<h2>3 comentarios</h2><h3>Ana</h3><p>{}</p>", "aside_text"),
        ("<div><div><h2>Kommentare (2)</h2></div><p>{}</p></div>", "aside_text"),
        ("<blockquote>{}</blockquote>", "aside_text"),
        ("<h2>Related products</h2><p>A bag</p><h2>Verdict</h2><p>{}</p>", "text"),
        ('<p style="opacity:0.9;font-size:0.9em">{}</p>', "text"),
        ('<p class="hidden md:block">{}</p>', "text"),
        ('<style>@media print {{ .x {{ display:none }} }}</style><p class="x">{}</p>', "text"),
        ('<article class="post category-reviews">{}</article>', "text"),
        ('<div class="layout sidebar-right"><h1>Nova</h1><p>{}</p></div>', "text"),
        ("<div>" * 3000 + "{}", "text"),
    ],
    ids=lambda value: value[:40],
)
def test_only_the_publishers_visible_words_are_its_text(markup, voice):
    page = read(f"<p>{ARTICLE}</p>" + markup.format("It is round."))
    voices = ("text", "aside_text", "hidden_text")
    assert [name for name in voices if "It is round." in getattr(page, name)] == [voice]


def test_malformed_json_ld_is_read_and_its_customers_are_set_aside():
    page = read(
        """<script type="application/ld+json">{"@graph": [{"@type": ["Product"], "name": "Nova",
        "description": "Two
        lines &amp; <b>bold</b>", 'additionalProperty': [{"name": "Peso", "value": 365,
        "unitText": "g"},], "review": {"reviewBody": "Great power"}, "isRelatedTo": {"name": "X"
        </script><script type="application/ld+json">not json at all</script>"""
    )
    assert (page.text, page.aside_text) == ("Nova\nTwo lines & bold\nPeso: 365 g", "Great power")


def test_a_pdf_is_read_with_its_sentences_whole():
    page = read(
        pdf("The Nova is not", "very manoeuv-", "rable.", "Weight 365 g"), "application/pdf"
    )
    assert page.text == "The Nova is not very manoeuvrable.\nWeight 365 g"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("", "empty", None),
        ("<title>Review</title><div id=app></div>", "empty", None),
        ("<h1>Nova review</h1><p>Accept our cookies to continue.</p>", "unreadable", "cookie_wall"),
        ('<div class="consent">Wir verwenden Cookies.</div>', "unreadable", "cookie_wall"),
        ("<title>Just a moment...</title><p>One second.</p>", "unreadable", "challenge"),
        ("<noscript>Enable JavaScript.</noscript>", "unreadable", "challenge"),
        ("<title>Down for maintenance | Lab</title><p>Thank you.</p>", "unreadable", "notice"),
        ("<h1>Sala de espera</h1><p>Hay mucha gente.</p>", "unreadable", "notice"),
        ("<h1>Back soon</h1><time datetime='2025-03-04'>4 March</time>", "unreadable", "notice"),
        ("<h1>Maintenance</h1><p>Keep your racket dry.</p>", "read", None),
        ("<h1>The Nova will be back soon</h1><p>It sold out.</p>", "read", None),
        (f"<p>We use cookies.</p><p>{ARTICLE}</p>", "read", None),
        ("%PDF-1.4 damaged", "unreadable", "pdf"),
        (pdf(), "unreadable", "pdf"),
        (f"<p>{ARTICLE}</p>" * 2000, "read", "cut_short"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_could_not_read_is_not_read_and_empty(body, status, cause):
    page = read(body)
    assert (page.status, page.cause) == (status, cause)
