"""Black Friday of 2024 was 29 November. One shop was seen through it, and another was not."""

import json
import runpy
from datetime import datetime

import pytest

from padelscout.cli import main
from tests.small_shop import add_settings
from warehouse import dbt
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

DAYS = ["2024-11-01", "2024-11-20", "2024-11-26", "2024-11-29"]
# A price on each of those days, and the verdict that it earns.
STORIES = {
    "Bullpadel Vertex 01": ([200, 200, 200, 160], "cut"),
    "Bullpadel Vertex 02": ([200, 200, 170, 170], "cut"),
    "Bullpadel Vertex 03": ([200, 250, 250, 200], "raised_then_cut"),
    "Bullpadel Vertex 04": ([200, 200, 250, 195], "raised_then_cut"),
    "Bullpadel Vertex 05": ([200, 200, 200, 199], "unchanged"),
    "Bullpadel Hack 01": ([200, 200, 200, 220], "dearer"),
    "Bullpadel Hack 02": ([200, 200, 200, 20], "in_doubt"),
    "Bullpadel Hack 03": ([200, 200, 200, None], "not_seen"),
    "Nox Equation": ([None, None, None, 100], "no_earlier_price"),
}


@pytest.fixture(scope="module")
def market(made_once, new_workspace):
    def make(folder):
        workspace = new_workspace(folder)
        for shop, days in {"seen": DAYS, "missed": DAYS[:1]}.items():
            feed = f'[feeds.{shop}]\nlocation = "x.csv"\nmin_valid_items = 3\nmay_create = true'
            add_settings(workspace, feed)
            (history := folder / shop).mkdir()
            for index, day in enumerate(days):
                lines = [
                    f"{name},{name} 2024,{name.split()[0]},{prices[index]}"
                    for name, (prices, _) in STORIES.items()
                    if prices[index]
                ]
                (history / f"{day}.csv").write_text("\n".join(["sku,title,brand,price", *lines]))
            landing = ["ingest", shop, "--file", str(history), "--accept"]
            assert main([*landing, "--workspace", str(folder)]) == 0
        refresh(workspace, at=datetime(2025, 1, 10))

    return Workspace(made_once("black friday", make))


@pytest.fixture
def ask(cli, market):
    def run(*arguments):
        result = cli("analysis", *arguments, "--format", "json", workspace=market)
        assert result.status == 0, result.text
        return json.loads(result.out)

    return run


def test_each_offer_gets_its_verdict(ask):
    rows = ask("black_friday_offers", "shop=Seen")
    assert {row["sku"]: row["verdict"] for row in rows} == {
        name: verdict for name, (_, verdict) in STORIES.items()
    }
    assert [row["percent_change"] for row in rows[:3]] == [-20, -15, -2.5]
    assert [row["raised_to"] for row in rows[:3]] == [None, None, 250]


def test_a_shop_that_was_missed_has_no_counts(ask):
    seen, missed = ask("black_friday")
    assert list(seen.values()) == [
        *("seen", "2024-11-29", "2024-12-02", 2, 1),
        *(2, 2, 1, 1, 3, 17.5, None),
    ]
    assert (missed["cut"], missed["why_unknown"]) == (None, "not seen during the sale")


@pytest.mark.parametrize("friday", ["2018-11-23", "2019-11-29", "2025-11-28", "2030-11-29"])
def test_any_year(ask, friday):
    assert {row["first_day"] for row in ask("black_friday", f"year={friday[:4]}")} == {friday}


def test_a_brand_a_shop_and_dates_narrow_an_answer(ask):
    assert [row["sku"] for row in ask("black_friday_offers", "brand=NÓX")] == ["Nox Equation"]
    [contest] = ask("cheapest_shops", "shop=missed", "since=2024-11-01", "until=2024-11-01")
    assert (contest["retailer"], contest["contests"]) == ("missed", 8)
    assert ask("cheapest_shops", "since=2024-11-02") == []
    assert len(ask("cheapest_shops", "days=2", "until=2024-11-02")) == 2
    assert ask("cheapest_shops", "days=1", "until=2024-11-02") == []
    days = ["since=2024-11-20", "until=2024-11-28"]
    history = ask("racket_history", "racket=vertex 03", "shop=seen", *days)
    assert [row["price"] for row in history] == [250]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        (["brand=Nix"], "There is no brand named Nix. The catalogue has: Bullpadel, Nox."),
        (["shop=x' or '1"], "There is no shop named x' or '1. The feeds are: missed, seen."),
        (["since=01-02-24"], "since=01-02-24 is not a date."),
        (["until=2024-02-30"], "until=2024-02-30 is not a date."),
        (["since=2024-03-01", "until=2024-02-01"], "`since` is later than `until`."),
    ],
)
def test_a_mistake_is_named_even_where_there_are_no_rows(cli, market, parameters, message):
    result = cli("analysis", "shop_earnings", *parameters, workspace=market)
    assert result.status == 1 and result.err.startswith(message)


def test_the_notebook_charts_prices_with_no_evidence(market, monkeypatch):
    monkeypatch.setenv("PADELSCOUT_WORKSPACE", str(market.root))
    _, defined = runpy.run_path(str(dbt.PROJECT / "notebooks" / "evidence.py"))["app"].run()
    assert defined["priced"].value["racket"].to_list() == ["Bullpadel Vertex 04 2024"]
    charted = defined["spans"].filter(shop="seen").select("first_day", "price").rows()
    assert charted == list(zip(DAYS, STORIES["Bullpadel Vertex 04"][0], strict=True))
