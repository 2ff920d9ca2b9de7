"""Which addresses from outside may be written into a page."""

import re
from urllib.parse import quote

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#\\]+(?:[/?#].*)?", re.IGNORECASE)


def web_address(url: str | None) -> str | None:
    """The address, if it is http or https. Anything else could run as a script."""
    if url is None or not _WEB_ADDRESS.fullmatch(url.strip()):
        return None
    return quote(url.strip(), safe="%/:?#[]@!$&'()*+,;=")
