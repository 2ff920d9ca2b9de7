"""What the desk reads of a build, made by dbt's own SQL in half the time of a `refresh`."""

from storefront.publish import _record_pages
from warehouse.trial import trial

_MODELS = [
    "applied_answers",
    "page_addresses",
    "racket_redirects",
    "questions",
    "listings",
    "best_prices",
]
_TABLES = """
    select built.schema_name || '.' || built.table_name, tried.table_name
    from duckdb_tables() as built join duckdb_tables() as tried using (table_name)
    where tried.temporary and built.schema_name in ('identity', 'catalogue')
"""


def build_and_publish(workspace):
    with trial(workspace, _MODELS) as connection:
        tables = {
            built: connection.sql(f'from temp.main."{tried}"').to_arrow_table()
            for built, tried in connection.execute(_TABLES).fetchall()
        }
    with workspace.write() as connection:
        for name, table in tables.items():
            connection.register("tried", table)
            connection.execute(f"create or replace table {name} as from tried")
        _record_pages(connection)
