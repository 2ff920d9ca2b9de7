"""Which format a record has."""

from duckdb import DuckDBPyConnection as Connection


def format_version(connection: Connection) -> int:
    is_made = connection.execute(
        "select 1 from duckdb_tables() where schema_name = 'raw' and table_name = 'migrations'"
    ).fetchall()
    if not is_made:
        return 0
    [(version,)] = connection.execute("select max(version) from raw.migrations").fetchall()
    return int(version)
