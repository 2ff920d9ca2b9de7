"""Queries that a person typed."""

from typing import Any

import duckdb

from warehouse.connections import Connection
from warehouse.errors import PadelScoutError

# A read-only connection would still let COPY overwrite a file.
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def select(connection: Connection, query: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    try:
        statements = connection.extract_statements(query)
        if len(statements) != 1 or statements[0].type not in _READING:
            raise PadelScoutError(
                "Give exactly one query that only reads, such as SELECT, DESCRIBE or SHOW."
            )
        if statements[0].type == duckdb.StatementType.EXPLAIN:
            # EXPLAIN ANALYZE runs whatever it explains.
            connection.execute("set enable_external_access = false")
        result = connection.execute(query)
        return [column[0] for column in result.description], result.fetchall()
    except duckdb.Error as error:
        raise PadelScoutError(f"The query failed. {error}") from None
