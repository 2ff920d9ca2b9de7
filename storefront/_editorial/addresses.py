"""From an address in any language back to the page's English path."""

from collections.abc import Sequence
from pathlib import Path

from storefront._language import Language


def page_at(address: str, languages: Sequence[Language]) -> tuple[str, Language | None]:
    """The path, and the language whose folder the address is in. The root's is None."""
    if address and "." not in address.rpartition("/")[2]:
        address = address.rstrip("/") + "/"
    address = address.removesuffix("index.html")
    named = next((each for each in languages[1:] if address.startswith(each.prefix)), None)
    language = named or languages[0]
    english = {
        (path.rpartition("/")[0], step): path.rpartition("/")[2]
        for path, step in language.words.get("addresses", {}).items()
    }
    steps: list[str] = []
    for step in address.removeprefix(language.prefix).split("/"):
        steps.append(english.get(("/".join(steps), step), step))
    return "/".join(steps), named


def file_at(site: Path, address: str) -> Path:
    """The file that a host answers with."""
    is_file = address.lower().endswith((".html", ".htm")) or is_there(site / address)
    return site / address if is_file else site / address / "index.html"


def is_there(file: Path) -> bool:
    try:
        return file.is_file()
    except OSError:
        # A name that is too long.
        return False
