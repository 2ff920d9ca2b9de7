"""What every format's reader gives: the feed's cells as tidy text, a bounded batch at a time.

A batch has a column for each field that the feed has, named as in a `table` feed, a column
"@name" for each of the shop's attributes, and "#", by which a message can point at an item.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

import polars as pl

from ingest import limits
from ingest._garbled import ungarbled

ROWS = 5_000
CHARACTERS = 4_000_000
ATTRIBUTE = "@"
ROW = "#"
_MONEY = ("price", "list_price", "sale_price", "shipping")
# Parts the cells of a field that has several columns. Tidy text holds no control codes.
_BETWEEN_CELLS = "\x1f"
_COLUMNS = 200
_REMEMBERED = 2_000

_TAG = r"</?[a-zA-Z][a-zA-Z0-9:]*(?:\s[^<>]*)?/?>"
_ENTITY = r"&#?[a-zA-Z0-9]{1,10};"
_NO_VALUE = r"(?i:n/a|#n/a|null|nan|-|#(?:ref|value|div/0|name)[!?])"
_MAY_BE_UNTIDY = rf"[^ -~À-ÁÄ-ÿ€]|â€|^ | $|  |{_TAG}|{_ENTITY}|^{_NO_VALUE}$"
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CODE = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)", re.DOTALL | re.IGNORECASE)


def tidy(text: str) -> str:
    """One line of plain text, without markup, control codes or the scars of a wrong encoding."""
    text = ungarbled(text)
    if "<" in text:
        text = re.sub(_TAG, " ", _CODE.sub(" ", text))
    if "&" in text:
        # html.unescape alone would also turn a URL's "&copy=1" into "©=1".
        text = re.sub(_ENTITY, _unescape, text)
    if not text.isprintable() or "\u00ad" in text:
        text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", _UNSEEN.sub("", text))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return "" if re.fullmatch(_NO_VALUE, text) else text


# A backfill meets the same texts in every file.
_tidy_again = lru_cache(maxsize=10_000)(tidy)


def _unescape(entity: re.Match[str]) -> str:
    text = html.unescape(entity[0])
    return entity[0] if len(text) > 2 else text


def from_rows(
    names: Sequence[str], numbers: Sequence[int], rows: Iterable[Sequence[str]]
) -> pl.DataFrame:
    """Each row has a cell for each name. Few cells need tidying, and one pass finds those."""
    stated = list(chain.from_iterable(zip(*rows, strict=True)))
    cell = pl.col("cell")
    cells = pl.DataFrame({"cell": pl.Series(stated, dtype=pl.String)})
    is_long = cell.str.len_bytes() > limits.FIELD_CHARACTERS
    suspects = cells.select(pl.arg_where(cell.str.contains(_MAY_BE_UNTIDY) | is_long)).to_series()
    if len(suspects):
        texts = [stated[position] for position in suspects.to_list()]
        if max(map(len, texts)) > limits.FIELD_CHARACTERS:
            raise limits.exceeded(limits.FIELD_CHARACTERS, "characters in one field")
        tidied = [tidy(text) if len(text) > _REMEMBERED else _tidy_again(text) for text in texts]
        cells = cells.to_series().scatter(suspects, tidied).to_frame()
    filled, height = cells.select(pl.when(cell != "").then(cell)).to_series(), len(numbers)
    columns = {name: filled.slice(index * height, height) for index, name in enumerate(names)}
    return pl.DataFrame(columns | {ROW: pl.Series(numbers, dtype=pl.Int64)})


def from_records(records: Iterable[dict[str, str]]) -> Iterator[pl.DataFrame]:
    """For formats in which each item names its own fields."""
    batch: list[dict[str, str]] = []
    names: set[str] = set()
    first, size = 1, 0

    def made() -> pl.DataFrame:
        header = sorted(names | {"sku"})
        rows = ([record.get(name, "") for name in header] for record in batch)
        return from_rows(header, range(first, first + len(batch)), rows)

    for record in records:
        if len(record) > limits.COLUMNS:
            raise limits.exceeded(limits.COLUMNS, "columns")
        batch.append(record)
        names.update(record)
        size += sum(map(len, record.values()))
        if len(batch) >= ROWS or size >= CHARACTERS or len(names) >= _COLUMNS:
            yield made()
            batch, names, first, size = [], set(), first + len(batch), 0
    if batch:
        yield made()
