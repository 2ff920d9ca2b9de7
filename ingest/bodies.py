"""A feed's bytes, out of whatever archive they came in. Nothing is unpacked to the disk."""

import gzip
import hashlib
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

from ingest import limits
from ingest._stray_output import trim_start
from ingest.errors import FeedError
from warehouse import _text

CHUNK = 1 << 18
DAMAGED = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_FEED_SUFFIXES = (".csv", ".tsv", ".xml", ".rss", ".json", ".jsonl", ".ndjson", ".xlsx")
_LARGEST_ZIP_INDEX = 1_000_000


@dataclass(frozen=True)
class Body:
    file: Path
    # Of the unpacked bytes: an archive holds its own date, so it differs every day.
    digest: str
    size: int
    # The first bytes, which tell the format. Of XML, those after any stray output.
    head: bytes
    # The encoding that the bytes show. A setting or a declaration may overrule it.
    _detected: str | None = "utf-8"

    @classmethod
    def of(cls, file: Path) -> "Body":
        digest, size, head = hashlib.sha256(), 0, b""

        def measured(stream: IO[bytes]) -> Iterator[bytes]:
            nonlocal size, head
            while chunk := stream.read(CHUNK):
                if (size := size + len(chunk)) > limits.UNPACKED_BYTES:
                    raise limits.exceeded(limits.UNPACKED_BYTES, "bytes after unpacking")
                digest.update(chunk)
                head = head or trim_start(chunk)[:4096]
                yield chunk

        try:
            if not file.is_file():
                raise FeedError("unreachable", f"There is no file {file}.")
            with _unpacked(file) as stream:
                detected = _text.detect(chunks := measured(stream))
                # Detection may stop early, and the digest is of every byte.
                deque(chunks, maxlen=0)
        except OSError as error:
            raise FeedError("unreachable", f"{file} could not be read: {error.strerror}.") from None
        return cls(file, digest.hexdigest(), size, head, detected)

    @property
    def is_workbook(self) -> bool:
        return self.head.startswith(_ZIP)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _unpacked(self.file) as stream:
            yield stream


@contextmanager
def _unpacked(file: Path) -> Iterator[IO[bytes]]:
    with file.open("rb") as stream:
        magic = stream.peek(4)
        try:
            if magic.startswith(_GZIP):
                with gzip.open(stream) as inner:
                    yield cast(IO[bytes], inner)
            elif magic.startswith(_ZIP):
                with open_zip(stream) as archive:
                    if is_workbook(archive):
                        stream.seek(0)
                        yield stream
                    else:
                        with open_member(archive, _the_feed(archive)) as member:
                            yield member
            else:
                yield stream
        except DAMAGED:
            raise damaged() from None


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    # zipfile loads an archive's whole index, so its stated size is checked first.
    stream.seek(max(0, stream.seek(0, 2) - 70_000))
    end = stream.read().rpartition(b"PK\x05\x06")[2]
    if _LARGEST_ZIP_INDEX < int.from_bytes(end[8:12], "little") < 0xFFFFFFFF:
        raise FeedError("unreadable", "The archive is cut short, or holds thousands of files.")
    try:
        return zipfile.ZipFile(stream)
    except (*DAMAGED, ValueError, OSError):
        raise damaged() from None


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile puts no bound on the memory that the other methods take.
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if member.flag_bits & 1 or not is_plain:
        raise FeedError(
            "unreadable", "The archive has a password or unusual compression. Use a plain zip."
        )
    try:
        return archive.open(member)
    except (*DAMAGED, ValueError, OSError):
        raise damaged() from None


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def damaged() -> FeedError:
    return FeedError("unreadable", "The archive is damaged or cut short. Fetch it again.")


def _the_feed(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/")
        and not PurePosixPath(member.filename).name.startswith(".")
    ]
    feeds = [file for file in files if file.filename.lower().endswith(_FEED_SUFFIXES)] or files
    if len(feeds) != 1:
        raise FeedError(
            "ambiguous",
            f"The archive holds {len(feeds)} files that could be the feed, and should hold one. "
            "A spreadsheet must be saved as xlsx or CSV.",
        )
    return feeds[0]
