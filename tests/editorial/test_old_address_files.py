"""An old site's addresses, as people have them."""

import gzip
import io
import zipfile

import pytest

from desk._redirects.addresses import DeclinedError, old_address
from ingest._old_addresses import read_old_addresses
from warehouse.errors import PadelScoutError

A, B = "https://old.example/pádel/a.html", "https://old.example/b/"
SITEMAP = (
    '<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    f"<url><loc>{A}</loc></url><url><loc>{B}</loc></url></urlset>"
)
PAGES = f"Páginas principales,Clics,Impresiones,CTR,Posición\n{A},9,90,10%,1\n{B},1,10,10%,2\n"


def zipped(members):
    with zipfile.ZipFile(body := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return body.getvalue()


def read(tmp_path, body):
    (tmp_path / "old").write_bytes(body if isinstance(body, bytes) else body.encode())
    return [(row.old, row.new) for row in read_old_addresses(tmp_path / "old")]


@pytest.mark.parametrize(
    "body",
    [
        f"{A}\n\n# gone\n{B}",
        f"URL\r\n{A}\r\n{B}\r\n".encode("utf-16"),
        SITEMAP,
        gzip.compress(SITEMAP.encode()),
        PAGES,
        f"URL,Last crawled\n{A},2026-01-02\n{B},2026-01-03\n",
        zipped({"Consultas.csv": "Consultas,Clics\nnox,1\n", "Páginas.csv": PAGES}),
        zipped({"Table.csv": f"URL\n{A}\n{B}\n", "Filters.csv": "Filter,Value\nPage,/x/\n"}),
    ],
    ids=range(8),
)
def test_addresses_with_no_targets(tmp_path, body):
    assert read(tmp_path, body) == [(A, ""), (B, "")]


@pytest.mark.parametrize(
    "body",
    [
        f"old,new\n{A},/drops/\n{B},\n",
        f"{A},/drops/\n{B}\n",
        f"Mis cambios\n\nDestino;URL antigua;Nota\n/drops/;{A};a, b, c, d\n;{B};\n".encode(
            "cp1252"
        ),
        f"Source URL\tTarget URL\n{A}\t/drops/\n{B}\t\n",
        f"{A}   /drops/   301\n{B}\n",
        f"Redirect 301 {A} /drops/\n{B}\n",
    ],
    ids=range(6),
)
def test_addresses_with_targets(tmp_path, body):
    assert read(tmp_path, body) == [(A, "/drops/"), (B, "")]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("", "holds no address"),
        ("racket,price\nNox,9\n", "holds no address"),
        (f"one,other\n{A},{B}\n", "Head them old and new"),
        (SITEMAP[:-20], "cut short"),
        (SITEMAP.replace("urlset", "sitemapindex"), "only lists other sitemaps"),
        ("/a\n" * 20_001, "at most 20,000"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, body, said):
    with pytest.raises(PadelScoutError, match=said):
        read(tmp_path, body)


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("https://www.host.example/padel/a/b", "a/b"),
        ("/padel/a/", "a/"),
        ("old.example/a.php?utm_source=x#top", "a.php"),
        ("a.html", "a.html"),
        ("/p%C3%A1del%20pro/", "pádel pro/"),
    ],
)
def test_an_address_is_taken_below_the_sites_root(written, address):
    assert old_address(written, "https://host.example/padel/") == address


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("/p.php?id=1", "cannot tell addresses apart"),
        ("https://host.example/blog/a", "lies outside"),
        ("/a/../../b", "No file can"),
        ("/%2e%2e/b", "No file can"),
        ("/a%5Cb", "No file can"),
        ("/a%0Ab", "No file can"),
        ("/blog/*", "No file can"),
        ("/ni%F1o", "not UTF-8"),
        ("/.htaccess", "Hosts keep"),
        ("/_redirects", "Hosts keep"),
        ("/" + "ñ" * 128, "too long"),
        ("file:///a", "no web address"),
    ],
)
def test_an_address_that_no_file_can_answer_is_declined(written, said):
    with pytest.raises(DeclinedError, match=said):
        old_address(written, "https://host.example/padel/")
