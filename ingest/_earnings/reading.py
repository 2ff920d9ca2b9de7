"""A file of transactions, read whole or not at all."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from ingest._dates import Order
from ingest._earnings.columns import DIALECT, network_of
from ingest._written_dates import WrittenDates
from ingest.batches import ROW
from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.findings import Findings, quoted
from ingest.prices import Price, currencies, decimal_mark, read_price
from ingest.tables import read_table
from ingest.values import fold
from warehouse import clock
from warehouse.errors import PadelScoutError
from warehouse.feed_choices import DecimalMark
from warehouse.settings.feeds import FeedSettings

_LONGEST_TEXT = 300
# A network's clock may be in any zone.
_CLOCK_SLACK = timedelta(days=1)
_NEGATIVE = re.compile(r"([^\d(.,]{0,6})[-−–] ?(.+)|()\((.+)\)|()(.*\d)[-−–]")

Cells = dict[str, Any]


@dataclass(frozen=True)
class Hints:
    """What the operator says of a file that does not say it itself."""

    network: str | None = None
    currency: str | None = None
    decimal: DecimalMark | None = None
    dates: Order | None = None


@dataclass(frozen=True)
class Transaction:
    """Its fields are the columns of raw.earnings_rows."""

    network: str | None
    transaction_id: str
    part: str
    original_id: str | None
    sold_at: datetime
    changed_at: datetime | None
    status: str | None
    commission: Decimal
    sale_amount: Decimal | None
    currency: str
    reference: str | None
    advertiser: str | None
    advertiser_id: str | None


@dataclass(frozen=True)
class Export:
    transactions: list[Transaction]
    is_currency_assumed: bool
    repeated_rows: int


def read_export(file: Path, hints: Hints, own_currency: str) -> Export:
    findings = Findings()
    rows = list(_rows(file, findings))
    if malformed := findings.set_aside.get("malformed"):
        raise PadelScoutError(f"In {file.name}, {malformed.examples[0]}. Mend that row.")
    reader = _RowReader(rows, findings.columns, hints, own_currency)
    found: dict[object, tuple[int, Transaction]] = {}
    parts: Counter[object] = Counter()
    for row in rows:
        try:
            read = reader.read(row)
        except ValueError as fault:
            raise PadelScoutError(f"Row {row[ROW]} of {file.name} {fault}") from None
        key = read.network or fold(read.advertiser or ""), read.transaction_id
        # Daisycon has a row for each product of a sale, and two may be just alike.
        if read.network == "daisycon" and not read.part:
            parts[key] += 1
            read = replace(read, part=f"row {parts[key]}")
        number, first = found.setdefault((key, read.part), (row[ROW], read))
        if first != read:
            raise PadelScoutError(
                f"Rows {number} and {row[ROW]} of {file.name} give different accounts of "
                f"transaction {quoted(read.transaction_id)}. Import each export by itself. If they "
                'are parts of one sale, number them in a column "part_id".'
            )
    transactions = [transaction for _, transaction in found.values()]
    return Export(transactions, reader.is_currency_assumed, len(rows) - len(found))


def _rows(file: Path, findings: Findings) -> Iterator[Cells]:
    try:
        for batch in read_table(Body.of(file), FeedSettings(location=str(file)), DIALECT, findings):
            for row in batch.iter_rows(named=True):
                # A line of totals has neither a date nor a number of its own.
                if re.search(r"\d", f"{row['id']}{row['date']}") or row["status"]:
                    yield row
    except FeedError as error:
        # The table reader's mends name a feed's settings, which an import does not have.
        if str(error).startswith("Two columns could be"):
            raise PadelScoutError(
                f"{file.name} has two columns of commission. Delete the one that you are not paid."
            ) from None
        raise PadelScoutError(re.sub(", or name its encoding.*", ".", str(error))) from None


class _RowReader:
    """Raises ValueError with the rest of a sentence that starts with the row."""

    def __init__(
        self, rows: Sequence[Cells], headers: dict[str, str], hints: Hints, own_currency: str
    ) -> None:
        def column(*fields: str) -> set[str]:
            return {text for row in rows for field in fields if (text := row.get(field))}

        amounts = (_signed(text)[1] for text in column("price", "list_price"))
        self._mark = hints.decimal or decimal_mark(filter(None, amounts))
        self._dates = WrittenDates(column("date", "validated", "modified"), hints.dates)
        self._network = hints.network or network_of(headers)
        self._has_parts = headers.get("part") not in (None, headers.get("id"))
        is_in_dollars = fold(headers.get("price", "")).endswith("amountusd")
        self._column_unit = "USD" if is_in_dollars else None
        self._hints, self._own_currency = hints, own_currency
        self._latest = clock.now() + _CLOCK_SLACK
        self.is_currency_assumed = False

    def read(self, row: Cells) -> Transaction:
        commission, unit = self._amount(row["price"] or "", "commission")
        sale_amount, sale_unit = self._amount(row.get("list_price") or "0", "sale amount")
        stated = [unit or self._column_unit, row.get("currency")]
        currency = self._currency(*(stated if any(stated) else [sale_unit]))
        is_sale_known = row.get("list_price") and currency in currencies(sale_unit or currency)
        sold_at = self._sold_at(row["date"] or "")
        part = f"part {_number(row['part'])}" if self._has_parts and row["part"] else ""
        # A refund may bear the number of its sale, and must not take that sale's place.
        if commission < 0:
            part = f"{part} refund of {sold_at:%Y-%m-%d}".strip()
        return Transaction(
            network=fold(row.get("network") or self._network or "")[:_LONGEST_TEXT] or None,
            transaction_id=_number(row["id"]),
            part=part,
            original_id=_number(row["original"]) if row.get("original") else None,
            sold_at=sold_at,
            changed_at=self._changed_at(row),
            commission=commission,
            sale_amount=sale_amount if is_sale_known else None,
            currency=currency,
            **{
                field: (row.get(field) or "")[:_LONGEST_TEXT] or None
                for field in ("status", "reference", "advertiser", "advertiser_id")
            },
        )

    def _amount(self, text: str, name: str) -> tuple[Decimal, str | None]:
        sign, price = _signed(text)
        if not price:
            raise ValueError(f"has {quoted(text)} for its {name}. Write an amount, as 12.50.")
        if (cents := price.cents(self._mark)) is None:
            raise ValueError(
                f"has {quoted(text)} for its {name}, whose mark may part decimals or thousands. "
                "Say which the file uses with --decimal point or --decimal comma."
            )
        return Decimal(sign * cents).scaleb(-2), price.unit

    def _currency(self, *units: str | None) -> str:
        if not (stated := [unit for unit in units if unit]):
            self.is_currency_assumed |= not self._hints.currency
            return self._hints.currency or self._own_currency
        possible = set.intersection(*map(currencies, stated))
        if len(possible) == 1:
            return possible.pop()
        if (likely := self._hints.currency or self._own_currency) in possible:
            self.is_currency_assumed |= not self._hints.currency
            return likely
        mend = "Name it with --currency." if possible else "Write one code, as EUR."
        raise ValueError(f"has {' and '.join(map(quoted, stated))} for its currency. {mend}")

    def _sold_at(self, text: str) -> datetime:
        readings = self._dates.readings(text)
        if len(readings) > 1:
            raise ValueError(
                f"has the date {quoted(text)}, which may have the day or the month first. "
                "Say which with --dates day-first or --dates month-first."
            )
        if not readings or max(readings) > self._latest:
            fault = "is in the future" if readings else "cannot be read"
            raise ValueError(f"has the date {quoted(text)}, which {fault}. Write it as 2026-01-31.")
        return readings.pop()

    def _changed_at(self, row: Cells) -> datetime | None:
        """It only helps to put exports in order, so one that is unclear is done without."""
        found = (self._dates.readings(row.get(field) or "") for field in ("validated", "modified"))
        clear = [min(readings) for readings in found if len(readings) == 1]
        return max((moment for moment in clear if moment <= self._latest), default=None)


def _signed(text: str) -> tuple[int, Price | None]:
    if negative := _NEGATIVE.fullmatch(text[:100]):
        return -1, read_price("".join(filter(None, negative.groups())))
    return 1, read_price(text)


def _number(text: str | None) -> str:
    """A spreadsheet drops leading zeros, and that must not make a second transaction."""
    if not text or len(text) > _LONGEST_TEXT:
        raise ValueError("has no usable id. Give each transaction a short one of its own.")
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", text, re.IGNORECASE):
        raise ValueError(
            f"has the id {quoted(text)}, which a spreadsheet rounded. "
            "Import the file as the network gave it."
        )
    return re.sub(r"^0*(\d+?)(?:[.,]0)?$", r"\1", text)
