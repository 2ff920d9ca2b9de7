"""One spelling for a URL, so that a tracking code or a slash does not make a page new."""

import re
from urllib.parse import unquote

_URL = re.compile(
    r"(?:https?://)?(?:www\.)?([^/?#]*?)\.?(?::80|:443)?(/[^?#]*)?(?:\?([^#]*))?(?:#.*)?",
    re.IGNORECASE | re.DOTALL,
)
_TRACKING = re.compile(r"(utm_\w+|mc_\w+|fbclid|gclid|srsltid|phpsessid)=", re.IGNORECASE)
_RANGE_END = re.compile(r"(?<=\?)(from=\d+)&to=\d+")


def page_key(url: str) -> str:
    parts = _URL.fullmatch(url.strip())
    assert parts
    host, path, query = parts.groups(default="")
    kept = sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    return host.lower() + unquote(path).rstrip("/") + ("?" + "&".join(kept) if kept else "")


def _without_tracking(url: str) -> str:
    """The address to fetch: as it was written, less its tracking codes and its fragment."""
    page, _, query = url.strip().partition("#")[0].partition("?")
    kept = [pair for pair in query.split("&") if pair and not _TRACKING.match(pair)]
    return page + ("?" + "&".join(kept) if kept else "")


def part_key(url: str) -> str:
    """Shopify names a sitemap file by its first and last product, so each new one renames it."""
    return _RANGE_END.sub(r"\1", page_key(url))


def site_of(url: str) -> str:
    return re.split(r"[/?]", page_key(url), maxsplit=1)[0]
