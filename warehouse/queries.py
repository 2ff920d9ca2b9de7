"""Queries that a person typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from warehouse.connections import Connection
from warehouse.errors import PadelScoutError

# A read-only connection would still let COPY overwrite a file.
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def select(connection: Connection, query: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    with _explaining_failure():
        if _is_explain(connection, query):
            # EXPLAIN ANALYZE runs whatever it explains.
            connection.execute("set enable_external_access = false")
        result = connection.execute(query)
        return [column[0] for column in result.description], result.fetchall()


def _write_parquet(connection: Connection, query: str, file: Path) -> int:
    """Returns the number of rows."""
    with _explaining_failure():
        if _is_explain(connection, query):
            raise PadelScoutError("A plan is no table, so it has no Parquet. Leave out --output.")
        result = connection.sql(_before_semicolon(query))
        # A sum of integers has 128 bits, which DuckDB would write as a float.
        columns = [
            duckdb.SQLExpression(
                f"#{position}::decimal(38, 0)" if kind.id.endswith("hugeint") else f"#{position}"
            ).alias(name)
            for position, (name, kind) in enumerate(
                zip(result.columns, result.types, strict=True), start=1
            )
        ]
        result.select(*columns).write_parquet(str(file))
    # DuckDB would take any * or [ in the path for a pattern.
    from pyarrow import parquet

    return int(parquet.read_metadata(file).num_rows)


def _before_semicolon(query: str) -> str:
    """DuckDB wraps the query in another, and trips on a semicolon that a comment follows."""
    text = query.encode()
    ends = [start for start, _ in duckdb.tokenize(query) if text[start : start + 1] == b";"]
    return text[: ends[-1]].decode() if ends else query


def _is_explain(connection: Connection, query: str) -> bool:
    """Refuses anything but one query that only reads."""
    statements = connection.extract_statements(query)
    if len(statements) != 1 or statements[0].type not in _READING:
        raise PadelScoutError(
            "Give exactly one query that only reads, such as SELECT, DESCRIBE or SHOW."
        )
    return statements[0].type == duckdb.StatementType.EXPLAIN


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise PadelScoutError(f"The query failed. {error}") from None
