"""Cut a text into words, figures and marks, each with its place."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

PLUS_OR_MINUS = "±"
BULLET = "•"

_TOKEN = re.compile(
    r"(?P<weave>\d{1,2}(?:K| ?[kK]\b))"
    r"|(?P<word>[23][dD](?![a-z])|[^\W\d_](?:[^\W_]|[\u0300-\u036f])*(?:(?<=\d)\.\d\b)?)"
    r"|(?P<figure>\d+(?:[.,]\d{1,2}(?!\d))?)|(?P<spread>±|\+ ?/? ?[-–−])"
    r"|(?P<dash>(?<![^\W\d_])[-‐‑–—−]|[-‐‑–—−](?![^\W\d_])|—)|(?P<bullet>[•·|✓✔✗✘✅❌▪►→]|\.{3}|…)"
    r"|(?P<initial>(?<=[a-zß-ÿ] [A-Z])\.(?= [A-ZÀ-Þ][a-zß-ÿ]{3}))|(?P<mark>[.,;:!?¿()\[\]/+%€$£&★])"
)
# Where stripped HTML ran two words together: "deGoma", "EVAMulticapa", "Power7".
_SEAM = re.compile(
    r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-ZÀ-Þ]{2})(?=[A-ZÀ-Þ][a-zß-ÿ]{2})"
    r"|(?<=[^\W\d_]{4})(?=\d)|(?<=\d)(?=[^\W\d_]{2})"
)
_GLUED_FIGURE = re.compile(r"(?<=[^\W\d_]{4})\d")
_SAME_MARK = {"[": "(", "]": ")", "&": "+"}


class Token(NamedTuple):
    word: str
    start: int
    end: int
    is_capital: bool


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """Without case or accents, but "è" is not "e" (and), nor "pesó" (it weighed) "peso"."""
    lower = word.casefold()
    if lower in ("è", "é") or lower.endswith("só"):
        return lower.replace("é", "è")
    return "".join(c for c in unicodedata.normalize("NFKD", lower) if not unicodedata.combining(c))


def cut(text: str, offset: int, parts_of: Callable[[str], tuple[str, ...]]) -> list[Token]:
    """A hyphen inside a word and an apostrophe leave no token: "head-heavy" is two words."""
    tokens = []
    place = 0
    while found := _TOKEN.search(text, place):
        kind, written, (start, place) = found.lastgroup, found[0], found.span()
        if kind == "word":
            if not written.isalpha() and (glued := _GLUED_FIGURE.search(written)):
                written, place = written[: glued.start()], start + glued.start()
            start += offset
            for part in parts_of(written):
                tokens.append(Token(fold(part), start, start + len(part), part[0].isupper()))
                start += len(part)
        elif kind != "initial":
            tokens.append(Token(_spelling(kind, written), offset + start, offset + place, False))
    return tokens


def at_seams(written: str) -> tuple[str, ...]:
    return tuple(_SEAM.split(written))


def words_of(phrase: str) -> Iterator[str]:
    """A phrase of the word lists, cut as a page is."""
    return (token.word for token in cut(phrase, 0, lambda written: (written,)))


def _spelling(kind: str | None, written: str) -> str:
    if kind == "figure":
        return written.replace(",", ".")
    if kind == "weave":
        return written.replace(" ", "").lower()
    marks = {"spread": PLUS_OR_MINUS, "dash": "-", "bullet": BULLET}
    return marks.get(kind or "") or _SAME_MARK.get(written, written)
