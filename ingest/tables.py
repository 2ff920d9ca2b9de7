"""Read a table, delimited or in a workbook, in the dialect of a format."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path

import polars as pl

from ingest import batches
from ingest._availability import _AccessFlags
from ingest._date_columns import _only_dates
from ingest._item_links import placeholders
from ingest._row_shapes import whole_rows
from ingest.bodies import Body
from ingest.decoding import open_text
from ingest.delimited import SEPARATORS, Rows
from ingest.errors import FeedError
from ingest.findings import Findings, quoted
from ingest.headers import Dialect, Header, check_header, match_header
from ingest.workbook import Workbook
from warehouse.settings.feeds import FeedSettings

Row = tuple[int, list[str]]

_ROWS_ABOVE_THE_HEADER = 30
_SAMPLE_CHARACTERS = 100_000
_ZERO = r"^[^1-9]*$"
_BARE_AMOUNT = r"^([0-9.,'’ ]+)$"
# The fields of which every column is kept, and what parts their cells.
_JOINED = {"gtin": "|"} | dict.fromkeys(
    ("availability", "quantity", "is_sold_out", "status", "is_withdrawn", "other_dates"),
    batches._BETWEEN_CELLS,
)


def read_table(
    body: Body, feed: FeedSettings, dialect: Dialect, findings: Findings
) -> Iterator[pl.DataFrame]:
    if body.is_workbook:
        header, rows = _find_sheet(Workbook(body), feed, dialect, findings)
        yield from _batches(header, rows, feed, findings, None, lambda: False)
        return
    with open_text(body, feed.encoding) as text:
        separator = _find_separator(text.read(_SAMPLE_CHARACTERS), feed, dialect)
    findings.layout = f"text parted by {SEPARATORS[separator]}"
    with open_text(body, feed.encoding) as text:
        lines = Rows(text, separator)
        header = _find_header(rows := iter(lines), feed, dialect)
        yield from _batches(header, rows, feed, findings, separator, lambda: lines.ends_abruptly)


def read_rows(
    file: Path, *, columns: Sequence[str] | Mapping[str, str], required: Sequence[str]
) -> list[tuple[int, dict[str, str | None]]]:
    """Any small table that a person saved: each row's number, and its cells. Blank is None.

    A mapping gives each column's possible headers, as a Dialect does.
    """
    headers = columns if isinstance(columns, Mapping) else {name: name for name in columns}
    dialect = Dialect(headers, required=required)
    findings = Findings()
    found = list(read_table(Body.of(file), FeedSettings(location=str(file)), dialect, findings))
    if malformed := findings.set_aside.get("malformed"):
        raise FeedError("unreadable", f"In {file}, {malformed.examples[0]}. Mend that row.")
    return [
        (row[batches.ROW], {name: row.get(name) for name in columns})
        for batch in found
        for row in batch.iter_rows(named=True)
    ]


def _find_separator(sample: str, feed: FeedSettings, dialect: Dialect) -> str:
    """The one under which the header makes most sense."""
    best, best_fit = ",", (-len(dialect.required), 0)
    for separator in sorted(SEPARATORS, key=sample[:1000].count, reverse=True):
        header = _find_header(Rows(io.StringIO(sample), separator), feed, dialect)
        if not header.missing:
            return separator
        if _fit(header) > best_fit:
            best, best_fit = separator, _fit(header)
    return best


def _find_sheet(
    workbook: Workbook, feed: FeedSettings, dialect: Dialect, findings: Findings
) -> tuple[Header, Iterator[Row]]:
    sheets = [sheet for sheet in workbook.sheets if feed.sheet in (None, sheet)]
    best: tuple[Header, Iterator[Row], str] | None = None
    for sheet in sheets:
        header = _find_header(rows := workbook.rows(sheet), feed, dialect)
        if best and not best[0].missing and not header.missing:
            best = None
            break
        if not best or _fit(header) > _fit(best[0]):
            best = header, rows, sheet
    if not best:
        raise FeedError(
            "ambiguous",
            f"The workbook's sheets are {', '.join(map(quoted, workbook.sheets[:20]))}. "
            'Name the one that holds the feed in its settings: sheet = "…".',
        )
    header, rows, sheet = best
    findings.layout = f"workbook, sheet {quoted(sheet)}"
    return header, workbook._with_amounts(rows, sheet, header._positions_of(*batches._MONEY))


def _find_header(rows: Iterable[Row], feed: FeedSettings, dialect: Dialect) -> Header:
    """Reads up to the header. If there is none, gives the row that is most like one."""
    best = Header([], {}, list(dialect.required))
    for _, row in islice(rows, _ROWS_ABOVE_THE_HEADER):
        header = match_header(row, dialect, feed.columns)
        if not header.missing:
            return header
        best = max(best, header, key=_fit)
    return best


def _fit(header: Header) -> tuple[int, int]:
    return -len(header.missing), sum(map(bool, header.names))


def _batches(
    header: Header,
    rows: Iterator[Row],
    feed: FeedSettings,
    findings: Findings,
    separator: str | None,
    ends_abruptly: Callable[[], bool],
) -> Iterator[pl.DataFrame]:
    if not any(header.names):
        raise FeedError("unreadable", "The file is empty.")
    check_header(header, feed.columns)
    _note_columns(header, findings)
    linked = {name: header._chosen(name.strip("{}")) for name in placeholders(feed.item_url)}
    header.positions.update({name: found for name, found in linked.items() if found})

    used = sorted({position for found in header.positions.values() for position in found})
    pick = itemgetter(*used, used[0])
    numbers: list[int] = []
    picked: list[tuple[str, ...]] = []
    size = 0
    flags = _AccessFlags()
    for number, row, length in whole_rows(rows, header, separator, findings, ends_abruptly):
        numbers.append(number)
        picked.append(pick(row)[:-1])
        size += length
        if len(numbers) >= batches.ROWS or size >= batches.CHARACTERS:
            yield _named(header, batches.from_rows(list(map(str, used)), numbers, picked), flags)
            numbers, picked, size = [], [], 0
    if numbers:
        yield _named(header, batches.from_rows(list(map(str, used)), numbers, picked), flags)


def _note_columns(header: Header, findings: Findings) -> None:
    for field, positions in header.positions.items():
        if field.startswith(batches.ATTRIBUTE):
            findings.attributes.add(field[1:])
        elif not placeholders(field):
            joint = " and " if _JOINED.get(field) == batches._BETWEEN_CELLS else ", else "
            findings.columns[field] = joint.join(header.names[p] for p in positions)


def _named(header: Header, cells: pl.DataFrame, flags: _AccessFlags) -> pl.DataFrame:
    columns = {batches.ROW: cells[batches.ROW]}
    for field, positions in header.positions.items():
        found = [flags.as_meant(field, header.names[at], cells[str(at)]) for at in positions]
        if field.startswith("possible_sale_"):
            found = list(map(_only_dates, found))
        if len(found) == 1:
            columns[field] = found[0]
        elif field == "shipping" and all(":" in header.names[at] for at in positions):
            # CJ has a column for each kind of place, and its header says how to read its rates.
            rates = pl.concat_str(
                [c.fill_null("") for c in found], separator=batches._BETWEEN_CELLS
            )
            is_stated = pl.coalesce(found).is_not_null()
            columns[field] = pl.select(pl.when(is_stated).then(rates)).to_series()
        elif field in _JOINED:
            joined = pl.concat_str(found, separator=_JOINED[field], ignore_nulls=True)
            columns[field] = pl.select(joined).to_series().replace("", None)
        else:
            if field == "list_price":
                found = [column.set(column.str.contains(_ZERO), None) for column in found]
            columns[field] = pl.select(pl.coalesce(found)).to_series()
    batch = pl.DataFrame(columns)
    # A currency in a header counts whatever the `currency` column says or leaves blank.
    if header.currency:
        own = pl.when(~pl.col("price").str.contains(_BARE_AMOUNT)).then(pl.lit(header.currency))
        batch = batch.with_columns(currency=pl.coalesce(columns.get("currency"), own))
    return batch.with_columns(
        pl.col(field).str.replace(_BARE_AMOUNT, f"$1 {unit.replace('$', '$$')}")
        for field in batches._MONEY
        if (unit := header._unit_of(field))
    )
