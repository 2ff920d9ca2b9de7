"""What promoting would change. Working it out writes nothing."""

from collections import Counter
from dataclasses import dataclass

from storefront.release._lines import Line, compare, quotes
from storefront.release.activation import Move, lapses, pointers
from storefront.release.documents import Analysis, load_releases, read_promoted
from storefront.release.withdrawal import withdrawn
from warehouse.builds import require_passed_build
from warehouse.connections import Connection
from warehouse.wording import counted
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class Difference:
    # All that promoted/ would hold, by release id.
    releases: dict[str, Analysis]
    moves: list[Move]
    # Active releases that have lapsed, each with the reason.
    held_back: list[tuple[Analysis, str]]

    @property
    def summary(self) -> str:
        """Such as "add research to 2 pages, remove research from 1 page"."""
        verbs = Counter(_verb(move) for move in self.moves)
        return ", ".join(
            f"{verb} research {where} {counted(verbs[verb], 'page')}"
            for verb, where in [("add", "to"), ("replace", "on"), ("remove", "from")]
            if verbs[verb]
        )


def find_difference(workspace: Workspace, connection: Connection) -> Difference:
    require_passed_build(connection)
    recorded, lapsed, gone = load_releases(connection), lapses(connection), withdrawn(connection)
    active = sorted(p.release_id for p in pointers(connection).values() if p.release_id)
    releases = {key: recorded[key] for key in active if key not in lapsed}
    public = {key: found for key, found in read_promoted(workspace).items() if key not in gone}
    # Only clearing takes sound research down. A successor that has lapsed leaves it in place.
    unreplaced = {recorded[key].racket_id for key in active if key in lapsed}
    releases |= {
        key: found
        for key, found in public.items()
        if found.racket_id in unreplaced and key not in lapsed and found == recorded.get(key)
    }
    before, after = (
        {found.racket_id: (key, found) for key, found in side.items()}
        for side in (public, releases)
    )
    moves = [
        Move(*(side[racket_id][1] if racket_id in side else None for side in (before, after)))
        for racket_id in before.keys() | after.keys()
        if before.get(racket_id) != after.get(racket_id)
    ]
    return Difference(
        dict(sorted(releases.items())),
        sorted(moves, key=lambda move: (move.racket_name, repr(move))),
        [(recorded[key], lapsed[key]) for key in active if key in lapsed],
    )


def changed_lines(move: Move) -> list[str]:
    """Each starts with - or +. The quotes come last, as they become public too."""
    sides = (move.before, move.after)
    marks = {"removed": "-", "added": "+"}
    words = [f"{marks[c.kind]} {_placed(c.line)}" for c in compare(*sides) if c.kind in marks]
    dates = [[f"Researched on {side.researched_on}."] if side else [] for side in sides]
    quoted = [quotes(side) if move.after else [] for side in sides]
    return _differing(*dates) + words + _differing(*quoted)


def _verb(move: Move) -> str:
    return "remove" if not move.after else "replace" if move.before else "add"


def _placed(line: Line) -> str:
    return f"{line} ({line.heading})" if line.heading else str(line)


def _differing(before: list[str], after: list[str]) -> list[str]:
    return [f"- {line}" for line in before if line not in after] + [
        f"+ {line}" for line in after if line not in before
    ]
