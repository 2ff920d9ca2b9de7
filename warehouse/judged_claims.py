"""Judge the claims once for several questions, as that is nearly all of a gate's time."""

from collections.abc import Iterator
from contextlib import contextmanager

from warehouse.connections import Connection

JUDGED_CLAIMS = "temp.main.judged_claims"


@contextmanager
def claims_judged_once(connection: Connection) -> Iterator[None]:
    """Within the block, views that rest on `gates.claims` read a copy. So add no evidence in it."""
    [(is_judged,)] = connection.execute("select getvariable('judged_claims')").fetchall()
    if is_judged:
        yield
        return
    connection.execute(f"create or replace temp table {JUDGED_CLAIMS} as from gates.claims")
    connection.execute("set variable judged_claims = ?", [JUDGED_CLAIMS])
    try:
        yield
    finally:
        connection.execute("reset variable judged_claims")
