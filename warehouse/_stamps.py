"""Which project made the warehouse's seeds and views, so that a build can leave them standing.

Each bears the project's hash as its comment. Whatever replaces one, a plain `dbt build` or a hand,
takes the comment with it. A seed's comment also has a sum of its rows, which an edit would change.
"""

from warehouse._plan import Plan
from warehouse.connections import Connection


def stamp(connection: Connection, plan: Plan) -> None:
    views = _tables(plan, "view")
    for table, text in _stamps(connection, plan).items():
        connection.execute(
            f"comment on {'view' if table in views else 'table'} {table} is '{text}'"
        )


def is_stamped(connection: Connection, plan: Plan) -> bool:
    """Whether every seed and view is as this project made it, and no view has a table's name."""
    found = connection.execute(
        """
        select schema_name || '.' || table_name, comment, false from duckdb_tables()
        union all
        select schema_name || '.' || view_name, comment, true from duckdb_views() where not internal
        """
    ).fetchall()
    comments = {table: comment for table, comment, _ in found}
    views = {table for table, _, is_view in found if is_view}
    return (
        all(map(comments.get, _tables(plan, "seed")))
        and views.isdisjoint(_tables(plan, "table"))
        and _stamps(connection, plan).items() <= comments.items()
    )


def _stamps(connection: Connection, plan: Plan) -> dict[str, str]:
    text = f"Built by project {plan.project_hash}"
    sums = " union all ".join(
        f"select '{seed}', bit_xor(hash(seed, seed.rowid)) from {seed} as seed"
        for seed in _tables(plan, "seed")
    )
    seeds = {seed: f"{text}, rows {rows}" for seed, rows in connection.execute(sums).fetchall()}
    return seeds | dict.fromkeys(_tables(plan, "view"), text)


def _tables(plan: Plan, kind: str) -> list[str]:
    return [node.table for node in plan.nodes.values() if node.kind == kind]
