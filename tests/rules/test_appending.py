"""Rows reach the record by named columns, through one function."""

import ast
import re
from pathlib import Path

import duckdb
import pyarrow
import pytest

from warehouse.connections import append

ROOT = Path(__file__).parents[2]
PACKAGES = ("desk", "ingest", "padelscout", "research", "storefront", "warehouse")
INSERT = re.compile(r"\binsert\s+(or\s+\w+\s+)?into\b|\bmerge\s+into\s+(\w+\.|$)", re.IGNORECASE)
# DuckDB's own ways to add rows without SQL. All of them go by position.
METHODS = ("insert_into", "executemany")


def adds_rows(source: str) -> bool:
    return any(
        (isinstance(node, ast.Constant) and INSERT.search(str(node.value)))
        or (isinstance(node, ast.Attribute) and node.attr in METHODS)
        or (isinstance(node, ast.Attribute) and ast.unparse(node) == "connection.append")
        for node in ast.walk(ast.parse(source))
    )


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        connection.execute("create table notes (id integer, added varchar default 'x', text text)")
        yield connection


@pytest.mark.parametrize(
    "given",
    [
        ([{"text": "it's", "id": 1}],),
        (pyarrow.table({"text": ["it's"], "id": [1]}),),
        ("select ? as text, 1 as id", ["it's"]),
        ("with said as (select $text as text) select *, 1 as id from said", {"text": "it's"}),
    ],
    ids=["rows", "arrow", "query", "named parameters"],
)
def test_columns_go_by_name_and_not_by_position(connection, given):
    append(connection, "notes", *given)
    assert connection.execute("from notes").fetchall() == [(1, "x", "it's")]


def test_a_column_that_the_first_row_lacks_is_kept(connection):
    append(connection, "notes", [{"id": 1}, {"id": 2, "text": "kept"}])
    assert connection.execute("select id, text from notes").fetchall() == [(1, None), (2, "kept")]


def test_no_rows_add_nothing_and_an_unknown_column_is_an_error(connection):
    append(connection, "notes", [])
    with pytest.raises(duckdb.BinderException, match="txet"):
        append(connection, "notes", [{"id": 1, "txet": "lost"}])
    assert connection.execute("from notes").fetchall() == []


@pytest.mark.parametrize(
    "source",
    [
        'connection.execute("insert into raw.runs values (?)", [1])',
        'connection.execute(f"INSERT OR IGNORE\\n INTO {table} from rows")',
        'connection.sql("select 1").insert_into("raw.runs")',
        'connection.append("raw.runs", frame)',
    ],
)
def test_the_search_for_other_ways_can_fail(source):
    assert adds_rows(source)


def test_only_one_function_adds_rows():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    adding = [file.relative_to(ROOT).as_posix() for file in files if adds_rows(file.read_text())]
    assert adding == ["warehouse/_appending.py"]
