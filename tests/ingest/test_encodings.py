"""Feeds, pages and settings are read alike, however they were saved."""

import gzip
import subprocess
import sys

import pytest

from ingest._web.markup import decode
from ingest._web.sitemaps import parse_sitemap
from ingest.batches import tidy
from ingest.bodies import CHUNK
from ingest.errors import FeedError

WESTERN = ["Pádel", "AÇÃO", "Größe 10 €", "áéíóú ñ", "nº 1 · 38 mm ± 2°", "“Été” – ½ ® ™", "€"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def csv(title):
    return f"sku,title,price\n1,{title},100\n"


def rss(title, declared):
    return (
        f'<?xml version="1.0" encoding="{declared}"?><rss><channel><item><g:id>1</g:id>'
        f"<title>{title}</title><g:price>100 EUR</g:price></item></channel></rss>"
    )


def titles(reading):
    return [item["title"] for item in reading[0]]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("title", WESTERN)
def test_a_tiny_western_file(read, title, encoding):
    assert titles(read(csv(title).encode(encoding))) == [title]
    assert decode(f"<p>{title}</p>".encode(encoding), "text/html") == f"<p>{title}</p>"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_one_accent_late_in_a_large_file(read, pack):
    rows = "".join(f"{sku},Racket {'x' * 200},100\n" for sku in range(2, CHUNK // 100))
    found = read(pack((csv("Águila") + rows).encode() + "0,Pádel,100\n".encode("cp1252")))
    assert (titles(found)[0], titles(found)[-1]) == ("Águila", "Pádel")
    assert found[1].remarks()[-1].startswith("Read as Windows-1252")


def test_utf_16_whose_opening_ends_in_half_an_emoji(read):
    for padding in (2046, 2047):
        assert len(read(("a" * padding + "🎾\n" + csv("A")).encode("utf-16"))[0]) == 1


@pytest.mark.parametrize(
    ("title", "declared", "encoding", "configured"),
    [
        ("Pádel €", "UTF-8", "cp1252", None),
        ("Pádel €", "ISO-8859-1", "utf-8", None),
        ("Pádel €", "ISO-8859-1", "cp1252", None),
        ("Pádel €", "UTF-16", "utf-8", None),
        ("Pádel €", "windows-1252", "utf-16", None),
        ("Pádel €", "zip", "cp1252", None),
        ("Pádel €", "ISO-8859-15", "iso-8859-15", None),
        ("Biała", "windows-1250", "cp1250", None),
        ("Biała", "windows-1251", "cp1250", "windows-1250"),
        # The shop has moved to Unicode since the setting was made.
        ("Biała", "UTF-8", "utf-8-sig", "windows-1250"),
        ("Biała", "UTF-16", "utf-16", "windows-1250"),
    ],
)
def test_whose_word_wins(read, title, declared, encoding, configured):
    body = rss(title, declared).encode(encoding)
    settings = {"encoding": configured} if configured else {}
    assert titles(read(body, format="google", **settings)) == [title]
    assert f"<title>{title}<" in decode(body, "text/html", configured)


@pytest.mark.parametrize(
    ("body", "settings", "named"),
    [
        (csv("Pádel").encode("cp1252"), {}, "Windows-1252"),
        (csv("Pádel").encode("utf-16"), {}, "UTF-16"),
        (csv("Biała").encode("cp1250"), {"encoding": "cp1250"}, "Windows-1250"),
        (rss("€", "latin9").encode("iso-8859-15"), {"format": "google"}, "ISO-8859-15"),
        # A few letters of another code page pass for Western ones, so the run says what to set.
        (csv("Ракетка").encode("cp1251"), {}, "Windows-1252"),
        (csv("Biała rakieta").encode("cp1250"), {}, "Windows-1252"),
        (csv("Pádel").encode("mac-roman"), {}, "Windows-1252"),
    ],
)
def test_a_run_names_an_encoding_that_is_not_utf_8(ingested, body, settings, named):
    said = f"Read as {named}, not UTF-8 (if accents look wrong, set encoding)"
    assert said in ingested(body, **settings).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_not_remarked_on(read, encoding):
    assert not [said for said in read(csv("Pádel").encode(encoding))[1].remarks() if "UTF" in said]


def test_a_byte_that_windows_1252_lacks_stops_a_feed_and_not_a_page(read):
    body = csv("Pádel").encode("cp1252").replace(b"del", b"\x8ddel")
    with pytest.raises(FeedError, match=r"not text in UTF-8 or Windows-1252.*encoding = "):
        read(body)
    assert "Pá\ufffddel" in decode(body, "text/html")


def test_only_a_page_that_says_utf_8_is_taken_to_be_mixed():
    assert decode("Á ".encode() + b"P\xe1del", "text/html; charset=UTF-8") == "Á Pádel"
    assert decode("„groß“".encode("cp1252"), "text/html") == "„groß“"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_sitemaps_and_settings(workspace, encoding):
    url = "https://shop.example/pádel"
    xml = f'<?xml version="1.0" encoding="UTF-8"?><urlset><url><loc>{url}</loc></url></urlset>'
    for text in (xml, f"{url}\r\n"):
        assert [entry.url for entry in parse_sitemap(text.encode(encoding), url).entries] == [url]
    workspace.settings_file.write_bytes('[site]\r\nname = "Pádel"\r\n'.encode(encoding))
    assert workspace.settings().site.name == "Pádel"


@pytest.mark.parametrize(
    ("garbled", "mended"),
    [
        ("PÃ¡del", "Pádel"),
        ("PÃƒÂ¡del", "Pádel"),
        ("Ã\x81guila", "Águila"),
        ("Ã…hus", "Åhus"),
        ("Pádel NiÃ±o", "Pádel Niño"),
        ("BiaÅ‚a", "Biała"),
        ("Vertexâ„¢", "Vertex™"),
        ("PÃ¡del ﬁbra Ｘ “Pro”", "Pádel ﬁbra Ｘ “Pro”"),
    ],
)
def test_a_garbled_title_is_mended(read, garbled, mended):
    assert titles(read(csv(garbled))) == [mended]


@pytest.mark.parametrize(
    "title", ["“MAÇÃ”", "MAÇÃ® VERDE", "SÃO PAULO", "”PÅ”", "HYVÄ®", "ﬁbra Ｘ “Pro”", "Â l’âme"]
)
def test_a_sound_title_stays(title):
    assert tidy(title) == title


def test_plain_text_loads_neither_library():
    script = (
        "import sys; from ingest.batches import tidy; from warehouse._text import decode;"
        "tidy(decode('SÃO Pádel “Pro”'.encode()));"
        "assert not {'ftfy', 'charset_normalizer'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
