"""Secrets stay out of padelscout.toml: a setting may say ${NAME} in their place."""

import os
import re

from warehouse.errors import PadelScoutError


def expand(text: str) -> str:
    def value(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            raise PadelScoutError(
                f"The environment variable {match[1]} is not set. Set it where this command "
                "runs; a scheduler does not read your shell's profile."
            )
        return os.environ[match[1]]

    return re.sub(r"\$\{(\w+)\}", value, text)
