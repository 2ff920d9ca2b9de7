"""One feed of a few rackets, for tests that need a record but no catalogue."""

from datetime import timedelta

from padelscout.cli import main
from warehouse import clock
from warehouse.connections import rows


def add_settings(workspace, text):
    with workspace.settings_file.open("a") as file:
        file.write(f"\n{text}\n")


def connect_shop(workspace, key="shop"):
    add_settings(
        workspace,
        f'[feeds.{key}]\nlocation = "{key}.csv"\nmin_valid_items = 3\nmay_create = true',
    )
    write_feed(workspace, key)


def write_feed(workspace, key="shop", *, count=4, price=199):
    lines = [f"S{n},Bullpadel Vertex {n:02} 2025,Bullpadel,{price}.95" for n in range(1, count + 1)]
    (workspace.root / f"{key}.csv").write_text("\n".join(["sku,title,brand,price", *lines]))


def land(workspace, key="shop", *, days_ago=0, **feed):
    write_feed(workspace, key, **feed)
    at = (clock.now() - timedelta(days=days_ago)).isoformat()
    return main(["ingest", key, "--at", at, "--workspace", str(workspace.root)])


def select(workspace, query, *parameters):
    with workspace.read() as connection:
        return rows(connection, query, parameters)


def fingerprints(workspace, *, where="true"):
    """Each table's and view's row count and a hash of its rows, in any order."""
    with workspace.read() as connection:
        names = connection.execute(
            f"select table_schema || '.' || table_name from information_schema.tables where {where}"
        ).fetchall()
        return {
            name: connection.execute(
                f"select count(*), sum(hash(whole_row::varchar)) from {name} as whole_row"
            ).fetchall()[0]
            for (name,) in sorted(names)
        }


RECORD = "table_schema in ('raw', 'operator', 'research') and table_type = 'BASE TABLE'"
DERIVED = "table_schema not in ('raw', 'operator', 'research')"
