"""The site's styles, scripts and icon: the files in this folder."""

import hashlib
import re
from functools import cache
from pathlib import Path

_KINDS = (".css", ".js", ".svg")


@cache
def assets() -> dict[str, bytes]:
    """By their path below the site's root. A folder's files are joined: site/ makes site.js."""
    folder = Path(__file__).parent
    parts = {file.name: [file] for file in folder.iterdir() if file.suffix in _KINDS}
    for file in sorted(folder.glob("*/*")):
        if file.suffix in _KINDS:
            parts.setdefault(file.parent.name + file.suffix, []).append(file)
    return {
        f"assets/{name}": "".join(
            _compact(file.read_text(encoding="utf-8"), file.suffix) for file in files
        ).encode()
        for name, files in sorted(parts.items())
    }


def versioned_paths() -> dict[str, str]:
    """By file name. The query makes a browser fetch them again when any has changed."""
    version = hashlib.sha256(b"".join(assets().values())).hexdigest()[:8]
    return {Path(path).name: f"{path}?v={version}" for path in assets()}


def _compact(text: str, suffix: str) -> str:
    if suffix == ".css":
        text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
        return re.sub(r"\s*([{};])\s*|([:,])\s+", r"\1\2", text)
    return re.sub(r"^\s*(//.*\n\s*)*", "", text, flags=re.MULTILINE)
