"""What a word would change, by running the ladder itself with the word and without it."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from desk.answers import Word
from desk.history import pending_answer_ids
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.trial import trial
from warehouse.workspace import Workspace

_PLACES = """
    select
        listing_id, title, retailer, resolutions.kind, resolutions.racket_id, refusal,
        parts.brand, parts.model_words, parts.players,
        rackets.racket_title as racket_name, is_founder, explanation, addresses.path
    from {identity}resolutions
    join {identity}listing_parts as parts using (listing_id)
    left join {catalogue}rackets using (racket_id)
    left join {seeds}refusals using (refusal)
    left join {catalogue}page_addresses as addresses
        on resolutions.racket_id = addresses.racket_id
        and addresses.kind = 'racket' and addresses.state = 'page'
    order by title, listing_id
"""
_MODELS = ["rackets", "page_addresses", "withdrawn_pages"]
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
_ABSENT = {
    "racket_id": None,
    "path": None,
    "kind": "racket",
    "refusal": "not_a_listing_of_its_own",
    "explanation": "Its listing would be read as a rewording of another.",
}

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
class _PageChange:
    title: str
    path: str
    new_title: str | None
    # None if the page would be withdrawn, for this reason.
    new_path: str | None
    reason: str | None
    is_merged: bool


@dataclass(frozen=True)
class WordPreview:
    moves: list[Move]
    reread_count: int
    racket_change: int
    pages: list[_PageChange] = field(default_factory=list)


def preview_word(workspace: Workspace, word: Word, *, patience: float) -> WordPreview:
    with workspace.read(patience=patience) as connection:
        before = _built_places(connection)
    if before is None:
        with trial(workspace, _MODELS, patience=patience) as connection:
            before = _places(connection)
    answer = {"answer_id": _TRIAL_ID}
    added = {
        "operator.answers": [answer | {"summary": "", "source": "", "recorded_at": clock.now()}],
        "operator.words": [answer | {"word_id": _TRIAL_ID} | asdict(word)],
    }
    with trial(workspace, _MODELS, add=added, patience=patience) as connection:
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
        pages=_page_changes(pairs),
    )


def _page_changes(pairs: list[tuple[Place, Place]]) -> list[_PageChange]:
    """Withdrawals come first. A page that keeps its name and address is no change."""
    titles = {new["path"]: new["racket_name"] for _, new in pairs if new["path"]}
    owners = {old["path"]: old["racket_id"] for old, _ in pairs}
    changes = [
        _PageChange(
            old["racket_name"],
            old["path"],
            titles.get(new["path"]),
            new["path"],
            new["explanation"],
            is_merged=bool(new["path"]) and owners.get(new["path"]) not in (None, old["racket_id"]),
        )
        for old, new in pairs
        if old["path"] and old["is_founder"] and titles.get(old["path"]) != old["racket_name"]
    ]
    return sorted(changes, key=lambda change: (change.new_path is not None, change.title))


def _built_places(connection: Connection) -> dict[str, Place] | None:
    """The last build spares a trial, unless the record has moved on since."""
    if pending_answer_ids(connection) or connection.execute(_IS_BUILD_CURRENT).fetchall() != [
        (True,)
    ]:
        return None
    return _places(connection, identity="identity.", catalogue="catalogue.", seeds="seeds.")


def _places(
    connection: Connection, identity: str = "", catalogue: str = "", seeds: str = ""
) -> dict[str, Place]:
    found = rows(connection, _PLACES.format(identity=identity, catalogue=catalogue, seeds=seeds))
    return {place["listing_id"]: place for place in found}


def _racket_count(places: dict[str, Place]) -> int:
    return len({place["racket_id"] for place in places.values()} - {None})
