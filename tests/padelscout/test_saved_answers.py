"""`--output`: a whole file with exact types, or none."""

import json
from datetime import date
from decimal import Decimal

import pytest
from pyarrow import parquet

QUERY = """
    select
        199.95::decimal(12, 2) as price, date '2026-03-01' as day, ['=é'] as names,
        sum(9007199254740993) as "the sum"; -- One row.
"""


def test_parquet_keeps_the_types(cli, workspace, tmp_path):
    file = tmp_path / "it's [1].parquet"
    assert "Wrote 1 row" in cli("sql", QUERY, "--output", file, workspace=workspace).out
    assert parquet.ParquetFile(file).read().to_pylist() == [
        {
            "price": Decimal("199.95"),
            "day": date(2026, 3, 1),
            "names": ["=é"],
            "the sum": 9007199254740993,
        }
    ]


def test_csv_and_json_are_as_they_are_printed(cli, workspace, tmp_path):
    for name in ("a.CSV", "a.json"):
        cli("sql", "select '=é' as title", "--output", tmp_path / name, workspace=workspace)
    assert (tmp_path / "a.CSV").read_bytes() == "title\n'=é\n".encode()
    assert json.loads((tmp_path / "a.json").read_bytes()) == [{"title": "=é"}]


@pytest.mark.parametrize("name", ["kept.parquet", "kept.csv"])
@pytest.mark.parametrize(
    "query", ["select if(i < 500000, i, error('late')) from range(600000) t(i)", "drop schema raw"]
)
def test_a_failed_query_leaves_the_old_file(cli, workspace, tmp_path, name, query):
    (folder := tmp_path / "out").mkdir()
    (folder / name).write_text("old")
    assert cli("sql", query, "--output", folder / name, workspace=workspace).status == 1
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("warehouse.duckdb", "must end in .parquet"),
        ("link.parquet", "kept by PadelScout"),
        (".record.json", "kept by PadelScout"),
        ("promoted/analyses.json", "kept by PadelScout"),
        ("nowhere/a.parquet", "There is no folder"),
    ],
)
def test_places_that_are_refused(cli, workspace, name, cause):
    (workspace.root / "link.parquet").symlink_to(workspace.database)
    result = cli("sql", "select 1", "--output", workspace.root / name, workspace=workspace)
    assert result.status == 1 and cause in result.err
    assert cli("sql", "from raw.migrations", workspace=workspace).status == 0
