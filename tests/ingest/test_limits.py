import gzip
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter

from ingest import limits
from ingest.errors import FeedError
from tests.ingest.sample_feeds import rackets, rss_of, shopify, table, workbook, zipped
from tests.ingest.shops import configure, put


def far_corner():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "sku")
        sheet.write("XFD1048576", "here")
    return file.getvalue()


ENTITIES = '<!DOCTYPE rss [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><rss>&b;</rss>'
PAST_A_LIMIT = {
    "in one field": ("table", lambda: table(rackets(1, description="x" * 1_000_001))),
    "in one row": ("table", lambda: 'sku,title,price\n1,"open' + f"{'x' * 999}\n" * 3000),
    "columns": ("table", lambda: "sku,title,price" + ",x" * 1000 + "\n"),
    "cells in a sheet": ("table", far_corner),
    "levels of XML": ("google", lambda: rss_of("<a>" * 40 + "</a>" * 40)),
    "elements in one item": ("google", lambda: rss_of("<a/>" * 10_001)),
    "characters in one item": ("google", lambda: rss_of(f"<a b='{'x' * 3_000_000}'/>")),
    "entities": ("google", lambda: ENTITIES),
    "objects in one page": ("shopify", lambda: '{"products": [' + "{}," * 10**6 + "{}]}"),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_past_a_limit_the_feed_is_refused_by_name(read, what):
    feed_format, body = PAST_A_LIMIT[what]
    with pytest.raises(FeedError, match=what) as refusal:
        read(body(), format=feed_format)
    assert refusal.value.cause == "over_limit"


@pytest.mark.parametrize(
    ("limit", "value", "feed_format", "body"),
    [
        ("ITEMS", 9, "table", table(rackets(10))),
        ("ITEMS", 9, "table", b"sku,title,price" + b"\n" * 100),
        ("UNPACKED_BYTES", 5000, "table", zipped({"feed.csv": table(rackets(200))})),
        ("WORKBOOK_BYTES", 20_000, "table", workbook(rackets(200))),
        ("JSON_BYTES", 500, "shopify", shopify(rackets(10))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_large_limits_hold_when_lowered(read, monkeypatch, limit, value, feed_format, body):
    read(body, format=feed_format)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(FeedError, match=f"limit of {value:,}"):
        read(body, format=feed_format)


def test_json_nested_past_the_stack_is_refused(read):
    with pytest.raises(FeedError, match="not valid JSON"):
        read(json.dumps({"products": 0}).replace("0", "[" * 100_000), format="shopify")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_small_archive_that_unpacks_past_the_limit_is_refused_under_a_cap_of_1_gb(workspace):
    configure(workspace, shop={})
    put(workspace, "shop", gzip.compress(b"1,Racket,100\n" * 10**6) * 160)
    assert (workspace.root / "feeds/shop").stat().st_size < 5_000_000
    capped = ["sh", "-c", 'ulimit -d 1000000 && exec "$@"', "sh", sys.executable]
    result = subprocess.run(
        [*capped, "-m", "padelscout", "ingest", "--workspace", workspace.root],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "limit of 1,000,000,000 bytes after unpacking" in result.stderr


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "feeds.md").read_text(encoding="utf-8")
    stated = re.findall(r"[\d,]+", manual.partition("## Limits")[2].replace(" MB", ",000,000"))
    values = {f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    assert values <= {number.strip(",") for number in stated}
