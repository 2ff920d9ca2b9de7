"""The site's styles, scripts and icon: the files in this folder."""

import hashlib
import re
from functools import cache
from pathlib import Path


@cache
def assets() -> dict[str, bytes]:
    """By their path below the site's root."""
    return {
        f"assets/{file.name}": _compact(file.read_text(encoding="utf-8"), file.suffix).encode()
        for file in sorted(Path(__file__).parent.iterdir())
        if file.suffix in (".css", ".js", ".svg")
    }


def versioned_paths() -> dict[str, str]:
    """By file name. The query makes a browser fetch a file that has changed."""
    return {
        Path(path).name: f"{path}?v={hashlib.sha256(body).hexdigest()[:8]}"
        for path, body in assets().items()
    }


def _compact(text: str, suffix: str) -> str:
    if suffix == ".css":
        text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
        return re.sub(r"\s*([{};])\s*|([:,])\s+", r"\1\2", text)
    return re.sub(r"^\s*(//.*\n\s*)*", "", text, flags=re.MULTILINE)
