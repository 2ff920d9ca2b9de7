"""The rows of CSV and its kin, as people really save them."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress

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
        self._put_back = ""
        self._row_size = 0
        # Whether the last line had no line end, as when an upload stops halfway.
        self.ends_abruptly = False

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        number = 1
        while True:
            try:
                for row in self._reader(self._lines()):
                    if len(self._held) > 1 and self._are_rows_themselves(len(row)):
                        raise csv.Error
                    yield number, row
                    number += len(self._held)
                    self._held, self._row_size = [], 0
                return
            except csv.Error:
                held, self._held, self._row_size = self._held, [], 0
                # A quote opened in a line between would run on to the same fault, so only the
                # last line may start a longer row. Trying each again would take quadratic time.
                self._put_back = held.pop() if len(held) > 1 else ""
                for index, line in enumerate(held):
                    self.ends_abruptly = line[-1] != "\n"
                    yield number, (index and self._strictly(line)) or self._split_alone(line)
                    number += 1

    def _lines(self) -> Iterator[str]:
        while line := self._put_back or self._text.readline(limits.ITEM_CHARACTERS + 1):
            self._put_back = ""
            self._row_size += len(line)
            if self._row_size > limits.ITEM_CHARACTERS:
                if len(self._held) > 1 and self._are_rows_themselves(None):
                    self._held.append(line)
                    raise csv.Error
                raise limits.exceeded(
                    limits.ITEM_CHARACTERS,
                    "characters in one row",
                    hint="Look for a quotation mark that is never closed.",
                )
            self._held.append(line)
            self.ends_abruptly = line[-1] != "\n"
            yield _trimmed(line)

    def _reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self._separator, skipinitialspace=True, strict=True)

    def _strictly(self, line: str) -> list[str] | None:
        with suppress(csv.Error):
            return next(self._reader([_trimmed(line)]))
        return None

    def _are_rows_themselves(self, width: int | None) -> bool:
        """Two stray quotes join the rows between them, and the first takes the last one's price."""
        lines = [line.rstrip("\n").split(self._separator) for line in self._held]
        return all(len(cells) == (width or len(lines[0])) for cells in lines) and any(
            all(map(read_price, column)) for column in zip(*lines, strict=True)
        )

    def _split_alone(self, line: str) -> list[str]:
        line = line.rstrip("\n")
        if line.count('"') % 2 or self._separator == "\t":
            return line.split(self._separator)
        return next(csv.reader([line], delimiter=self._separator, skipinitialspace=True))


def _trimmed(line: str) -> str:
    return line.rstrip(" \n") + "\n" if line.endswith((" \n", " ")) else line
