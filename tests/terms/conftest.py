import shutil
from datetime import timedelta

import pytest

from padelscout.cli import main
from tests.prices.stories import NOW, TODAY
from tests.terms.market import FEEDS, write_feeds
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

_TERMS = {
    "main": 'name = "Main"',
    "twin": 'name = "Twin"\ngroup = "Main"',
    "rival": 'name = "Rival"\nshipping = { cost = 6, free_from = 150 }',
    "network": 'name = "Network"',
}


def _voucher(code, first, last, more=""):
    days = f"first_day = {TODAY + timedelta(first)}, last_day = {TODAY + timedelta(last)}"
    return f'{{ code = "{code}", text = "<b>10%</b> off", {days}{more} }}'


_VOUCHERS = [
    _voucher("TODAY", 0, 0),
    _voucher("BIG", -5, 5, ", min_spend = 205"),
    _voucher("OVER", -5, -1),
    _voucher("SOON", 1, 5),
]
_COMMISSION = {
    "main": 'link = "https://track.example/c?to={url}&ref={racket}&by={shop}"\n'
    f"vouchers = [{', '.join(_VOUCHERS)}]",
    "twin": 'link = "{url}?ref={racket}&item={sku}"',
}
_SITE = """[site]
head = '''
<meta name="sample" content="{{ kept }}">
<script>window.hasSnippet = 1 < 2;</script>
'''
"""


def _run(folder, *arguments):
    assert main([*map(str, arguments), "--workspace", str(folder)]) == 0


def _configure(folder, *terms, site=""):
    sections = [
        f'[feeds.{feed}]\nlocation = "{feed}.csv"\nmay_create = true'
        + "".join(f"\n{each.get(feed, '')}" for each in terms)
        for feed in FEEDS
    ]
    Workspace(folder).settings_file.write_text("\n".join([*sections, site]), encoding="utf-8")


@pytest.fixture(scope="session")
def unpaid(made_once, new_workspace):
    """The market with its group and shipping, and no commission. Shared, so only read it."""

    def make(folder):
        new_workspace(folder)
        # The feeds land before any terms are stated.
        _configure(folder)
        for feed in FEEDS:
            write_feeds(folder / feed, feed)
            _run(folder, "ingest", feed, "--file", folder / feed, "--accept")
        _configure(folder, _TERMS)
        refresh(Workspace(folder), at=NOW)

    return Workspace(made_once("terms unpaid", make))


@pytest.fixture(scope="session")
def paid(made_once, unpaid):
    """The same, built again and published with links, vouchers and a snippet."""

    def make(folder):
        shutil.copytree(unpaid.root, folder)
        _configure(folder, _TERMS, _COMMISSION, site=_SITE)
        refresh(Workspace(folder), at=NOW)
        _run(folder, "publish")

    return Workspace(made_once("terms paid", make))
