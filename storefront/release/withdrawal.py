"""Take down what has lapsed. This reads promoted/, and writes only to the warehouse."""

from dataclasses import dataclass
from datetime import datetime

from storefront.release.activation import lapses
from storefront.release.documents import Analysis, load_releases, read_promoted
from warehouse.connections import Connection, append
from warehouse.workspace import Workspace

_UNRECORDED = "promoted/ holds something other than what the warehouse recorded."


@dataclass(frozen=True)
class Standing:
    # By release id.
    releases: dict[str, Analysis]
    notes: list[str]


def withdraw_lapsed(workspace: Workspace, connection: Connection, *, at: datetime) -> Standing:
    """Records each new withdrawal, and returns what may still be shown."""
    promoted = read_promoted(workspace)
    if not promoted:
        return Standing({}, [])
    recorded, reasons = load_releases(connection), lapses(connection)
    reasons |= {key: _UNRECORDED for key in promoted if promoted[key] != recorded.get(key)}
    gone = withdrawn(connection)
    fresh = {key: promoted[key] for key in promoted if key in reasons and key not in gone}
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
        [f"Withdrew the research on {fresh[key].racket_name}. {reasons[key]}" for key in fresh],
    )


def withdrawn(connection: Connection) -> set[str]:
    found = connection.execute("select release_id from research.withdrawals").fetchall()
    return {release_id for (release_id,) in found}
