"""Find the rackets and brands in a morning's texts. The reader cuts names, and SQL reads them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ingest._reader import stored
from ingest._reader.reader import Reader
from research.watch._faults import write_each
from warehouse.connections import Connection, append, rows
from warehouse.workspace import Workspace


def record_names(workspace: Workspace) -> None:
    """A text that trips the reader or the rules gets no row, and is set aside as unreadable."""
    with workspace.read() as connection:
        texts = rows(connection, "select run_id, item_id, headline, text from watch.texts")
    write_each(workspace, {text["item_id"]: text for text in texts}, _write_names)


def names_no_racket(connection: Connection, title: str, text: str) -> bool:
    """This tells a notice from a short article that has a notice's words."""
    if not stored.is_built(connection):
        return False
    names = stored.built_reader(connection).read(f"{title}\n{text}").names
    return not any(name.is_certain for name in names)


def _write_names(connection: Connection, texts: Mapping[int, Mapping[str, Any]]) -> None:
    if stored.is_built(connection):
        reader, readings = stored.built_reader(connection), []
        for text in texts.values():
            with suppress(Exception):
                readings.append(_reading(reader, text))
        append(connection, "research.watch_readings", readings)
    append(connection, "research.watch_names", "from watch.names")


def _reading(reader: Reader, text: Mapping[str, Any]) -> dict[str, object]:
    reading = reader.read(f"{text['headline'] or ''}\n{text['text']}")
    names = [(name, {"line": name.line_number, "title": name.title}) for name in reading.names]
    return {
        "run_id": text["run_id"],
        "item_id": text["item_id"],
        "names": [place | {"brands": name.brands} for name, place in names],
        "compared_names": [place for name, place in names if name.is_compared],
        "brands": reading.brands,
        "attributes": reading.attributes,
    }
