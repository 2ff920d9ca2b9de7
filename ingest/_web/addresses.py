"""Which URLs and addresses the fetcher may touch. A URL comes from a model or a page."""

import ipaddress
import re

import httpx

_LOCAL_NAMES = ("localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "arpa")
_HOST = re.compile(r"([a-z0-9_-]{1,63}\.)+(?!0x)[a-z][a-z0-9-]{0,62}")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# `is_global` passes these on some Pythons. The IPv6 ones can carry a private IPv4 address inside.
_SPECIAL = [
    ipaddress.ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16")
]


class FetchError(Exception):
    """`cause` is a short class, such as http_403 or timeout; the message is the sentence."""

    def __init__(self, cause: str, message: str, *, is_unsafe: bool = False) -> None:
        super().__init__(message)
        self.cause = cause
        self.is_unsafe = is_unsafe


def checked_url(text: str, *, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(text.strip()) if base else httpx.URL(text.strip())
        host = host_of(url)
    except (httpx.InvalidURL, ValueError):
        raise FetchError("bad_url", "It is not a URL.") from None
    if not url.scheme:
        raise FetchError("bad_url", "It is not a whole URL. Start it with https://.")
    if url.scheme not in ("http", "https"):
        raise _unsafe("scheme", "Only http and https addresses are fetched.")
    if url.userinfo:
        raise _unsafe("credentials", "The URL holds a user name or a password.")
    if url.port is not None:
        raise _unsafe("port", f"The URL names port {url.port}; only the usual ones are fetched.")
    if not _HOST.fullmatch(host) or host.rpartition(".")[2] in _LOCAL_NAMES:
        raise _unsafe("host", "The URL names an address or a local machine, not a public site.")
    return url.copy_with(host=host, fragment=None)


def host_of(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii").lower().rstrip(".")


def require_public(host: str, addresses: list[str]) -> None:
    """One private answer among public ones refuses the host, whichever would be tried first."""
    if not addresses:
        raise FetchError("dns", f"{host} has no address.")
    if not all(map(_is_public, addresses)):
        raise _unsafe("private_address", f"{host} leads to an address that is not public.")


def _is_public(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    is_special = any(address in network for network in _SPECIAL)
    return address.is_global and not address.is_multicast and not is_special


def _unsafe(cause: str, message: str) -> FetchError:
    return FetchError(cause, message, is_unsafe=True)
