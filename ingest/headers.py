"""Which column of a table holds which field."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ingest import limits
from ingest.batches import ATTRIBUTE, tidy
from ingest.errors import FeedError
from ingest.findings import quoted
from ingest.prices import currencies
from ingest.values import fold
from warehouse.settings.feeds import Columns

_UNIT = re.compile(r"(.+?)\s*(?:[(\[（]\s*([A-Z]{3}|(?i:eur|euros?)|[€£$])\s*[)\]）]|([€£$]))")
_PRICE = re.compile(r"price|precio|prix|prezzo|preço|preis|prijs|pris", re.IGNORECASE)
# Notes on a price's header that say it is what a buyer pays. "Price (NET)" is not.
_RETAIL = ("PVP", "TTC", "IVA", "VAT", "BTW", "INC")
# Google's headers that may be followed by the names of their parts.
_WITH_PARTS = "(?<=shipping)|(?<=threshold)|(?<=structured.title)|(?<=structured.description)"
# A setting that names the column of stock leaves no other to contradict it.
_STOCK = {"quantity", "is_sold_out"}


@dataclass(frozen=True)
class Dialect:
    """The headers that a format gives each field, the most trusted first, parted by commas."""

    fields: Mapping[str, str]
    # The headers to keep as attributes. None keeps every column that is not a field.
    attributes: str | None = None
    # Whether a blank cell falls back on the field's next header.
    falls_back: bool = False
    required: Sequence[str] = ("sku", "title", "price")
    # Fields on the terms of the offer, for which every column with one of the headers counts.
    # Their columns stay attributes too, so that knowing one more header changes no content hash.
    _terms: Mapping[str, str] | None = None
    # Of these headers, the first that the table has is no attribute: it changes too often.
    _main_stock: str = ""
    # Finds the fields that a header's name alone does not settle.
    _find_more: "Callable[[Header], Mapping[str, list[int]]] | None" = None


@dataclass(frozen=True)
class Header:
    names: list[str]
    # For each field and each "@attribute", the positions of its columns.
    positions: dict[str, list[int]]
    missing: list[str]

    @property
    def currency(self) -> str | None:
        """As in "Price (EUR)"."""
        return self._unit_of("price")

    def _unit_of(self, field: str) -> str | None:
        found = self.positions.get(field)
        return _split_unit(self.names[found[0]])[1] if found else None

    def _positions_of(self, *fields: str) -> list[int]:
        return [position for field in fields for position in self.positions.get(field, ())]

    def _chosen(self, name: str) -> list[int]:
        """The columns that a setting means by this name."""
        exact = [at for at, found in enumerate(self.names) if name and found == name]
        return exact or [
            at for at, found in enumerate(self.names) if _key(found) == _key(name) != ""
        ]

    def _named(self, headers: str) -> list[int]:
        """The columns that have one of these headers, in the order of the headers."""
        keys = [_key(name) for name in self.names]
        return [
            at for key in _keys(headers) if key in keys for at, k in enumerate(keys) if k == key
        ]


def match_header(row: Sequence[str], dialect: Dialect, chosen: Columns) -> Header:
    names = [tidy(cell[:200]) for cell in row[: limits.COLUMNS + 1]]
    where: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        where.setdefault(_key(name), []).append(position)
    where.pop("", None)

    mapping: dict[str, str] = chosen.model_dump(exclude_none=True)
    positions = {field: Header(names, {}, [])._chosen(name) for field, name in mapping.items()}
    taken = {position for found in positions.values() for position in found}

    def free(headers: str) -> list[list[int]]:
        found = (where[key] for key in _keys(headers) if key in where)
        return [same for same in found if taken.isdisjoint(same)]

    for field, headers in dialect.fields.items():
        if (found := free(headers)) and field not in mapping:
            positions[field] = list(chain(*found)) if dialect.falls_back else found[0]
    taken.update(*positions.values())

    settled = mapping.keys() | (_STOCK if "availability" in mapping else set())
    more = {field: list(chain(*free(headers))) for field, headers in (dialect._terms or {}).items()}
    if dialect._find_more:
        known = {field: positions.get(field, []) + found for field, found in more.items()}
        more |= dialect._find_more(Header(names, positions | known, []))
    positions |= {field: found for field, found in more.items() if field not in settled}
    if "availability" not in mapping:
        taken.update(*free(dialect._main_stock)[:1])
    taken.update(positions.get("price", ()))

    kept = dialect.attributes and _keys(dialect.attributes)
    for key, same in where.items():
        if taken.isdisjoint(same) and (not kept or key in kept):
            positions[ATTRIBUTE + names[same[0]]] = same
    positions = {field: found for field, found in positions.items() if found}
    return Header(names, positions, [name for name in dialect.required if name not in positions])


def check_header(header: Header, chosen: Columns) -> None:
    """Refuses a header that lacks a column, or leaves a choice between two."""
    if len(header.names) > limits.COLUMNS:
        raise limits.exceeded(limits.COLUMNS, "columns")
    listed = ", ".join(quoted(name, 40) for name in [name for name in header.names if name][:30])
    for field, name in chosen.model_dump(exclude_none=True).items():
        if name and field not in header.positions:
            raise FeedError(
                "unreadable",
                f"columns.{field} names {name!r}, but the feed's columns are {listed}.",
            )
    if header.missing:
        mapping = ", ".join(f'{field} = "…"' for field in header.missing)
        mend = f" Check the format, or name them in the feed's settings: columns = {{ {mapping} }}."
        raise FeedError(
            "unreadable",
            f"The file has no column for {' or '.join(header.missing)}. Its columns are {listed}."
            + (mend if set(header.missing) <= set(Columns.model_fields) else ""),
        )
    for field in ("sku", "title", "price", "sale_price"):
        same = [header.names[position] for position in header.positions.get(field, [])]
        if len({_key(name) for name in same}) < len(same):
            raise FeedError(
                "ambiguous",
                f"Two columns could be the {field}: {' and '.join(map(quoted, same))}. "
                f"Rename one, or name the right one exactly in columns.{field}.",
            )


@lru_cache(maxsize=256)
def _keys(headers: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(fold, headers.split(","))))


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    # Google writes "g:price" and "shipping(country:price)", and PrestaShop "Active (0/1)".
    notes = rf"^g:|(?:{_WITH_PARTS}) ?\(.*:.*\)$|\(0 ?[/=].*\)$"
    return fold(re.sub(notes, "", _split_unit(name)[0].lower()))


def _split_unit(name: str) -> tuple[str, str | None]:
    if not (match := _UNIT.fullmatch(name)):
        return name, None
    if currencies(unit := match[2] or match[3]):
        return match[1], unit
    return name if _PRICE.fullmatch(match[1]) and unit not in _RETAIL else match[1], None
