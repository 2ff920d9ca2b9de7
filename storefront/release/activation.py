"""Point rackets at releases. Each call is one activation, so it moves every pointer or none."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from storefront.release._lines import words_digest
from storefront.release.documents import Analysis, load_releases
from warehouse._rules import macro_sql
from warehouse.connections import Connection, append, has_rows, next_id, rows
from warehouse.errors import PadelScoutError
from warehouse.judged_claims import claims_judged_once


@dataclass(frozen=True)
class Pointer:
    release_id: str | None = None
    rollback_release_id: str | None = None


@dataclass(frozen=True)
class Move:
    before: Analysis | None
    after: Analysis | None

    @property
    def racket_name(self) -> str:
        return next(side.racket_name for side in (self.after, self.before) if side)


def pointers(connection: Connection) -> dict[str, Pointer]:
    found = connection.execute(
        """
        select racket_id, release_id, rollback_release_id from research.pointers
        qualify activation_id = max(activation_id) over (partition by racket_id)
        """
    ).fetchall()
    return {racket_id: Pointer(*slots) for racket_id, *slots in found}


def lapses(connection: Connection) -> dict[str, str]:
    """Why each release that may not be shown may not, by its id."""
    if not has_rows(connection, "research.releases"):
        return {}
    query = "select release_id, lapse from gates.releases where lapse is not null"
    with claims_judged_once(connection):
        return dict(connection.execute(query).fetchall())


def cohort(connection: Connection) -> list[str]:
    found = connection.execute(
        "select racket_id from eligibility.scores where is_in_cohort"
    ).fetchall()
    if not found:
        raise PadelScoutError("The cohort is empty. Pick one with `padelscout eligibility cohort`.")
    return [racket_id for (racket_id,) in found]


def ready_analyses(connection: Connection) -> dict[str, Analysis]:
    """What activating would freeze, by racket id."""
    with claims_judged_once(connection):
        found = connection.execute("select racket_id, document from gates.analyses").fetchall()
    return {racket_id: Analysis.model_validate_json(document) for racket_id, document in found}


def _passed_over(connection: Connection, ready: Mapping[str, Analysis]) -> set[str]:
    """The rackets whose research still says what it did when the operator passed over it."""
    query = f"select racket_id, words_digest from ({macro_sql('in_force', 'passed_over')})"
    passes = connection.execute(query).fetchall()
    return {key for key, seen in passes if key in ready and words_digest(ready[key]) == seen}


def names_without_release(connection: Connection, racket_ids: Sequence[str]) -> str:
    active = {racket_id for racket_id, at in pointers(connection).items() if at.release_id}
    return _names(connection, [racket_id for racket_id in racket_ids if racket_id not in active])


def activate(
    connection: Connection,
    racket_ids: Collection[str] | None,
    *,
    required: bool,
    at: datetime,
    but: Collection[str] = (),
) -> list[Move]:
    """Freezes today's research of these rackets, or of all `but` some, and points them at it.

    With `required`, one racket that has none stops them all.
    """
    with claims_judged_once(connection):
        ready = {row["racket_id"]: row for row in rows(connection, "select * from gates.analyses")}
        lapsed = lapses(connection)
    if required and (missing := sorted(set(racket_ids or ()) - ready.keys())):
        raise PadelScoutError(
            f"Nothing was activated: there is no finished research on {_names(connection, missing)}"
            ", or it has lapsed. Run `padelscout evidence gather` or `padelscout research` first."
        )
    current = pointers(connection)
    frozen = load_releases(connection)
    targets: dict[str, str | None] = {}
    released = []
    for racket_id, row in sorted(ready.items()):
        active = current.get(racket_id, Pointer()).release_id
        # Activating twice must not push the real predecessor out of the rollback slot.
        is_same = active not in lapsed and frozen.get(active or "") == Analysis.model_validate_json(
            row["document"]
        )
        is_chosen = racket_id not in but and (racket_ids is None or racket_id in racket_ids)
        if is_chosen and not is_same:
            # The count makes it a new release even when a withdrawn one said the same.
            release_id = hashlib.sha256(f"{len(frozen)} {row['document']}".encode()).hexdigest()
            targets[racket_id] = release_id[:16]
            released.append(row | {"release_id": targets[racket_id], "recorded_at": at})
    append(connection, "research.releases", released)
    return _move(connection, "activate", targets, at)


def roll_back(
    connection: Connection, racket_ids: Collection[str] | None, *, at: datetime
) -> list[Move]:
    """Swaps each pointer with its rollback slot: of these rackets, or of those last moved."""
    if racket_ids is None:
        before = _pointers_before(connection, _last_activation_id(connection))
        return _move(connection, "rollback", {key: p.release_id for key, p in before.items()}, at)
    targets = {
        racket_id: pointer.rollback_release_id
        for racket_id, pointer in pointers(connection).items()
        if racket_id in racket_ids
    }
    return _move(connection, "rollback", targets, at)


def clear(
    connection: Connection, racket_ids: Collection[str] | None, *, at: datetime
) -> list[Move]:
    """Points these rackets, or all, at nothing."""
    active = [key for key, pointer in pointers(connection).items() if pointer.release_id]
    chosen = [racket_id for racket_id in active if racket_ids is None or racket_id in racket_ids]
    return _move(connection, "clear", dict.fromkeys(chosen), at)


def _last_activation_id(connection: Connection) -> int:
    return next_id(connection, "research.activations", "activation_id") - 1


def _undo(connection: Connection, activation_id: int, *, at: datetime) -> list[Move]:
    """Puts both slots back as they were before that activation, unless a later one moved them."""
    before = _pointers_before(connection, activation_id)
    later = connection.execute(
        "select racket_id, release_id, rollback_release_id from research.pointers "
        "where activation_id = ?",
        [activation_id],
    ).fetchall()
    current = pointers(connection)
    if moved := [key for key, *slots in later if current[key] != Pointer(*slots)]:
        raise PadelScoutError(
            f"That was not undone, as {_names(connection, moved)} changed again since, perhaps in "
            "another tab. Use Roll back on the Releases page."
        )
    return _point(connection, "rollback", before, at)


def _pointers_before(connection: Connection, activation_id: int) -> dict[str, Pointer]:
    """Of the rackets that it moved."""
    found = connection.execute(
        """
        select racket_id, lag(release_id) over history, lag(rollback_release_id) over history
        from research.pointers
        window history as (partition by racket_id order by activation_id)
        qualify activation_id = ?
        """,
        [activation_id],
    ).fetchall()
    return {racket_id: Pointer(*slots) for racket_id, *slots in found}


def _move(
    connection: Connection, action: str, targets: Mapping[str, str | None], at: datetime
) -> list[Move]:
    """What was active goes into the rollback slot."""
    active = {racket_id: pointer.release_id for racket_id, pointer in pointers(connection).items()}
    moved = {
        racket_id: Pointer(release_id, active.get(racket_id))
        for racket_id, release_id in targets.items()
        if release_id != active.get(racket_id)
    }
    return _point(connection, action, moved, at)


def _point(
    connection: Connection, action: str, targets: Mapping[str, Pointer], at: datetime
) -> list[Move]:
    if not targets:
        return []
    current = pointers(connection)
    activation_id = _last_activation_id(connection) + 1
    activation = {"activation_id": activation_id, "action": action, "recorded_at": at}
    append(connection, "research.activations", [activation])
    moved = [
        {"activation_id": activation_id, "racket_id": racket_id, **vars(pointer)}
        for racket_id, pointer in targets.items()
    ]
    append(connection, "research.pointers", moved)
    releases = load_releases(connection)
    moves = [
        Move(
            *(
                releases.get(side.get(key, Pointer()).release_id or "")
                for side in (current, targets)
            )
        )
        for key in targets
    ]
    return sorted(moves, key=lambda move: move.racket_name)


def _names(connection: Connection, racket_ids: Sequence[str]) -> str:
    names = dict(
        connection.execute("select racket_id, racket_title from catalogue.rackets").fetchall()
    )
    return ", ".join(names.get(racket_id, racket_id) for racket_id in racket_ids)
