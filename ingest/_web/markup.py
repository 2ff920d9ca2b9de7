"""From a page's bytes to its markup, and the address from which its links start."""

import re
from collections import Counter
from contextlib import suppress
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

from warehouse import _text

_CHARSET = re.compile(r"""(?:charset|encoding)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9-]{0,40})")
# These hold nothing, or end where the next one starts.
_UNNESTED = re.compile(
    "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr|path|circle|rect|use"
    "|p|li|dt|dd|tr|td|th|option"
)
# The parser looks through the open elements at each tag. This many looks take a second or two.
_MOST_LOOKS = 200_000_000


class TooDeepError(ValueError):
    """Parsing this markup would take minutes."""


def parse(markup: str) -> LexborHTMLParser:
    opened: list[str] = []
    counts: Counter[str] = Counter()
    looks = 0
    for tag in _TAG.finditer(markup):
        name = tag[2].lower()
        if not tag[1] and not _UNNESTED.fullmatch(name):
            opened.append(name)
            counts[name] += 1
        elif counts[name]:
            while (last := opened.pop()) != name:
                counts[last] -= 1
            counts[name] -= 1
        if (looks := looks + len(opened)) > _MOST_LOOKS:
            raise TooDeepError("Its elements nest too deeply to be read.")
    return LexborHTMLParser(markup)


def decode(body: bytes, content_type: str, encoding: str | None = None) -> str:
    """`encoding` is the operator's word, which only a byte order mark overrules."""
    found = _CHARSET.search(f"{content_type} {body[:4096].decode('latin-1')}")
    # Servers mislabel UTF-8 far more often than other text is valid UTF-8 by chance.
    is_believed = found and (body.isascii() or _text.detect(iter([body])) != "utf-8")
    declared = found[1] if found and is_believed else None
    return _text.decode_anyhow(body, configured=encoding, declared=declared)


def base_url(tree: LexborHTMLParser, url: str) -> str:
    if stated := tree.css_first("base[href]"):
        with suppress(ValueError):
            base = urljoin(url, (stated.attributes.get("href") or "").strip())
            return base if base.startswith(("http://", "https://")) else url
    return url
