"""Redirects in the record. Each import or removal is one answer, and is undone as a whole."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import duckdb

from desk import _undoing
from desk._redirects.addresses import below_site, split
from desk._redirects.targets import Target
from desk.answers import record_rows
from desk.history import IN_FORCE
from warehouse.builds import require_build
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.wording import counted

_STANDING = """
    select old_address, redirects.target_path, language, racket_id
    from public.redirects
    left join (from catalogue.page_addresses where kind = 'racket') as pages
        on redirects.target_path = pages.path
    order by position
"""


def page_key(address: str) -> str:
    """Equal for the spellings that one file answers: old, old/ and old/index.html."""
    return f"/{address}".removesuffix("/index.html").strip("/")


def standing_redirects(connection: Connection) -> dict[str, tuple[str, Target | None]]:
    """By page key: the address, and today's target unless that was withdrawn."""
    require_build(connection)
    try:
        found = rows(connection, _STANDING)
    except duckdb.CatalogException:
        raise PadelScoutError(
            "An earlier release made the last build. Run `padelscout build`."
        ) from None
    standing = {}
    for row in found:
        address = row.pop("old_address")
        standing[page_key(address)] = address, None if row["target_path"] is None else Target(**row)
    return standing


def save(connection: Connection, targets: Mapping[str, Target], file_name: str) -> None:
    added = [{"old_address": address, **asdict(target)} for address, target in targets.items()]
    summary = f"Imported {counted(len(added), 'redirect')} from {file_name}"[:200]
    record_rows(connection, summary, "redirects", "redirect_id", added, "file")


def remove(connection: Connection, written: Sequence[str], site_url: str | None) -> str:
    """All of them, or none. Returns the answer's summary."""
    standing, addresses = standing_redirects(connection), []
    for text in written:
        if (key := page_key(below_site(split(text), site_url))) not in standing:
            raise PadelScoutError(
                f"{text} has no redirect, so none was removed. `padelscout redirects list` "
                "prints those that there are."
            )
        addresses.append(standing[key][0])
    removed = [{"old_address": address} for address in dict.fromkeys(addresses)]
    summary = f"Removed {counted(len(removed), 'redirect')}"
    return record_rows(connection, summary, "redirects", "redirect_id", removed, "file")[1]


def undo_last(connection: Connection) -> str:
    [(answer_id,)] = connection.execute(
        f"select max(answer_id) from operator.redirects where answer_id in {IN_FORCE}"
    ).fetchall()
    if answer_id is None:
        raise PadelScoutError("No import or removal of redirects is left to undo.")
    return _undoing.undo(connection, answer_id)
