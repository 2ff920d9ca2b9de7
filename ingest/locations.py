"""Where a feed is. A URL may hold a key, so no message shows more of it than its host."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote, unquote

import httpx

from ingest.errors import FeedError
from warehouse.errors import PadelScoutError
from warehouse.settings.environment import expand

HIDDEN = "[hidden]"
VARIABLE = re.compile(r"\$\{(\w+)\}")
_KEY_NAME = re.compile(r"(?i)(key|token|secret|pass|password|pwd|auth|sig|signature|hash)$")
_LOOKS_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[A-Za-z0-9]{16,}")
_SHORTEST_KEY = 6


@dataclass(frozen=True)
class Location:
    path: Path | None = None
    url: httpx.URL | None = field(default=None, repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)

    @property
    def fingerprint(self) -> str:
        """Enough to notice a change of address, and too little to test a guess at its key."""
        return hashlib.sha256(str(self.path or self.url).encode(errors="replace")).hexdigest()[:6]

    def hide_secrets(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        return text


def locate(location: str, root: Path) -> Location:
    """A path is taken from `root`, and ${NAME} from the environment."""
    try:
        text = expand(location).strip()
    except PadelScoutError as error:
        raise FeedError("unreachable", str(error)) from None
    variables = {name: os.environ[name].strip() for name in VARIABLE.findall(location)}
    if "://" not in text and not re.match(r"https?:|www\.|[\w-]+\.[\w.-]+/.*(\?|key/)", text):
        return Location(path=root / os.path.expanduser(text))  # noqa: PTH111, as it never raises
    try:
        url = httpx.URL(text)
        is_usable = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        is_usable = False
    if not is_usable:
        raise FeedError(
            "unreachable",
            "The location is not a usable URL. It must start with https:// or http://.",
        )
    return Location(url=url, secrets=_secrets(url, variables))


def _secrets(url: httpx.URL, variables: dict[str, str]) -> tuple[str, ...]:
    """The parts of a URL to hide even where the shop's own answer repeats them."""
    steps = url.path.split("/")
    named = [
        *variables.items(),
        *url.params.multi_items(),
        *pairwise(steps),
        ("password", url.password),
        ("user", url.username),
    ]
    found = {
        spelling
        for name, value in named
        if len(value) >= _SHORTEST_KEY
        and (_KEY_NAME.search(name) or _LOOKS_RANDOM.fullmatch(value))
        for spelling in (value, unquote(value), quote(value, safe=""))
    }
    return tuple(sorted(found, key=len, reverse=True))
