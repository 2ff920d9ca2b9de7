"""What any server's reply says: its body within a bound, how long to wait, and its validators."""

import zlib
from collections.abc import AsyncIterator
from dataclasses import dataclass

import httpx

from ingest.values import read_moment
from warehouse import clock

COMPRESSED = ("gzip", "x-gzip", "deflate")
_INFLATED_AT_ONCE = 1 << 20


@dataclass(frozen=True)
class Validators:
    """What lets a server answer that nothing has changed."""

    etag: str | None = None
    last_modified: str | None = None


def validators_of(headers: httpx.Headers) -> Validators:
    def echoable(name: str) -> str | None:
        value: str = headers.get(name, "")
        return value if 0 < len(value) < 500 and value.isascii() and value.isprintable() else None

    return Validators(echoable("ETag"), echoable("Last-Modified"))


def conditions(known: Validators) -> dict[str, str]:
    asked = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
    return {name: value for name, value in asked.items() if value}


def retry_after(headers: httpx.Headers) -> float:
    """The seconds that the server asks us to wait. Zero if it does not say."""
    stated = headers.get("Retry-After", "").strip()
    if stated.replace(".", "", 1).isdecimal():
        return float(stated)
    moment = read_moment(stated)
    return max(0, (moment - clock.now()).total_seconds()) if moment else 0


def content_encoding(response: httpx.Response) -> str:
    return str(response.headers.get("Content-Encoding", "")).strip().lower()


async def body_chunks(response: httpx.Response) -> AsyncIterator[bytes]:
    """httpx would inflate each chunk whole, and a small one can hold a great deal.

    Raises zlib.error for a compressed body that is damaged or cut short.
    """
    assert isinstance(response.stream, httpx.AsyncByteStream)
    is_compressed, inflater = content_encoding(response) in COMPRESSED, None
    async for chunk in response.stream:
        while chunk and is_compressed:
            if not inflater or inflater.eof:
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
            yield inflater.decompress(chunk, _INFLATED_AT_ONCE)
            chunk = inflater.unconsumed_tail or inflater.unused_data
        yield chunk
    if inflater:
        yield inflater.flush()
        if not inflater.eof:
            raise zlib.error("cut short")
