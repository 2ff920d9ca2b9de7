"""From a URL as somebody wrote it to an address below the site's root."""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from warehouse.errors import PadelScoutError

_HOST_FIRST = re.compile(r"(?:[\w-]+\.)+(?!php|html?|aspx?)[a-z]{2,20}(?::\d+)?/", re.IGNORECASE)
# These say where a visitor came from, and not which page they want.
_TRACKING = re.compile(r"utm_\w+|gclid|gad_source|fbclid|msclkid|srsltid|ref|amp", re.IGNORECASE)
# Windows allows none of these in a name, and a `_redirects` file takes * and : for patterns.
_UNWRITABLE = re.compile(r'[\x00-\x1f\x7f-\x9f\\<>:"|?*]|[. ](/|$)|//')
# A host reads these as its own settings.
_HOSTS_OWN = re.compile(r"_|(.*/)?\.|(CNAME|robots\.txt|sitemap\.xml|favicon\.ico)(/|$)")
_MOST_STEP_BYTES, _MOST_BYTES = 240, 400


class DeclinedError(PadelScoutError):
    """Why one row cannot be used."""

    def __init__(self, reason: str, *candidates: str) -> None:
        super().__init__(reason)
        self.candidates = candidates


def old_address(written: str, site_url: str | None) -> str:
    """One that a file of the site can answer."""
    url, site = split(written), urlsplit(site_url or "/")
    if url.fragment.startswith(("!", "/")) or not all(
        _TRACKING.fullmatch(name) for name, _ in parse_qsl(url.query, keep_blank_values=True)
    ):
        raise DeclinedError(
            "A static site cannot tell addresses apart by what follows ? or #. Take that off, "
            "or redirect it at your host."
        )
    if host(url) and host(url) == host(site) and not f"{url.path}/".startswith(site.path):
        raise DeclinedError(f"It lies outside {site_url}, where the site has no files.")
    address = below_site(url, site_url)
    if _UNWRITABLE.search(address) or "%2f" in url.path.lower():
        raise DeclinedError("No file can have that name. Redirect it at your host.")
    if _HOSTS_OWN.match(address):
        raise DeclinedError("Hosts keep that name for themselves.")
    sizes = [len(step.encode()) for step in address.split("/")]
    if max(sizes) > _MOST_STEP_BYTES or sum(sizes) + len(sizes) > _MOST_BYTES:
        raise DeclinedError("It is too long for a file's name. Redirect it at your host.")
    return address


def split(written: str) -> SplitResult:
    try:
        url = urlsplit(f"//{written}" if _HOST_FIRST.match(written) else written)
    except ValueError:
        url = None
    if not url or url.scheme not in ("", "http", "https"):
        raise DeclinedError("It is no web address.")
    return url


def host(url: SplitResult) -> str:
    return (url.hostname or "").removeprefix("www.")


def below_site(url: SplitResult, site_url: str | None) -> str:
    path, base = "/" + url.path.lstrip("/"), urlsplit(site_url or "/").path
    path = path[len(base) :] if f"{path}/".startswith(base) else path[1:]
    try:
        return unquote(path, errors="strict")
    except UnicodeDecodeError:
        raise DeclinedError("Its % codes are not UTF-8. Redirect it at your host.") from None
