"""Take down what has lapsed. This reads promoted/, and writes only to the warehouse."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from storefront.database import DATABASE_FILE
from storefront.release.activation import lapses
from storefront.release.documents import Analysis, load_releases, read_promoted
from warehouse import connections
from warehouse.connections import Connection, append
from warehouse.workspace import Workspace

_UNRECORDED = "promoted/ holds something other than what the warehouse recorded."


@dataclass(frozen=True)
class Standing:
    # By release id.
    releases: dict[str, Analysis]
    notes: list[str]


def withdraw_lapsed(
    workspace: Workspace,
    connection: Connection,
    *,
    at: datetime,
    shown: Mapping[str, Analysis] | None = None,
) -> Standing:
    """Records each new withdrawal, and returns what may still be shown.

    `shown` is the research on a site that going back could make public again. Promoted or not,
    what has lapsed there is withdrawn too.
    """
    promoted = read_promoted(workspace)
    watched = {**(shown or {}), **promoted}
    if not watched:
        return Standing({}, [])
    recorded, reasons = load_releases(connection), lapses(connection)
    reasons |= {key: _UNRECORDED for key in promoted if promoted[key] != recorded.get(key)}
    gone = withdrawn(connection)
    fresh = {key: watched[key] for key in watched if key in reasons and key not in gone}
    append(
        connection,
        "research.withdrawals",
        [
            {
                "release_id": key,
                "racket_id": analysis.racket_id,
                "reason": reasons[key],
                "withdrawn_at": at,
            }
            for key, analysis in fresh.items()
        ],
    )
    return Standing(
        {key: analysis for key, analysis in promoted.items() if key not in reasons},
        [
            f"Withdrew the {'' if key in promoted else 'earlier '}research on "
            f"{analysis.racket_name}. {reasons[key]}"
            for key, analysis in fresh.items()
        ],
    )


def withdrawn(connection: Connection) -> set[str]:
    found = connection.execute("select release_id from research.withdrawals").fetchall()
    return {release_id for (release_id,) in found}


def _on_site(folder: Path) -> dict[str, Analysis]:
    """The research that the site in public/, or in public/previous/, shows."""
    if not (folder / DATABASE_FILE).exists():
        return {}
    with connections.read(folder / DATABASE_FILE) as connection:
        return load_releases(connection, "public.analyses")
