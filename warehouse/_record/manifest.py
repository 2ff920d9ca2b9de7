"""What a backup says that it holds."""

import os
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

MANIFEST = "manifest.json"
# The workspace's files lie under this folder of the zip, where none can clash with the manifest.
PREFIX = "workspace/"
# A zip ends with its comment, so the last bytes tell a finished backup from any other file.
MARK = b"PadelScout backup"


class Manifest(BaseModel):
    format_version: int
    made_at: datetime
    row_counts: dict[str, int]
    # By path in the workspace: each file's SHA-256, and each link's target.
    files: dict[str, str] = {}
    links: dict[str, str] = {}
    folders: list[str] = []
    # Whether the daily job made it. Earlier releases did not say.
    is_daily: bool | None = None


def is_backup(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size < len(MARK):
        return False
    with path.open("rb") as file:
        file.seek(-len(MARK), os.SEEK_END)
        return file.read() == MARK
