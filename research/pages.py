"""What one look at a URL gave, and the normal form in which text is stored and compared."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

EXCERPT_LENGTH = 300

_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛′´`‹›ʼ", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
_UNPRINTED = ("Cc", "Cf", "Cs")


@dataclass(frozen=True)
class Page:
    url: str
    status: str
    """read, empty (read, and it held no text), unreadable or unsafe."""
    cause: str | None = None
    detail: str | None = None
    final_url: str | None = None
    canonical_url: str | None = None
    title: str = ""
    text: str = ""
    """The publisher's own words, one block a line."""
    aside_text: str = ""
    hidden_text: str = ""
    language: str | None = None
    page_date: date | None = None
    body_hash: str | None = None
    links: tuple[str, ...] = ()
    headings: tuple[tuple[int, int], ...] = ()
    """The line of `text` on which each heading stands, from 0, and its rank."""
    codes: tuple[str, ...] = ()
    """The barcodes and part numbers that its structured data gives for its one product."""
    translations: tuple[str, ...] = ()
    """The addresses that it gives, by hreflang, for itself in each language."""

    @property
    def excerpt(self) -> str:
        return self.text[:EXCERPT_LENGTH].replace("\n", " ")


def normalise(text: str) -> str:
    """One line in NFKC, with plain spaces, quotation marks and dashes. Case and accents stay."""
    text = " ".join(text.split()).replace("« ", "«").replace(" »", "»")
    if not text.isprintable():
        text = "".join(char for char in text if unicodedata.category(char) not in _UNPRINTED)
    # Before NFKC, which splits an acute accent used as an apostrophe, and after, as it makes more.
    text = unicodedata.normalize("NFKC", text.translate(_MARKS)).translate(_MARKS)
    return " ".join(text.split())


def normalise_lines(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, map(normalise, lines)))


def unwrap(text: str) -> list[str]:
    """Joins a line to the one before when it continues a sentence, so a "not" keeps its place."""
    text = re.sub(r"(?<=[^\W\d_])-\n(?=[a-zà-ÿ])", "", text)
    return re.sub(r"(?<![.!?\n])\n(?= *[a-zà-ÿ])", " ", text).split("\n")
