import shutil
from datetime import timedelta

import pytest

from padelscout.cli import main
from tests.prices.stories import NOW, TODAY, write_feeds
from tests.small_shop import add_settings
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

_DATED = "sku,title,brand,price,sale_price,sale_price_effective_date,url\n"
_PLAIN = "sku,title,brand,price,url\n"


def _ago(days):
    return TODAY - timedelta(days)


def _dated_sales():
    rows = {
        "Endara": f"240,99,{_ago(4)}/{_ago(1)}",
        "Begara": f"240,180,{_ago(0)}/{_ago(-3)}",
        "Futara": f"240,180,{_ago(-2)}/{_ago(-3)}",
        "Altara": "240,290,",
        "Tipara": f"2400,180,{_ago(4)}/{_ago(1)}",
    }
    return _DATED + "".join(
        f"{name},Pala Sampla {name} 2026,Sampla,{terms},https://d.example/\n"
        for name, terms in rows.items()
    )


def _shelf(prefix, *prices):
    return _PLAIN + "".join(
        f"{n},Pala Sampla {prefix}{'aeiouy'[n]}mo 2026,Sampla,{price},https://r.example/\n"
        for n, price in enumerate(prices)
    )


@pytest.fixture(scope="session")
def stories(made_once, new_workspace):
    """The stories, built and published. Shared, so only read it."""

    def make(folder):
        workspace = new_workspace(folder)

        def run(*arguments, expect=0):
            assert main([*map(str, arguments), "--workspace", str(folder)]) == expect

        def land(shop, days_ago, text, *options, expect=0):
            (file := folder / f"{shop}.csv").write_text(text)
            run("ingest", shop, "--file", file, "--at", _ago(days_ago), *options, expect=expect)

        for shop in [*"abcfw", "dated", "refused", "returned"]:
            add_settings(workspace, f'[feeds.{shop}]\nlocation = "{shop}.csv"\nmay_create = true')
        for shop in "abcfw":
            write_feeds(folder / shop, shop)
            run("ingest", shop, "--file", folder / shop, "--accept")
        land("dated", 2, _dated_sales())
        land("refused", 1, _shelf("Ref", 80, 80, 80, 80, 80, 150))
        land("refused", 0, _shelf("Ref", 210, 210, 210, 210, 210, 150), expect=1)
        land("returned", 3, _shelf("Ret", *[210] * 6))
        land("returned", 2, _shelf("Ret", *[80] * 6), "--accept")
        land("returned", 0, _shelf("Ret", *[210] * 6))
        refresh(workspace, at=NOW)
        run("publish")

    return Workspace(made_once("price stories", make))


@pytest.fixture
def stories_copy(stories, tmp_path):
    return Workspace(shutil.copytree(stories.root, tmp_path / "stories", symlinks=True))
