"""What promoting would change. Working it out writes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from storefront.release.activation import Move, lapses, pointers
from storefront.release.documents import Analysis, Fact, load_releases, read_promoted
from storefront.release.withdrawal import withdrawn
from warehouse.builds import require_passed_build
from warehouse.connections import Connection
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class Difference:
    # All that promoted/ would hold, by release id.
    releases: dict[str, Analysis]
    moves: list[Move]
    # Active releases that have lapsed, each with the reason.
    held_back: list[tuple[Analysis, str]]


def find_difference(workspace: Workspace, connection: Connection) -> Difference:
    require_passed_build(connection)
    recorded, lapsed, gone = load_releases(connection), lapses(connection), withdrawn(connection)
    active = sorted(p.release_id for p in pointers(connection).values() if p.release_id)
    releases = {key: recorded[key] for key in active if key not in lapsed}
    public = {key: found for key, found in read_promoted(workspace).items() if key not in gone}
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
        releases,
        sorted(moves, key=lambda move: (move.racket_name, repr(move))),
        [(recorded[key], lapsed[key]) for key in active if key in lapsed],
    )


def changed_lines(move: Move) -> list[str]:
    """Each starts with - or +."""
    before, after = (list(_lines(side)) if side else [] for side in (move.before, move.after))
    return [f"- {line}" for line in before if line not in after] + [
        f"+ {line}" for line in after if line not in before
    ]


def _lines(analysis: Analysis) -> Iterator[str]:
    yield f"Researched on {analysis.researched_on}."
    for fact in analysis.verified:
        measured = "measured " if fact.claim_type == "measured_specification" else ""
        stated = f"{measured}{fact.attribute}: {fact.value}".replace("_", " ")
        yield f"Verified {stated} {_backing(fact.band, fact)}"
    for fact in analysis.stated:
        stated = f"{fact.attribute}: {fact.value}".replace("_", " ")
        yield f"From one source, {stated} [{', '.join(fact.publishers)}]"
    for sentence in chain(*analysis.blocks.values()):
        yield f"{sentence.text} {_backing(sentence.band, *sentence.facts)}"
    if not analysis.sentences:
        yield "Limited evidence: no analysis." if analysis.has_run else "No analysis yet."
    yield from (f"Gap: {gap.replace('_', ' ')}." for gap in analysis.gaps)
    yield from (f"Sources disagree on: {attribute}." for attribute in analysis.disputed)


def _backing(band: str, *facts: Fact) -> str:
    publishers = sorted({publisher for fact in facts for publisher in fact.publishers})
    return f"[{band}: {', '.join(publishers)}]"
