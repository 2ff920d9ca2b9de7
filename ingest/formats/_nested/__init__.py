"""Any list of items in JSON or XML, read as the table that it would make.

A source gives an outline of the document, from which `item_paths` finds the items. `cells` flattens
each one. Only when all have been seen are the paths known, so the items wait on the disk until
`columns` has matched the paths with fields. `rows` then makes the table.
"""

import marshal
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from tempfile import TemporaryFile
from typing import IO

import polars as pl

from ingest import batches, limits, tables
from ingest._availability import _AccessFlags
from ingest.bodies import Body
from ingest.decoding import opening
from ingest.findings import Findings, quoted
from ingest.formats import google, table
from ingest.formats._nested import item_paths
from ingest.formats._nested.cells import Cells, Item, flatten
from ingest.formats._nested.columns import Layout, written_paths
from ingest.formats._nested.envelope import Envelope
from ingest.formats._nested.json_source import JsonSource
from ingest.formats._nested.rows import Rows
from ingest.formats._nested.trees import Node, Path, shown
from ingest.formats._nested.xml_source import XmlSource
from warehouse.settings.feeds import FeedSettings


def read(body: Body, feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    source = (
        XmlSource(body, feed.encoding)
        if opening(body).startswith("<")
        else JsonSource(body, feed.encoding, findings)
    )
    paths = item_paths.find(source.outline, feed)
    places = " and ".join(quoted(shown(path), 200) for path in paths[:10] if path)
    findings.layout = f"{source.name}, items at {places or 'the top'}"
    envelope = Envelope(source.outline, paths)
    with TemporaryFile() as file:
        spool = _Spool(file)
        spool.fill(source.items(paths), feed)
        del source
        malformed = findings.set_aside.get("malformed")
        envelope.require_the_whole_range(spool.count + (malformed.count if malformed else 0))
        if not spool.count:
            return
        layout = Layout(spool.own, spool.of_variants, feed)
        tables._note_columns(layout.header, findings)
        for name in layout.unmet:
            unmet = f"columns.{name} names {getattr(feed.columns, name)!r}, which no item has"
            findings.leave_blank(name, spool.count, [unmet])
        currency = envelope.currency
        rows, flags = Rows(layout, feed, currency), _AccessFlags()
        for cells in batches.from_records(row for item in spool for row in rows.of(item)):
            batch = _named(cells, layout, flags)
            if currency:
                stated = pl.col("currency") if "currency" in batch else pl.lit(None, pl.String)
                batch = batch.with_columns(currency=stated.fill_null(pl.lit(currency)))
            yield google._with_packs(table._settled(batch, feed))
        rows.require_certain_prices()


def _named(cells: pl.DataFrame, layout: Layout, flags: _AccessFlags) -> pl.DataFrame:
    """A batch has only the columns that its own items fill."""
    present = set(cells.columns)
    positions = layout.header.positions
    wanted = {at for f, found in positions.items() if f[0] != batches.ATTRIBUTE for at in found}
    blank = pl.lit(None, pl.String)
    cells = cells.with_columns(blank.alias(str(at)) for at in wanted if str(at) not in present)
    filled = {
        name: [at for at in found if at in wanted or str(at) in present]
        for name, found in positions.items()
    }
    header = replace(layout.header, positions={name: at for name, at in filled.items() if at})
    return tables._named(header, cells, flags)


@dataclass
class _Spool:
    file: IO[bytes]
    count: int = 0
    # The paths, in the order in which they were met.
    own: dict[Path, object] = field(default_factory=dict)
    of_variants: dict[Path, object] = field(default_factory=dict)

    def fill(self, nodes: Iterable[Node], feed: FeedSettings) -> None:
        selections = {path for path in written_paths(feed.columns).values() if "[" in path}
        rows = size = 0
        for node in nodes:
            item = flatten(node, feed, sorted(selections))
            self.own |= item.cells
            for variant in item.variants:
                self.of_variants |= variant
            if len(self.own) + len(self.of_variants) > limits.COLUMNS:
                raise limits.exceeded(limits.COLUMNS, "columns")
            if (rows := rows + max(1, len(item.variants))) > limits.ITEMS:
                raise limits.exceeded(limits.ITEMS, "items")
            # Each variant repeats its product.
            if (
                item.variants
                and (size := size + _size(item.cells) * len(item.variants)) > limits.UNPACKED_BYTES
            ):
                raise limits.exceeded(limits.UNPACKED_BYTES, "bytes after unpacking")
            packed = marshal.dumps(tuple(item))
            self.file.write(len(packed).to_bytes(8) + packed)
            self.count += 1

    def __iter__(self) -> Iterator[Item]:
        self.file.seek(0)
        for _ in range(self.count):
            yield Item(*marshal.loads(self.file.read(int.from_bytes(self.file.read(8)))))


def _size(cells: Cells) -> int:
    return sum(20 + sum(map(len, values)) for values in cells.values())
