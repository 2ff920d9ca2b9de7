"""Ask the gates. They are views, so a row has its verdict as soon as it is in the record."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from warehouse.connections import Connection, rows
from warehouse.judged_claims import JUDGED_CLAIMS, claims_judged_once


@contextmanager
def one_racket(connection: Connection, racket_id: str) -> Iterator[None]:
    """Makes every view that rests on the gates read this racket's pages alone.

    A WHERE clause gives the same rows, but only after all stored pages have been read.
    """
    connection.execute("set variable gated_racket_id = ?", [racket_id])
    try:
        yield
    finally:
        connection.execute("reset variable gated_racket_id")


def sources(connection: Connection, racket_id: str) -> list[dict[str, Any]]:
    with one_racket(connection, racket_id):
        return rows(connection, "select * from gates.sources order by source_id")


def claims(connection: Connection, racket_id: str) -> list[dict[str, Any]]:
    with one_racket(connection, racket_id):
        return rows(connection, "select * from gates.claims order by claim_id")


def claims_and_coverage(
    connection: Connection, racket_id: str
) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The coverage is empty for a racket that has had no run."""
    with one_racket(connection, racket_id), claims_judged_once(connection):
        judged = rows(connection, f"select * from {JUDGED_CLAIMS} order by claim_id")
        return judged, next(iter(rows(connection, "select * from gates.coverage")), {})
