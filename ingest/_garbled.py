"""Mend UTF-8 that a shop's own software read as Windows-1252, such as "PÃ¡del"."""

import re
from contextlib import suppress

# The later bytes of a UTF-8 character, as Windows-1252 or Latin-1 shows them.
_LATER = "[\x80-\xbf" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore") + "]"
# The first bytes are those of Latin letters, of signs and of emoji. A word in capitals may
# truly end in Ä or Å.
_MAY_BE_GARBLED = re.compile(f"[ÂÃ]{_LATER}|[a-z][ÄÅ]{_LATER}|[âð]{_LATER}{{2}}")
_SURELY_GARBLED = re.compile("[a-z][ÂÃ]|Ã[¡-¿][a-z]|â€")


def ungarbled(text: str) -> str:
    """Quotes, widths and ligatures stay as the shop wrote them."""
    if not _MAY_BE_GARBLED.search(text):
        return text
    # ftfy leaves some letters alone, such as Swedish Å. Titles landed with them mended, and a
    # listing whose title changes is taken for another product.
    with suppress(UnicodeError):
        text = text.encode("cp1252").decode()
    # It is slow to import, and most feeds never need it.
    from ftfy import fix_encoding

    return fix_encoding(
        text,
        # In sound Portuguese, such as “MAÇÃ” or MAÇÃ VERDE, Ã and what follows are no character.
        decode_inconsistent_utf8=bool(_SURELY_GARBLED.search(text)),
        restore_byte_a0=False,
        fix_c1_controls=False,
    )
