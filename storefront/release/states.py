"""Where each researched racket stands between the record and the public."""

from dataclasses import dataclass

from storefront.release.activation import Pointer, lapses, pointers, ready_analyses
from storefront.release.documents import Analysis, by_racket, load_releases, read_promoted
from storefront.release.withdrawal import withdrawn
from warehouse.connections import Connection, has_rows
from warehouse.judged_claims import claims_judged_once
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class ReleaseState:
    racket_id: str
    ready: Analysis | None
    active: Analysis | None
    rollback: Analysis | None
    public: Analysis | None
    # Why the active release may not be shown.
    lapse: str | None
    is_promoted: bool

    @property
    def racket_name(self) -> str:
        sides = (self.ready, self.active, self.rollback, self.public)
        return next(side.racket_name for side in sides if side)

    @property
    def can_activate(self) -> bool:
        return self.ready is not None and (self.ready != self.active or self.lapse is not None)


def release_states(workspace: Workspace, connection: Connection) -> dict[str, ReleaseState]:
    if not has_rows(connection, "research.runs"):
        return {}
    with claims_judged_once(connection):
        ready, lapsed = ready_analyses(connection), lapses(connection)
    slots, releases, gone = pointers(connection), load_releases(connection), withdrawn(connection)
    promoted = {key: found for key, found in read_promoted(workspace).items() if key not in gone}
    public = by_racket(promoted)
    states = []
    for racket_id in ready.keys() | slots.keys():
        pointer = slots.get(racket_id, Pointer())
        active = pointer.release_id or ""
        states.append(
            ReleaseState(
                racket_id,
                ready.get(racket_id),
                releases.get(active),
                releases.get(pointer.rollback_release_id or ""),
                public.get(racket_id),
                lapsed.get(active),
                is_promoted=active in promoted,
            )
        )
    return {state.racket_id: state for state in sorted(states, key=lambda s: s.racket_name)}
