"""The dates in a column of an export, read for certain or not at all."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from ingest._dates import Dates, Order
from warehouse import clock


class WrittenDates:
    """Is 03/04/26 in March or April? The file's other dates decide, and then `order`."""

    def __init__(self, every_date: Iterable[str], order: Order | None = None) -> None:
        self._dates = Dates(every_date, UTC)
        self._order = self._dates._order or order

    def readings(self, text: str) -> set[datetime]:
        """One moment if the text is clear, two if it is ambiguous, and none if it is no date."""
        if compact := re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text):
            text = "-".join(compact.groups())
        # The reader of mail dates knows CJ's 19-Jan-2026 only with spaces.
        text = re.sub(r"^(\d\d?)-([A-Za-z]{3})-(?=\d)", r"\1 \2 ", text)
        return {clock.to_utc(each) for each in self._dates._readings(text, self._order) if each}
