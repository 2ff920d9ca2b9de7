"""A plug-in's output around a feed or a sitemap is passed over. Damage to the XML is not."""

import pytest

from ingest import _stray_output
from ingest.errors import FeedError
from research.fetcher import Download, FetchError
from research.watch import listings
from tests.ingest.sample_feeds import rss_of

FEED = rss_of("<g:id>a</g:id><title>Pádel</title><g:price>90 EUR</g:price>")
SITEMAP = b'<?xml version="1.0"?>\n<urlset><url><loc>https://shop.example/a</loc></url></urlset>'
WARNING = b"<br />\n<b>Warning</b>:  Undefined $a & $b in <b>/srv/feed.php</b> on line 9<br />\n"
AROUND = {
    "a warning": lambda xml: WARNING + xml,
    "many warnings": lambda xml: WARNING * 100 + xml + WARNING,
    "text": lambda xml: b"\xef\xbb\xbfNotice: array to string\n" + xml + b"0",
    "comments": lambda xml: b"<!-- <html> cache -->" + xml + b"<!-- served -- in 0.2 s -->",
    "after the declaration": lambda xml: xml.replace(b"?>", b"?>" + WARNING, 1),
    "the theme's page": lambda xml: xml + b"<!DOCTYPE html><html><body>Shop</body></html>",
}
DAMAGED = {
    "cut short": lambda xml: WARNING + xml[:-12] + WARNING,
    "twice": lambda xml: xml + xml[:-12],
    "inside a page": lambda xml: b"<!DOCTYPE html><html><body>" + xml + b"</body></html>",
    "inside other XML": lambda xml: b"<error>" + xml.partition(b"?>")[2] + b"</error>",
    "with entities": lambda xml: WARNING + xml.replace(b"?>", b'?><!DOCTYPE a [<!ENTITY b "c">]>'),
}


class Site:
    def __init__(self, body):
        self.body = body

    def download(self, url, **limits):
        return Download(url, url, self.body, "application/xml")


@pytest.mark.parametrize("how", AROUND)
def test_stray_output_is_passed_over(read, how):
    assert read(AROUND[how](FEED), format="google")[0] == read(FEED, format="google")[0]
    [entry] = listings.read_sitemap(Site(AROUND[how](SITEMAP)), "https://shop.example").entries
    assert entry.url == "https://shop.example/a"


@pytest.mark.parametrize("how", DAMAGED)
def test_damaged_xml_is_still_refused(read, how):
    with pytest.raises(FeedError):
        read(DAMAGED[how](FEED), format="google")
    with pytest.raises(FetchError):
        listings.read_sitemap(Site(DAMAGED[how](SITEMAP)), "https://shop.example")


def test_a_feed_behind_a_warning_lands_in_its_declared_encoding(ingested):
    polish = FEED.decode().replace("UTF-8", "windows-1250").replace("Pádel", "Biała")
    [item] = ingested(WARNING + polish.encode("cp1250") + b"done", format="google").items
    assert item["title"] == "Biała"


def test_it_does_not_matter_where_the_chunks_part(monkeypatch):
    monkeypatch.setattr(_stray_output, "_LONGEST", 120)
    xml = "<rss>" + "<item/>" * 100 + "</rss>"
    assert "".join(_stray_output.trim_chunks(f"Notice {xml} done")) == xml
