"""A TOML file that a person saved."""

import tomllib
from pathlib import Path
from typing import Any

from warehouse.errors import PadelScoutError


def read_toml(path: Path) -> dict[str, Any]:
    try:
        body = path.read_bytes()
        # Notepad adds a byte order mark, and PowerShell writes UTF-16.
        is_utf16 = body.startswith((b"\xff\xfe", b"\xfe\xff"))
        return tomllib.loads(body.decode("utf-16" if is_utf16 else "utf-8-sig"))
    except UnicodeDecodeError:
        raise PadelScoutError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise PadelScoutError(
            f"{path} is not valid TOML: {error}. Text goes in quotes, a Windows path in single "
            "quotes, and true and false in lower case."
        ) from None
