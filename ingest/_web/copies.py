"""Copies of what servers sent, so that the next request can ask whether it has changed."""

import hashlib
import json
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from ingest._web.replies import Validators

_MOST_BYTES = 100_000_000


@dataclass(frozen=True)
class Copy:
    validators: Validators
    content_type: str
    body: bytes


class Copies:
    """A cache: a copy that is lost, damaged or cannot be written costs one whole download."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            size = 0
            for file in sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime):
                if (size := size + file.stat().st_size) > _MOST_BYTES:
                    file.unlink()

    def get(self, url: str) -> Copy | None:
        with suppress(OSError, zlib.error):
            head, _, body = zlib.decompress(self._file(url).read_bytes()).partition(b"\n")
            self._file(url).touch()
            validators, content_type = json.loads(head)
            return Copy(Validators(**validators), content_type, body)
        return None

    def put(self, url: str, copy: Copy) -> None:
        with suppress(OSError):
            if copy.validators == Validators():
                self._file(url).unlink(missing_ok=True)
                return
            head = json.dumps([asdict(copy.validators), copy.content_type]).encode()
            self._file(url).write_bytes(zlib.compress(head + b"\n" + copy.body, 1))

    def _file(self, url: str) -> Path:
        return self._folder / hashlib.sha256(url.encode()).hexdigest()[:32]
