"""A product's named properties, as a shop's API or page lists them."""

from collections.abc import Mapping

from ingest import batches
from ingest.formats.table import _DIALECT
from ingest.headers import _key, _keys

# A property never sets a price or the stock: only these may come from one.
_FIELDS = {key: name for name in ("brand", "gtin", "mpn") for key in _keys(_DIALECT.fields[name])}


def fields_of(properties: Mapping[str, str]) -> dict[str, str]:
    """Each is an attribute, unless its name is a table's header for the brand or a code."""
    names = {name: batches.tidy(name[:200]) for name, value in properties.items() if value}
    return {
        _FIELDS.get(_key(tidy), batches.ATTRIBUTE + tidy): properties[name]
        for name, tidy in names.items()
        if tidy
    }


def whole_characters(record: Mapping[str, str | None]) -> dict[str, str]:
    """JSON can spell half a character, which no table can hold."""
    return {
        name.encode(errors="replace").decode(): value.encode(errors="replace").decode()
        for name, value in record.items()
        if value
    }
