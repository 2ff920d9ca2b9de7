"""Where each researched racket stands between the record and the public."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from storefront.release._lines import Change, compare, digest
from storefront.release.activation import Pointer, _passed_over, lapses, pointers, ready_analyses
from storefront.release.documents import Analysis, by_racket, load_releases, read_promoted
from storefront.release.withdrawal import withdrawn
from warehouse.connections import Connection, has_rows
from warehouse.judged_claims import claims_judged_once
from warehouse.workspace import Workspace

# Releases pile up with every activation, and most are in no slot any more.
_IN_A_SLOT = """research.releases where release_id in (
    select unnest([release_id, rollback_release_id]) from research.pointers
    qualify activation_id = max(activation_id) over (partition by racket_id)
)"""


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
    active_id: str | None = None
    # Why the promoted release was withdrawn, or will be at the next publish.
    public_lapse: str | None = None
    is_passed_over: bool = False

    @property
    def racket_name(self) -> str:
        sides = (self.ready, self.active, self.rollback, self.public)
        return next(side.racket_name for side in sides if side)

    @property
    def can_activate(self) -> bool:
        return self.ready is not None and (self.ready != self.active or self.lapse is not None)

    @property
    def awaits_promotion(self) -> bool:
        return not (self.lapse or self.is_promoted) and bool(self.active or self.public)

    @property
    def stage(self) -> Literal["unread", "chosen", "set_aside", "public"]:
        """Where its newest research stands. What was rolled back or cleared has been read."""
        if self.lapse and not self.is_passed_over:
            return "unread"
        if self.can_activate and not (self.is_passed_over or self.ready == self.rollback):
            return "unread"
        if self.awaits_promotion:
            return "chosen"
        return "public" if self.is_promoted and not self.can_activate else "set_aside"

    @property
    def seen(self) -> str:
        """A form sends this back, so that nothing is decided about what the page did not show."""
        return f"{self.racket_id}:{digest(self.ready)}:{self.active_id or ''}"

    @property
    def offered(self) -> Analysis | None:
        """What there is to read: the newest research that still holds."""
        return self.ready or (None if self.lapse else self.active)

    @cached_property
    def changes(self) -> list[Change]:
        return compare(self.public, self.offered)

    @cached_property
    def news(self) -> tuple[int, int]:
        """How many lines differ from the public ones: of the analysis, and of any kind."""
        changed = [change.line for change in self.changes if change.kind != "kept"]
        return sum(line.is_analysis for line in changed), len(changed)


def release_states(workspace: Workspace, connection: Connection) -> dict[str, ReleaseState]:
    if not has_rows(connection, "research.runs"):
        return {}
    with claims_judged_once(connection):
        ready, lapsed = ready_analyses(connection), lapses(connection)
    slots, gone = pointers(connection), withdrawn(connection)
    releases = load_releases(connection, _IN_A_SLOT)
    listed = read_promoted(workspace)
    promoted = {key: found for key, found in listed.items() if key not in gone}
    public, passed_over = by_racket(promoted), _passed_over(connection, ready)
    public_lapses = {found.racket_id: lapsed.get(key) for key, found in listed.items()}
    states = []
    for racket_id in ready.keys() | slots.keys():
        pointer = slots.get(racket_id, Pointer())
        if pointer == Pointer() and racket_id not in ready and racket_id not in public:
            continue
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
                active_id=pointer.release_id,
                public_lapse=public_lapses.get(racket_id),
                is_passed_over=racket_id in passed_over,
            )
        )
    return {state.racket_id: state for state in sorted(states, key=lambda s: s.racket_name)}


def _reading_order(states: Iterable[ReleaseState]) -> list[ReleaseState]:
    """What has lapsed, then the analyses that changed most, then specifications, then dates."""
    return sorted(
        (state for state in states if state.stage == "unread"),
        key=lambda s: (not (s.lapse or s.public_lapse), -s.news[0], -s.news[1], s.racket_name),
    )
