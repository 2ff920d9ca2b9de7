"""Where a feed is. A URL may hold a key, so no message shows more of it than its host."""

import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote, unquote

import httpx

from ingest._web.replies import Validators
from ingest.errors import FeedError
from warehouse.errors import PadelScoutError
from warehouse.settings.environment import expand

HIDDEN = "[hidden]"
VARIABLE = re.compile(r"\$\{(\w+)\}")
_KEY_NAME = re.compile(r"(?i)(key|token|secret|pass|password|pwd|auth|sig|signature|hash)$")
_LOOKS_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[A-Za-z0-9]{16,}")
_SHORTEST_KEY = 6
# PadelScout always says who it is, and the rest are the protocol's own.
_OWN_HEADERS = re.compile(r"(?i)user-agent|host|accept-encoding|content-length|if-.*|sec-ch-ua.*")
_OPEN_HEADERS = re.compile(r"(?i)accept.*|content-.*|referer|origin|from")


@dataclass(frozen=True)
class Location:
    path: Path | None = None
    url: httpx.URL | None = field(default=None, repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)
    _headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    @property
    def fingerprint(self) -> str:
        """Enough to notice a change of address, and too little to test a guess at its key."""
        return hashlib.sha256(str(self.path or self.url).encode(errors="replace")).hexdigest()[:6]

    def hide_secrets(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        return text

    def _without_secrets(self, validators: Validators) -> Validators:
        stated = repr(validators)
        return validators if self.hide_secrets(stated) == stated else Validators()

    def _is_own(self, url: httpx.URL) -> bool:
        """On the location's host, with or without "www."."""
        return bool(self.url and url.scheme in ("http", "https") and _site(url) == _site(self.url))

    def _headers_for(self, url: httpx.URL) -> dict[str, str]:
        """A key goes to no other host, and from https never to plain http."""
        is_safe = self.url and self._is_own(url) and url.scheme in ("https", self.url.scheme)
        return dict(self._headers) if is_safe else {}

    def _moved_to(self, url: httpx.URL) -> "Location":
        return replace(self, url=url, _headers=tuple(self._headers_for(url).items()))


def _site(url: httpx.URL) -> tuple[str, int | None]:
    return url.host.lower().rstrip(".").removeprefix("www."), url.port


def _with_headers(location: Location, stated: Mapping[str, str]) -> Location:
    """No message repeats a value."""
    headers, secrets = [], set(location.secrets)
    for name, template in stated.items() if location.url else ():
        try:
            value = expand(template).strip()
        except PadelScoutError as error:
            raise FeedError("unreachable", str(error)) from None
        if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
            trouble = 'A name in headers is not usable. Write it as in "X-Api-Key" = "${KEY}".'
            raise FeedError("unreachable", trouble)
        if _OWN_HEADERS.fullmatch(name):
            raise FeedError(
                "unreachable", f"PadelScout sets {name} itself. Take it out of headers."
            )
        if not (value and value.isascii() and value.isprintable()):
            trouble = f"The header {name} must be one line of plain ASCII. Copy its value again."
            raise FeedError("unreachable", trouble)
        headers.append((name, value))
        if not _OPEN_HEADERS.fullmatch(name):
            variables = [os.environ[each].strip() for each in VARIABLE.findall(template)]
            keys = [key for key in (*variables, value.split()[-1]) if len(key) >= _SHORTEST_KEY]
            secrets |= {spelling for key in keys for spelling in (key, quote(key, safe=""))}
    longest_first = tuple(sorted(secrets, key=lambda secret: (-len(secret), secret)))
    return replace(location, secrets=longest_first, _headers=tuple(headers))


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
