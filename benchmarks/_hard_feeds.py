"""Feeds whose rows all meet each other in some join. Each is a function of its size."""

import csv
import io
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from stdnum import ean

Row = dict[str, str]

_SHOPS = 5
_COLUMNS = ["sku", "title", "brand", "price", "url", "gtin", "mpn", "description"]
_TITLE = "Bullpadel Vertex 04 2025"
_UNDATED = "Bullpadel Vertex 04"
_DESCRIPTION = "pala de forma redonda, con balance bajo, goma blanda y carbono 12k, peso 365 g"
_LINES = ["Bullpadel Vertex", "Bullpadel Hack", "Nox Equation", "Head Speed", "Adidas Metalbone"]


@dataclass(frozen=True)
class Feed:
    text: str
    may_create: bool = True


@dataclass(frozen=True)
class Case:
    feeds: Callable[[int], list[Feed]]
    # In rows, unless the name says otherwise. The larger run is ten times this.
    size: int = 500


def _barcode(number: int = 0) -> str:
    digits = str(843_512_300_000 + number)
    return digits + ean.calc_check_digit(digits)


def _word(number: int) -> str:
    return "".join(random.Random(number).choices("bcdfglmnprstvz", k=7)).title()


def _own_title(number: int) -> str:
    return f"{_LINES[number % len(_LINES)]} {_word(number)} {2022 + number % 4}"


def _table(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for number, row in enumerate(rows):
        terms = {"price": f"{150 + number % 90}.95", "url": f"https://shop.example/{number}"}
        writer.writerow({"sku": f"S{number}", **terms, **row})
    return text.getvalue()


def _spread(row: Callable[[int], Row], *, shops: int = 1, trusted: int = _SHOPS) -> Case:
    """The rows, dealt out to `shops` feeds, of which the first `trusted` may create."""
    return Case(
        lambda count: [
            Feed(_table(map(row, range(shop, count, shops))), shop < trusted)
            for shop in range(shops)
        ]
    )


def _one_barcode(number: int) -> Row:
    return {"title": _own_title(number), "gtin": _barcode()}


def _one_title_and_barcode(number: int) -> Row:
    return {"title": _TITLE, "gtin": _barcode()}


def _one_undated_title(number: int) -> Row:
    return {"title": _UNDATED}


def _own_barcodes(number: int) -> Row:
    return {"title": _TITLE if number % 2 else _UNDATED, "gtin": _barcode(number)}


def _unpunctuated(count: int, length: int) -> list[Feed]:
    words, chance = _DESCRIPTION.replace(",", "").split(), random.Random(0)
    texts = (" ".join(chance.choices(words, k=length))[:length] for _ in range(count))
    rows = ({"title": _own_title(n), "description": text} for n, text in enumerate(texts))
    return [Feed(_table(rows))]


def _stray_quotes(count: int) -> list[Feed]:
    lines = (f'{number},Nox,1,18","ligera' for number in range(count))
    return [Feed("\n".join(["sku,title,price,size,description", *lines, ""]))]


def tiny() -> list[Feed]:
    """What it costs is the commands' fixed cost."""
    return [Feed(_table({"title": _own_title(number)} for number in range(5)))]


CASES = {
    "nothing shared": _spread(lambda n: {"title": _own_title(n), "gtin": _barcode(n)}),
    "one barcode": _spread(_one_barcode),
    "one barcode, five shops": _spread(_one_barcode, shops=_SHOPS),
    "one barcode, four may not create": _spread(_one_barcode, shops=_SHOPS, trusted=1),
    "one barcode, titles of one line": _spread(
        lambda n: {"title": f"{_UNDATED} {_word(n)} 2025", "gtin": _barcode()}
    ),
    "one part number, nearly all with a barcode": _spread(
        lambda n: {"title": _TITLE, "mpn": "PALA-1234", "gtin": _barcode(n) if n % 50 else ""}
    ),
    "one part number": _spread(lambda n: {"title": _own_title(n), "mpn": "PALA-1234"}),
    "one title and barcode": _spread(_one_title_and_barcode),
    "one title and barcode, five shops": _spread(_one_title_and_barcode, shops=_SHOPS),
    "one title and barcode, four may not create": _spread(
        _one_title_and_barcode, shops=_SHOPS, trusted=1
    ),
    "one title and barcode, five shops, prices far apart": _spread(
        lambda n: _one_title_and_barcode(n) | {"price": f"{20 + n * 37 % 900}.95"}, shops=_SHOPS
    ),
    "one title": _spread(lambda n: {"title": _TITLE}),
    "one undated title": _spread(_one_undated_title),
    "one undated title, four may not create": _spread(_one_undated_title, shops=_SHOPS, trusted=1),
    "one title, a barcode each": _spread(_own_barcodes),
    "one title beside longer ones": _spread(
        lambda n: {"title": f"{_UNDATED} {_word(n) if n % 2 else ''} 2025"}
    ),
    "one description": _spread(lambda n: {"title": _own_title(n), "description": _DESCRIPTION}),
    "descriptions of 10,000 characters, no punctuation": Case(
        lambda count: _unpunctuated(count, 10_000), size=10
    ),
    "100 such descriptions, by their length": Case(
        lambda length: _unpunctuated(100, length), size=1_000
    ),
    "stray quotes": Case(_stray_quotes, size=1_000),
}
