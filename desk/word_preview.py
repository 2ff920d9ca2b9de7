"""What a word would change, by running the ladder itself with the word and without it."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from desk.answers import Word
from desk.history import pending_answer_ids
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.trial import trial
from warehouse.workspace import Workspace

_PLACES = """
    select
        listing_id, title, retailer, resolutions.kind, racket_id, refusal,
        parts.brand, parts.model_words, parts.players,
        rackets.racket_title as racket_name
    from {identity}resolutions
    join {identity}listing_parts as parts using (listing_id)
    left join {catalogue}rackets using (racket_id)
    order by title, listing_id
"""
_IS_BUILD_CURRENT = """
    select not exists (
        from (
            select recorded_at from raw.runs
            union all
            select recorded_at from operator.run_voids
        )
        where recorded_at > (select max(recorded_at) from raw.build_events where event = 'passed')
    )
"""
# Later than any answer or word in the record, as the saved one will be.
_TRIAL_ID = 2**31 - 1
_ABSENT = {"racket_id": None, "kind": "racket", "refusal": "not_a_listing_of_its_own"}

Place = dict[str, Any]


@dataclass(frozen=True)
class Move:
    before: Place
    after: Place
    # The other rackets of today whose listings it would share a page with.
    joins: list[str]

    @property
    def is_merge(self) -> bool:
        """Two of today's pages become one, which is how a word does the most harm."""
        return bool(self.before["racket_id"] and self.joins)


@dataclass(frozen=True)
class WordPreview:
    moves: list[Move]
    reread_count: int
    racket_change: int


def preview_word(workspace: Workspace, word: Word, *, patience: float) -> WordPreview:
    with workspace.read(patience=patience) as connection:
        before = _built_places(connection)
    if before is None:
        with trial(workspace, ["rackets"], patience=patience) as connection:
            before = _places(connection)
    answer = {"answer_id": _TRIAL_ID}
    added = {
        "operator.answers": [answer | {"summary": "", "source": "", "recorded_at": clock.now()}],
        "operator.words": [answer | {"word_id": _TRIAL_ID} | asdict(word)],
    }
    with trial(workspace, ["rackets"], add=added, patience=patience) as connection:
        after = _places(connection)
    return _compare(before, after)


def _compare(before: dict[str, Place], after: dict[str, Place]) -> WordPreview:
    # A word can also change where one listing of a reused SKU ends and the next begins.
    pairs = [
        (before.get(each, place | _ABSENT), after.get(each, place | _ABSENT))
        for each, place in (before | after).items()
    ]
    origins: dict[str, dict[str, str]] = defaultdict(dict)
    for old, new in pairs:
        if old["racket_id"] and new["racket_id"]:
            origins[new["racket_id"]][old["racket_id"]] = old["racket_name"]
    moves = [
        Move(old, new, [n for r, n in origins[new["racket_id"]].items() if r != old["racket_id"]])
        for old, new in pairs
        if (old["racket_id"], old["kind"]) != (new["racket_id"], new["kind"])
    ]
    return WordPreview(
        sorted(moves, key=lambda move: not move.is_merge),
        reread_count=sum(old != new for old, new in pairs),
        racket_change=_racket_count(after) - _racket_count(before),
    )


def _built_places(connection: Connection) -> dict[str, Place] | None:
    """The last build spares a trial, unless the record has moved on since."""
    if pending_answer_ids(connection) or connection.execute(_IS_BUILD_CURRENT).fetchall() != [
        (True,)
    ]:
        return None
    return _places(connection, identity="identity.", catalogue="catalogue.")


def _places(connection: Connection, identity: str = "", catalogue: str = "") -> dict[str, Place]:
    found = rows(connection, _PLACES.format(identity=identity, catalogue=catalogue))
    return {place["listing_id"]: place for place in found}


def _racket_count(places: dict[str, Place]) -> int:
    return len({place["racket_id"] for place in places.values()} - {None})
