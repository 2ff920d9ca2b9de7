"""Decisions and words as a table, for bulk work and for scripts."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from desk.answers import PLACING_VERDICTS, Decision, Word, record_answer
from desk.history import read_decisions
from ingest.batches import tidy
from ingest.tables import read_rows
from warehouse.builds import require_passed_build
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.spreadsheet import unescape
from warehouse.workspace import Workspace

_LISTING = ("retailer", "sku", "title", "listing_id")
_OTHER_LISTING = tuple(f"other_{column}" for column in _LISTING)
_WORD = ("phrase", "role", "brand", "means")
COLUMNS = ("verdict", *_LISTING, *_OTHER_LISTING, "racket_name", *_WORD, "scope")

_MOST_MISTAKES = 20

Cells = Mapping[str, Any]
Entry = Decision | Word


@dataclass(frozen=True)
class Imported:
    answer_id: int | None
    added: int
    left_out: int


def export_rows(workspace: Workspace) -> list[list[str | None]]:
    """All that is in force, oldest first."""
    with workspace.read() as connection:
        require_passed_build(connection)
        return [[row[column] for column in COLUMNS] for row in read_decisions(connection)]


def import_file(workspace: Workspace, file: Path) -> Imported:
    """All of the file becomes one answer, or none of it is saved. Repeating it adds nothing."""
    table = read_rows(file, columns=COLUMNS, required=["verdict"])
    with workspace.write() as connection:
        require_passed_build(connection)
        recorded = read_decisions(connection)
        entries = _parse(file, table, _Listings(connection, recorded))
        added = _news(entries, [_recorded_entry(row) for row in recorded])
        if not added:
            return Imported(None, 0, len(entries))
        answer_id = record_answer(
            connection,
            f"Imported {len(added):,} of the rows of {file.name}",
            decisions=[entry for entry in added if isinstance(entry, Decision)],
            words=[entry for entry in added if isinstance(entry, Word)],
            source="import",
        )
    return Imported(answer_id, len(added), len(entries) - len(added))


class _Listings:
    """Finds the listing that a row means, and refuses when the row's cells disagree."""

    def __init__(self, connection: Connection, recorded: list[dict[str, Any]]) -> None:
        found = rows(
            connection,
            """
            select listing_id, parts.retailer, parts.sku, is_current, list(items.title) as titles
            from identity.listing_parts as parts
            join identity.listing_items using (listing_id)
            join raw.items on listing_items.item_id = items.item_id
            group by all
            """,
        )
        self._by_id = {row["listing_id"]: row for row in found}
        self._by_sku = {(row["retailer"], row["sku"]): row for row in found if row["is_current"]}
        # A voided run can take away a listing that a decision names, and it may come back.
        self._decided = {row[key] for row in recorded for key in ("listing_id", "other_listing_id")}

    def find(self, cells: Cells, columns: tuple[str, ...]) -> str | None:
        retailer, sku, title, listing_id = (cells[column] for column in columns)
        if not (retailer or sku or listing_id):
            return None
        listing = self._by_id.get(listing_id) or self._by_sku.get((retailer, sku))
        if not listing:
            if listing_id and listing_id in self._decided and not sku:
                return str(listing_id)
            named = f"SKU {sku!r} at {retailer!r}" if sku else f"the id {listing_id!r}"
            raise PadelScoutError(
                f"No listing has {named}. Give a feed's key and a SKU, or a listing's id, as in "
                "catalogue.listings. After an ingest, build first."
            )
        if (retailer or listing["retailer"], sku or listing["sku"]) != (
            listing["retailer"],
            listing["sku"],
        ):
            raise PadelScoutError(
                f"Listing {listing_id} is SKU {listing['sku']!r} at {listing['retailer']!r}. "
                "Clear the id, or the retailer and the SKU."
            )
        # Shops reuse SKUs, so a file from another workspace may mean another product.
        if title and _plain(title) not in map(_plain, listing["titles"]):
            raise PadelScoutError(
                f"SKU {listing['sku']!r} is {listing['titles'][0]!r} here, not {title!r}. "
                "If it is the same product, clear the title."
            )
        return str(listing["listing_id"])


def _parse(
    file: Path, table: list[tuple[int, dict[str, str | None]]], listings: _Listings
) -> list[Entry]:
    entries, mistakes = [], []
    for number, row in table:
        try:
            entries.append(
                _entry({k: cell and unescape(cell) for k, cell in row.items()}, listings)
            )
        except PadelScoutError as error:
            mistakes.append(f"  row {number}: {error}")
    if mistakes:
        if (more := len(mistakes) - _MOST_MISTAKES) > 0:
            mistakes[_MOST_MISTAKES:] = [f"  and {more:,} more"]
        raise PadelScoutError(
            "\n".join([f"Nothing was imported. {file} needs mending:", *mistakes])
        )
    return entries


def _entry(cells: Cells, listings: _Listings) -> Entry:
    verdict = _code(cells["verdict"])
    foreign = (*_LISTING, *_OTHER_LISTING, "racket_name", "scope") if verdict == "word" else _WORD
    if stray := next((column for column in foreign if cells[column]), None):
        raise PadelScoutError(
            f"{stray} does not go with the verdict {verdict!r}. A word's verdict is `word`."
        )
    if verdict == "word":
        return Word(cells["phrase"] or "", _code(cells["role"]), cells["brand"], cells["means"])
    if not (listing_id := listings.find(cells, _LISTING)):
        raise PadelScoutError("It names no listing. Fill in retailer and sku, or listing_id.")
    other_id = listings.find(cells, _OTHER_LISTING)
    scope = _code(cells["scope"]) or None
    return Decision(verdict, listing_id, other_id, cells["racket_name"], scope)


def _recorded_entry(row: Cells) -> Entry:
    kind = Word if row["verdict"] == "word" else Decision
    return kind(*(row[field.name] for field in fields(kind)))


def _news(entries: list[Entry], recorded: list[Entry]) -> list[Entry]:
    # If the file moves listings, keep every row: each refers to the rackets as they were then.
    if any(isinstance(entry, Decision) and entry.scope for entry in entries):
        unmatched = Counter(recorded)
        return [entry for entry in entries if not _take(unmatched, entry)]
    in_force = _latest(recorded)
    news = {entry for key, entry in _latest(entries).items() if in_force.get(key) != entry}
    # Of two equal rows in the file, keep the later.
    return [entry for entry in dict.fromkeys(reversed(entries)) if entry in news][::-1]


def _take(counts: Counter[Entry], entry: Entry) -> bool:
    counts[entry] -= 1
    return counts[entry] >= 0


def _latest(entries: Iterable[Entry]) -> dict[Hashable, Entry]:
    return {subject: entry for entry in entries for subject in _subjects(entry)}


def _subjects(entry: Entry) -> Iterator[Hashable]:
    """What the entry has the last word on, until a later one speaks of the same."""
    if isinstance(entry, Word):
        yield "word", entry.phrase, entry.brand
        return
    if entry.verdict != "different" and entry.scope not in ("racket", "rest"):
        yield "place" if entry.verdict in PLACING_VERDICTS else "name", entry.listing_id
    if entry.other_listing_id:
        yield frozenset((entry.listing_id, entry.other_listing_id))


def _code(cell: str | None) -> str:
    return _plain(cell or "").replace(" ", "_")


def _plain(text: str) -> str:
    """As a cell of this text would be read, so that the two can be compared."""
    return tidy(text).casefold()
