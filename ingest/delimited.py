"""The rows of CSV and its kin, as people really save them."""

import csv
import io
from collections.abc import Iterator

from ingest import limits
from ingest.prices import read_price

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}

csv.field_size_limit(max(csv.field_size_limit(), limits.ITEM_CHARACTERS + 1))


class Rows:
    """Gives each row with its line number. A stray quote spoils its own line and no other."""

    def __init__(self, text: io.TextIOBase, separator: str) -> None:
        self._text = text
        self._separator = separator
        self._held: list[str] = []
        self._put_back: list[str] = []
        self._row_size = 0
        # Whether the last line had no line end, as when an upload stops halfway.
        self.ends_abruptly = False

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        number = 1
        while True:
            try:
                for row in csv.reader(
                    self._lines(), delimiter=self._separator, skipinitialspace=True, strict=True
                ):
                    if len(self._held) > 1 and self._are_rows_themselves(len(row)):
                        raise csv.Error
                    yield number, row
                    number += len(self._held)
                    self._held, self._row_size = [], 0
                return
            except csv.Error:
                line, *later = self._held
                self._put_back += reversed(later)
                self._held, self._row_size = [], 0
                yield number, self._split_alone(line.rstrip("\n"))
                number += 1

    def _lines(self) -> Iterator[str]:
        read = self._text.readline
        while line := self._put_back.pop() if self._put_back else read(limits.ITEM_CHARACTERS + 1):
            self._row_size += len(line)
            if self._row_size > limits.ITEM_CHARACTERS:
                raise limits.exceeded(
                    limits.ITEM_CHARACTERS,
                    "characters in one row",
                    hint="Look for a quotation mark that is never closed.",
                )
            self._held.append(line)
            self.ends_abruptly = line[-1] != "\n"
            yield line.rstrip(" \n") + "\n" if line.endswith((" \n", " ")) else line

    def _are_rows_themselves(self, width: int) -> bool:
        """Two stray quotes join the rows between them, and the first takes the last one's price."""
        lines = [line.rstrip("\n").split(self._separator) for line in self._held]
        return all(len(cells) == width for cells in lines) and any(
            all(map(read_price, column)) for column in zip(*lines, strict=True)
        )

    def _split_alone(self, line: str) -> list[str]:
        if line.count('"') % 2 or self._separator == "\t":
            return line.split(self._separator)
        return next(csv.reader([line], delimiter=self._separator, skipinitialspace=True))
