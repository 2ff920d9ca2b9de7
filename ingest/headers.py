"""Which column of a table holds which field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ingest import limits
from ingest.batches import ATTRIBUTE, tidy
from ingest.errors import FeedError
from ingest.findings import quoted
from ingest.prices import currencies
from ingest.values import fold
from warehouse.settings.feeds import Columns

_UNIT = re.compile(r"(.+?)\s*(?:[(\[（]\s*([A-Z]{3}|(?i:eur|euros?)|[€£$])\s*[)\]）]|([€£$]))")


@dataclass(frozen=True)
class Dialect:
    """The headers that a format gives each field, the most trusted first, parted by commas."""

    fields: Mapping[str, str]
    # The headers to keep as attributes. None keeps every column that is not a field.
    attributes: str | None = None
    # Whether a blank cell falls back on the field's next header.
    falls_back: bool = False
    required: Sequence[str] = ("sku", "title", "price")


@dataclass(frozen=True)
class Header:
    names: list[str]
    # For each field and each "@attribute", the positions of its columns.
    positions: dict[str, list[int]]
    missing: list[str]

    @property
    def currency(self) -> str | None:
        """As in "Price (EUR)"."""
        prices = self.positions.get("price")
        return _split_unit(self.names[prices[0]])[1] if prices else None


def match_header(row: Sequence[str], dialect: Dialect, chosen: Columns) -> Header:
    names = [tidy(cell[:200]) for cell in row[: limits.COLUMNS + 1]]
    where: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        where.setdefault(_key(name), []).append(position)
    where.pop("", None)

    mapping: dict[str, str] = chosen.model_dump(exclude_none=True)
    positions = {field: _chosen(name, names, where) for field, name in mapping.items()}
    taken = {position for found in positions.values() for position in found}
    for field, headers in dialect.fields.items():
        keys = dict.fromkeys(fold(header) for header in headers.split(","))
        found = [where[key] for key in keys if key in where and taken.isdisjoint(where[key])]
        if found and field not in mapping:
            positions[field] = (
                [p for same in found for p in same] if dialect.falls_back else found[0]
            )

    taken = {position for found in positions.values() for position in found}
    kept = dialect.attributes and {fold(name) for name in dialect.attributes.split(",")}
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


def _chosen(name: str, names: list[str], where: dict[str, list[int]]) -> list[int]:
    exact = [position for position, found in enumerate(names) if name and found == name]
    return exact or where.get(_key(name), [])


def _key(name: str) -> str:
    # Google writes "g:price", and "shipping(country:price)".
    return fold(re.sub(r"^g:|(?<=shipping) ?\(.*:.*\)$", "", _split_unit(name)[0].lower()))


def _split_unit(name: str) -> tuple[str, str | None]:
    match = _UNIT.fullmatch(name)
    unit = match and (match[2] or match[3])
    return (match[1], unit) if match and unit and currencies(unit) else (name, None)
