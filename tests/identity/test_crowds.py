"""Feeds that put one code or one title on every row. The pairs compared must stay few."""

import pytest
from stdnum import ean

from padelscout.cli import main
from tests.small_shop import add_settings, select
from warehouse._refresh import refresh

pytestmark = pytest.mark.slow

ROWS = 200


def barcode(number):
    digits = str(841_234_500_000 + number)
    return digits + ean.calc_check_digit(digits)


def word(number):
    return "Zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{number:03}")


CROWDS = {
    "reused": lambda n: (f"Nox Equation {word(n)} {2024 + n % 2}", barcode(0)),
    "copies": lambda n: ("Bullpadel Vertex 04 2025", barcode(1)),
    "undated": lambda n: ("Bullpadel Hack 03", ""),
    "rivals": lambda n: ("Head Speed Pro 2025", barcode(10 + n)),
}


@pytest.fixture(scope="module")
def crowded(tmp_path_factory, new_workspace):
    workspace = new_workspace(tmp_path_factory.mktemp("crowds"))
    feeds = {name: [row(n) for n in range(ROWS)] for name, row in CROWDS.items()}
    feeds["follower"] = [("Head Speed Pro 2025", ""), ("Vertex", barcode(1))]
    for name, rows in feeds.items():
        lines = [f"{n},{title},{code},199.95\n" for n, (title, code) in enumerate(rows)]
        (workspace.root / f"{name}.csv").write_text("".join(["sku,title,gtin,price\n", *lines]))
        may_create = str(name in CROWDS).lower()
        add_settings(
            workspace, f'[feeds.{name}]\nlocation = "{name}.csv"\nmay_create = {may_create}'
        )
    assert main(["ingest", "--workspace", str(workspace.root)]) == 0
    refresh(workspace)
    return workspace


def test_each_crowd_is_judged_as_a_few_rows_would_be(crowded):
    found = select(
        crowded,
        """select retailer, count(distinct racket_id) as rackets,
            list_distinct(list(refusal)) as refusals
        from catalogue.listings group by retailer""",
    )
    assert {row["retailer"]: (row["rackets"], row["refusals"]) for row in found} == {
        "reused": (ROWS, []),
        "copies": (1, []),
        "undated": (1, ["listed_twice"]),
        "rivals": (ROWS, []),
        "follower": (1, ["several_rackets"]),
    }


@pytest.mark.parametrize("table", ["code_links", "name_matches", "name_likenesses"])
def test_no_table_holds_every_pair(crowded, table):
    assert len(select(crowded, f"select 1 from identity.{table}")) < ROWS * ROWS / 4
