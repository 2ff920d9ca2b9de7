"""The site's styles, scripts and icon: the files in this folder."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

# jsmin cannot read a template literal inside another, so the scripts have none.
_MINIFIERS: dict[str, Callable[[str], str]] = {".css": cssmin, ".js": jsmin, ".svg": str.strip}


@cache
def assets() -> dict[str, bytes]:
    """By their path below the site's root. A folder's files are joined: site/ makes site.js."""
    folder = Path(__file__).parent
    parts = {file.name: [file] for file in folder.iterdir() if file.suffix in _MINIFIERS}
    for file in sorted(folder.glob("*/*")):
        if file.suffix in _MINIFIERS:
            parts.setdefault(file.parent.name + file.suffix, []).append(file)
    return {
        f"assets/{name}": "\n".join(
            _MINIFIERS[file.suffix](file.read_text(encoding="utf-8")) for file in files
        ).encode()
        for name, files in sorted(parts.items())
    }


def versioned_paths() -> dict[str, str]:
    """By file name. The query makes a browser fetch them again when any has changed."""
    version = hashlib.sha256(b"".join(assets().values())).hexdigest()[:8]
    return {Path(path).name: f"{path}?v={version}" for path in assets()}
