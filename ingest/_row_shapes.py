"""Which rows of a table are whole. In one that is not, the price may be half of one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice

from ingest import limits
from ingest.batches import _MONEY
from ingest.findings import Findings, quoted
from ingest.headers import Header

_SAMPLE_ROWS = 50
_DECIMALS = re.compile(r"([.,])([0-9]*)[^0-9.,]*$")
_BARCODE_OR_LINK = re.compile(r"[0-9]{8,14}$|https?://")


def whole_rows(
    rows: Iterator[tuple[int, list[str]]],
    header: Header,
    separator: str | None,
    findings: Findings,
    ends_abruptly: Callable[[], bool],
) -> Iterator[tuple[int, list[str], int]]:
    """A row of another width than its neighbours has lost or gained a separator somewhere.

    Its price may then be the first half of "189,95", or another column's number.
    """
    width, money = len(header.names), header._positions_of(*_MONEY)
    sample = [
        (number, row[: limits.COLUMNS + 1], ends_abruptly())
        for number, row in islice(rows, _SAMPLE_ROWS)
    ]
    widths = Counter(len(row) for _, row, _ in sample if any(row))
    all_trail = all(found > width for found in widths) and len(widths) == 1
    # Some programs leave out the blank cells at the end of a row.
    is_ragged = sum(n for found, n in widths.items() if found < width) > widths.total() / 10
    may_hide_a_comma = separator == "," and widths and (is_ragged or all_trail)
    splits = _SplitPrices(header, [row for _, row, _ in sample]) if may_hide_a_comma else None
    endings = _Endings(header) if separator and width - 1 in money else None
    later = ((number, row, ends_abruptly()) for number, row in rows)
    for count, (number, row, is_unended) in enumerate(chain(sample, later)):
        if count > 2 * limits.ITEMS:
            raise limits.exceeded(limits.ITEMS, "items")
        content = "".join(row)
        if not content or content.isspace():
            continue
        if len(row) > width:
            fits = all_trail and len(row) in widths and not any(row[width:])
        else:
            fits = len(row) == width or (is_ragged and not is_unended)
        is_cut = fits and endings and len(row) == width and endings.is_cut(row, is_unended)
        if not fits:
            fault = f"has {len(row)} cells, and the header {width}"
        elif splits and (price := splits.find(row)):
            fault = f"may hold the price {quoted(price)} in two cells; put prices in quotes"
        elif is_cut and width - 1 in header._positions_of("price", "sale_price"):
            fault = f"ends the file at {quoted(row[-1])}, which looks cut short; fetch it again"
        else:
            if is_cut:
                field = (
                    "shipping" if width - 1 in header._positions_of("shipping") else "list_price"
                )
                findings.leave_blank(field, 1, [f"row {number}: {quoted(row[-1])} looks cut short"])
                row = row[:-1]
            yield number, row + [""] * (width - len(row)), len(content) + width
            continue
        findings.put_aside("malformed", 1, [f"row {number} {fault}"])


class _SplitPrices:
    """Finds a decimal comma that was taken for a separator, where rows' widths cannot show it."""

    def __init__(self, header: Header, sample: list[list[str]]) -> None:
        self._money = header._positions_of(*_MONEY)
        self._anchors = header._positions_of("gtin", "url", "image_url")
        widths = Counter(len(row) for row in sample if any(row))
        self._usual_width = min(widths, key=lambda width: (-widths[width], width))
        # The columns in which a number of two digits is no surprise.
        self._numeric = {*self._money, *header._positions_of("availability", "quantity")} | {
            position + 1
            for row in sample
            for position in self._money
            if "".join(row[position + 1 : position + 2]).isdigit()
            and not self._looks_split(row, position)
        }

    def find(self, row: list[str]) -> str | None:
        for position in self._money:
            if (
                self._looks_split(row, position)
                and (len(row) > self._usual_width or position + 1 not in self._numeric)
                and not self._is_in_step(row, position)
            ):
                return ",".join(row[position : position + 2])
        return None

    def _looks_split(self, row: list[str], position: int) -> bool:
        # A blank last cell is odd where blank cells are left off, so less will do then.
        cents = "[0-9]{1,2}" if len(row) > self._usual_width and not row[-1] else "[0-9]{2}"
        cells = ",".join(row[position : position + 2])
        return bool(
            re.fullmatch(rf"[^0-9.,]{{0,4}}(?:[0-9]\.)?[0-9]+,{cents}[^0-9,]{{0,4}}", cells)
        )

    def _is_in_step(self, row: list[str], position: int) -> bool:
        """A later barcode or link that stands in its own column shows that nothing moved."""
        return any(
            position < at < len(row) and _BARCODE_OR_LINK.match(row[at]) for at in self._anchors
        )


class _Endings:
    """Finds a file that stops inside an amount: the last has fewer decimals than all the others."""

    def __init__(self, header: Header) -> None:
        self._price = header._positions_of(*_MONEY)[0]
        self._last_cells: set[str] = set()
        self._prices: set[str] = set()

    def is_cut(self, row: list[str], is_unended: bool) -> bool:
        if self._price < len(row) - 1:
            self._prices.add(row[self._price])
        if not is_unended:
            self._last_cells.add(row[-1])
            return False
        others = [_decimals(text) for text in _amounts(self._last_cells) or _amounts(self._prices)]
        # Zero is written without decimals, whatever the other amounts have.
        is_an_amount = re.search("[1-9]|0[.,]$", row[-1])
        if not others or not is_an_amount or not all(mark for mark, _ in others):
            return False
        mark, digits = _decimals(row[-1])
        # Cut at "1.24", the amount 1.249,95 seems to have decimals, behind the wrong mark.
        return mark not in dict(others) or digits < min(2, *(count for _, count in others))


def _amounts(texts: set[str]) -> list[str]:
    return [text for text in texts if re.search("[0-9]", text)]


def _decimals(text: str) -> tuple[str, int]:
    match = _DECIMALS.search(text[:50].strip().removesuffix("r."))
    return (match[1], len(match[2])) if match else ("", 0)
