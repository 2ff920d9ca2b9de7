"""Keep readings in the warehouse, each under the hash of its text and of the reader.

A build renews those that a change made stale, and a page's is added as the page lands.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import pyarrow

from ingest._reader.lexicon import Row
from ingest._reader.reader import Reader
from ingest._reader.readings import Reading
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

_FLAGS = (
    *("is_plain", "is_labelled", "is_negated", "is_compared", "is_supposed", "is_hedged"),
    *("is_hearsay", "is_general", "is_of_another_thing", "is_one_of_two", "is_measured"),
)
_TEXT, _NUMBER, _FLAG = pyarrow.string(), pyarrow.int32(), pyarrow.bool_()
_MENTION = (
    dict.fromkeys(("claim_type", "attribute", "value"), _TEXT)
    | dict.fromkeys(("starts_at", "ends_at", "quote_starts_at", "quote_ends_at"), _NUMBER)
    | {"name_numbers": pyarrow.list_(_NUMBER)}
    | dict.fromkeys(_FLAGS, _FLAG)
)
_NAME = {"title": _TEXT, "brands": pyarrow.list_(_TEXT), "line_number": _NUMBER} | dict.fromkeys(
    ("is_headline", "is_leading", "is_certain"), _FLAG
)
_PASSAGE = {"starts_at": _NUMBER, "ends_at": _NUMBER, "fingerprint": pyarrow.int64()}
_SHARED = {
    "reading_id": _TEXT,
    "reader_hash": _TEXT,
    "names": pyarrow.list_(pyarrow.struct(_NAME)),
    "mentions": pyarrow.list_(pyarrow.struct(_MENTION)),
}
_PAGE = _SHARED | {
    "passages": pyarrow.list_(pyarrow.struct(_PASSAGE)),
    "sentence_starts": pyarrow.list_(_NUMBER),
    "brands": pyarrow.list_(_TEXT),
    "season": _NUMBER,
    "is_list": _FLAG,
    "addresses_a_model": _FLAG,
}
_TEXTS_A_BATCH = 500


def load_reader(words: Any, name_words: Any, values: Any) -> Reader:
    """From three relations: reading.words, reading.name_words and the specifications' values."""
    tables = words.order("word_number"), name_words.order("all"), values.order("all")
    return _reader(json.dumps([table.to_arrow_table().to_pylist() for table in tables]))


def built_reader(connection: Connection) -> Reader:
    """With the words of the last build."""
    require_built(connection)
    tables = ("reading.words", "reading.name_words", "seeds.specification_values")
    return load_reader(*map(connection.table, tables))


def is_built(connection: Connection) -> bool:
    """False between an upgrade and its first build, which then reads whatever has landed."""
    return bool(rows(connection, "from duckdb_tables() where table_name = 'page_rackets'"))


def require_built(connection: Connection) -> None:
    if not is_built(connection):
        raise PadelScoutError("This needs a build since the upgrade. Run `padelscout build`.")


def listing_text(reader: Reader, listing: Row) -> list[str]:
    """A line for each column that names an attribute, and then the description."""
    columns = listing["attributes"] or {}
    stated = columns.items() if isinstance(columns, Mapping) else columns
    lines = [
        f"{heading.replace('_', ' ').rstrip(': ')}: {' '.join(wording.split())}"
        for heading, wording in stated
        if wording and reader.names_an_attribute(heading)
    ]
    return lines + re.split(r"[\r\n]+", listing["description"] or "")


def read_listing(reader: Reader, listing: Row) -> tuple[str, Reading]:
    text = "\n".join([" ".join(listing["title"].split()), *listing_text(reader, listing)])
    return text, reader.read(text)


def read_page(reader: Reader, page: Row) -> tuple[str, Reading]:
    text = f"{page['title'] or ''}\n{page['text']}"
    ranks = {heading["line"] + 1: heading["rank"] for heading in page["headings"] or ()}
    return text, reader.read(text, language=page["language"], ranks=ranks)


def listing_readings(reader: Reader, listings: Any) -> pyarrow.Table:
    """Only what a shop can state of its own racket, and only the names that those are said of."""

    def stated(listing: Row) -> Reading:
        _, reading = read_listing(reader, listing)
        kinds = ("declared_specification", "positioning")
        mentions = [mention for mention in reading.mentions if mention.claim_type in kinds]
        used = {number for mention in mentions for number in mention.name_numbers or ()}
        names = [replace(name, is_certain=n in used) for n, name in enumerate(reading.names)]
        return Reading(names, mentions)

    return _table(reader, listings, stated, _SHARED)


def page_readings(reader: Reader, pages: Any) -> pyarrow.Table:
    return _table(reader, pages, lambda page: read_page(reader, page)[1], _PAGE)


def renewed(session: Connection, this: str, texts: Any, reader: Reader, read: Any) -> Any:
    """For a dbt model: last build's readings that still hold, and a new one for each other text."""
    schema, table = re.findall(r'"([^"]*)"', this)[-2:]
    known = "from duckdb_tables() where schema_name = ? and table_name = ?"
    if not rows(session, known, [schema, table]):
        return read(reader, texts)
    earlier = session.table(f"{schema}.{table}").filter(f"reader_hash = '{reader.hash}'")
    kept = earlier.join(texts, "reading_id", "semi")
    if kept.count("*").fetchall() == [(0,)]:
        return read(reader, texts)
    fresh = read(reader, texts.join(earlier, "reading_id", "anti"))
    return kept.union(session.from_arrow(fresh))


def _table(reader: Reader, texts: Any, read: Any, columns: Mapping[str, Any]) -> pyarrow.Table:
    schema = pyarrow.schema(columns)

    def stored(batch: Iterable[Row]) -> Iterator[Row]:
        for text in batch:
            reading = vars(read(text))
            nested = {
                key: list(map(vars, reading[key])) for key in ("names", "mentions", "passages")
            }
            yield reading | nested | {"reading_id": text["reading_id"], "reader_hash": reader.hash}

    batches = [
        pyarrow.RecordBatch.from_pylist(list(stored(batch.to_pylist())), schema)
        for batch in texts.to_arrow_table().to_batches(_TEXTS_A_BATCH)
    ]
    return pyarrow.Table.from_batches(batches, schema)


@lru_cache(maxsize=2)
def _reader(given: str) -> Reader:
    return Reader(*json.loads(given))
