"""Take keys out of text that is kept or shown, such as what another program printed."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import quote

from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

_HIDDEN = "[hidden]"
_VARIABLE = re.compile(r"\$\{(\w+)\}")
# Anything shorter would hide ordinary words and numbers.
_SHORTEST = 6
_OPEN_VARIABLES = {"HOME", "PADELSCOUT_SITE", "PADELSCOUT_WORKSPACE"}
_KEY = r"(?:key|token|secret|pass|password|auth|sig|signature)"
_KEY_VARIABLE = re.compile(rf"{_KEY}(_|$)", re.I)
# A key that was typed into the settings, as in `--token abc`, `?key=abc` or `Bearer abc`.
_TYPED_KEY = re.compile(
    rf"""(?:{_KEY}=|--[\w-]*{_KEY} |Bearer |://[^\s/:@]+:(?=[^\s/]+@))["']?([^\s"'&@$]+)""", re.I
)


@dataclass(frozen=True)
class Secrets:
    _longest_first: tuple[str, ...] = field(repr=False)

    @classmethod
    def of(cls, workspace: Workspace) -> "Secrets":
        """Variables that the settings name or that are named like keys, and keys typed there."""
        names = set(filter(_KEY_VARIABLE.search, os.environ))
        values: list[str] = []
        # Unusable settings are the command's to report.
        with suppress(PadelScoutError, OSError):
            settings = workspace.settings()
            values += [*settings.notify.urls, settings.notify.ping_url or ""]
            for key, text in _texts("", settings.model_dump(warnings=False)):
                names.update([text] if key == "key_env" else _VARIABLE.findall(text))
                values += _TYPED_KEY.findall(text)
        values += [os.environ.get(name, "") for name in names - _OPEN_VARIABLES]
        lines = {line.strip() for value in values for line in value.splitlines()}
        spellings = {
            spelling
            for line in lines
            if len(line) >= _SHORTEST
            for spelling in (line, quote(line, safe="", errors="replace"))
        }
        return cls(tuple(sorted(spellings, key=len, reverse=True)))

    def hide(self, text: str) -> str:
        for secret in self._longest_first:
            text = text.replace(secret, _HIDDEN)
        return text


def _texts(key: str, value: object) -> list[tuple[str, str]]:
    """Every text in the settings, with its key. A command's words are read as one line."""
    if isinstance(value, dict):
        return [found for item in value.items() for found in _texts(*item)]
    if isinstance(value, list | tuple):
        return [(key, " ".join(map(str, value)))]
    return [(key, value)] if isinstance(value, str) else []
