"""A TOML file that a person saved."""

import tomllib
from pathlib import Path
from typing import Any

from warehouse._text import decode
from warehouse.errors import PadelScoutError


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(path.read_bytes()))
    except UnicodeError:
        raise PadelScoutError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise PadelScoutError(
            f"{path} is not valid TOML: {error}. Text goes in quotes, a Windows path in single "
            "quotes, and true and false in lower case."
        ) from None
