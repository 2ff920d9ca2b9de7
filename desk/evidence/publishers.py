"""Add a publisher to the registry. It is an answer, so it can be undone."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from publicsuffixlist import PublicSuffixList

from desk.answers import record_rows
from desk.evidence.naming import named_brand
from research.addresses import FetchError, checked_url, host_of
from research.pages import normalise
from warehouse._rules import macro_sql
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

ROLES = {
    "maker": "a brand's own site",
    "tester": "independent, and plays with or measures the racket",
    "reviewer": "independent, but not known to hold the racket",
    "shop": "sells rackets",
    "other": "supports nothing",
}

_LONGEST_NAME = 60
_IS_ON_SITE = macro_sql("is_on_site", "?", "host")


def register_publisher(
    connection: Connection,
    site: str,
    role: str,
    *,
    name: str = "",
    family: str = "",
    brands: Sequence[str] = (),
    source: str = "desk",
) -> tuple[int, str]:
    """`site` is a host, perhaps with a path. Returns the answer's id and its summary."""
    host, path_prefix = _site(site)
    if role not in ROLES:
        raise PadelScoutError(f"{role!r} is not a role. Use one of: {', '.join(ROLES)}.")
    brands = [named_brand(connection, brand) for brand in brands if brand.strip()]
    if (role == "maker") != bool(brands):
        raise PadelScoutError("A maker needs the brands that it speaks for; no other role has any.")
    # A new role for a known site, or for a part of one, must not make it a second family.
    known = rows(
        connection,
        f"select publisher, family from gates.publishers where {_IS_ON_SITE} "
        "order by len(host) desc, path_prefix = ? desc",
        [host, path_prefix],
    )
    domain = _suffixes().privatesuffix(host)
    name = normalise(name) or (known[0]["publisher"] if known else host)
    family = re.sub(r"\s", "-", normalise(family).lower()) or (
        known[0]["family"] if known else domain
    )
    if max(len(name), len(family)) > max(_LONGEST_NAME, len(host)):
        raise PadelScoutError(f"Keep the name and the family to {_LONGEST_NAME} characters.")
    summary = f"{host}{path_prefix} is {name}: {role}, in the family {family}"
    publisher = {"host": host, "path_prefix": path_prefix, "publisher": name, "family": family}
    publisher |= {"role": role, "brands": "|".join(brands) or None}
    return record_rows(connection, summary, "publishers", "publisher_id", [publisher], source)


def _site(text: str) -> tuple[str, str]:
    try:
        url = checked_url(text if "://" in text else f"https://{text.strip()}")
    except FetchError as error:
        raise PadelScoutError(f"{text!r} is not a site, such as example.com. {error}") from None
    host = host_of(url).removeprefix("www.")
    if not _suffixes().privatesuffix(host):
        raise PadelScoutError(f"Anyone can have a site under {host}. Name the publisher's own.")
    return host, url.raw_path.decode().partition("?")[0].rstrip("/")


@cache
def _suffixes() -> Any:
    return PublicSuffixList()
