"""From bytes to text, for every feed, page and file that somebody else saved.

charset-normalizer tells the encoding. It is held to Unicode and Windows-1252, because left free it
takes short Western texts for other code pages.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

_HELD = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED = ["utf_16_be", "utf_16_le"]
# Shops declare one of these and send another, so the bytes decide.
_OFTEN_MISDECLARED = r"utf-(8|16|32).*|iso8859-1|cp1252|ascii"
_OPENING_BYTES = 4096
# Detected Windows-1252. One that is configured is called cp1252, and is never taken to be mixed.
WESTERN = "windows-1252"


def decode(body: bytes) -> str:
    """Raises UnicodeError if it is not text in one of the encodings."""
    return body.decode(required(detect(iter([body]))))


def decode_anyhow(
    body: bytes, *, configured: str | None = None, declared: str | None = None
) -> str:
    """For what the web sends, where a byte that cannot be read must not cost the whole page."""
    encoding = choose(detect(iter([body])), configured, declared) or WESTERN
    may_mix = (declared or "").lower() in ("utf-8", "utf8")
    text = body.decode(*(mixed(encoding, "replace") if may_mix else (encoding, "replace")))
    # Some codecs can yield half a character, which no parser takes.
    return text.encode(errors="replace").decode()


def detect(chunks: Iterator[bytes]) -> str | None:
    """The encoding that the bytes themselves show, or None. It holds one chunk at a time."""
    first = next(chunks, b"")
    # UTF-16 shows at once, in its zero bytes. The sample ends at one, so as to cut no character.
    opening = first[:_OPENING_BYTES]
    if 0 in opening or first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Without a mark, it is offered only where half of each letter is zero.
        among = _HELD + [
            name
            for half, name in enumerate(_UNMARKED)
            if opening[half::2].count(0) > len(opening) / 4
        ]
        found = _best(opening[: (max(opening.rfind(0), 0) | 1) + 1], among)
        if found and found.startswith(("utf-16", "utf-32")):
            return found
    try:
        for _ in codecs.iterdecode(chain([first], chunks), "utf-8"):
            pass
    except UnicodeDecodeError as error:
        # A feed may mix in UTF-8, so only its ASCII and its other bytes are judged.
        text = error.object.decode(errors="surrogateescape")
        judged = re.sub("[^\n -~\udc80-\udcff]+", " ", text)
        return WESTERN if _best(judged.encode(errors="surrogateescape"), ["cp1252"]) else None
    return "utf-8-sig" if first.startswith(codecs.BOM_UTF8) else "utf-8"


def choose(detected: str | None, configured: str | None, declared: str | None) -> str | None:
    """A byte order mark or UTF-16 wins, then the operator's word, then an unusual declaration."""
    if detected not in ("utf-8", WESTERN, None):
        return detected
    if configured:
        return codecs.lookup(configured).name
    with suppress(LookupError, UnicodeError):
        # This refuses unknown names, and codecs that are not for text, such as "zip".
        b"\xe1".decode(name := codecs.lookup(declared or "utf-8").name, "replace")
        if not re.fullmatch(_OFTEN_MISDECLARED, name):
            return name
    return detected


def required(encoding: str | None) -> str:
    if encoding is None:
        raise UnicodeError("It is not text in UTF-8, UTF-16 or Windows-1252.")
    return encoding


def mixed(encoding: str, errors: str = "strict") -> tuple[str, str]:
    """The codec and error handler for text that is pieced together from UTF-8 and Windows-1252."""
    return ("utf-8-sig", f"{WESTERN}-{errors}") if encoding == WESTERN else (encoding, errors)


def _best(sample: bytes, among: list[str]) -> str | None:
    from charset_normalizer import from_bytes

    # By default it refuses a short text with many signs, and believes one that names a charset.
    found = from_bytes(sample, cp_isolation=among, threshold=1, preemptive_behaviour=False).best()
    return codecs.lookup(found.encoding).name if found else None


def _register_windows_1252(errors: str) -> None:
    def read(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start : error.end].decode("cp1252", errors), error.end

    codecs.register_error(f"{WESTERN}-{errors}", read)


_register_windows_1252("strict")
_register_windows_1252("replace")
