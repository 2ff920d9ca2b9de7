"""Ask a server for a file: its redirects, its passing trouble and its limit of bytes."""

import asyncio
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt

from ingest import limits
from ingest._web.replies import body_chunks, retry_after
from ingest.errors import FeedError, _RefusedError
from ingest.locations import Location

_REDIRECTS = 10
_REFUSALS = (401, 403, 406, 429, 451, 503)
_PASSING_TROUBLE = {408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}


class _TryAgainError(Exception):
    def __init__(self, trouble: str, wait: float = 0, status: int | None = None) -> None:
        self.trouble = trouble
        self.wait = wait
        self.status = status


class NotFoundError(FeedError):
    """The server has no such address, or does not know a parameter of it."""


class Download:
    """All the requests for one feed, which share its limit of bytes."""

    def __init__(
        self,
        client: httpx.AsyncClient,
        location: Location,
        waits: Sequence[float],
        longest_wait: float,
    ) -> None:
        self._client = client
        self._location = location
        self._waits = waits
        self._longest_wait = longest_wait
        self._bytes = 0

    async def get(
        self,
        url: httpx.URL,
        file: Path,
        headers: Mapping[str, str] | None = None,
        *,
        retry: bool = True,
    ) -> httpx.Response:
        """The body is in `file`, unless the status is 304."""
        tries = len(self._waits) + 1 if retry else 1
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_TryAgainError),
            stop=stop_after_attempt(tries),
            wait=self._pause,
            reraise=True,
        )
        try:
            return await retrying(self._try, url, file, headers or {})
        except _TryAgainError as error:
            raise self._failure(
                f"{error.trouble}, in {tries} tries. If this lasts, check the location.",
                error.status,
            ) from None

    def _pause(self, state: RetryCallState) -> float:
        """Our own pause, or the server's Retry-After if that is longer."""
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, _TryAgainError)
        return max([error.wait, *self._waits[: state.attempt_number]])

    async def _try(self, url: httpx.URL, file: Path, headers: Mapping[str, str]) -> httpx.Response:
        """An error of httpx is never quoted: it may hold the URL."""
        try:
            return await self._follow(url, file, headers)
        except (httpx.TimeoutException, TimeoutError):
            trouble = "did not answer within timeout_seconds"
        except httpx.ConnectError as error:
            is_tls = "CERTIFICATE" in str(error)
            trouble = "has a bad certificate" if is_tls else "could not be reached"
        except (httpx.UnsupportedProtocol, httpx.InvalidURL, UnicodeError):
            raise self._failure("sent us to an address that cannot be fetched.") from None
        except (httpx.HTTPError, zlib.error):
            trouble = "broke off its answer"
        raise _TryAgainError(trouble)

    async def _follow(
        self, url: httpx.URL, file: Path, headers: Mapping[str, str]
    ) -> httpx.Response:
        request = self._client.build_request("GET", url, headers=headers)
        is_conditional = any(name.startswith("If-") for name in headers)
        # httpx would follow redirects itself, but would read each one's body without a limit.
        for _ in range(_REDIRECTS):
            # httpx would carry most headers along a redirect, to any host.
            for name, _ in self._location._headers:
                request.headers.pop(name, None)
            request.headers.update(self._location._headers_for(request.url))
            # The time-out of httpx starts again with each byte, so headers could drip for ever.
            async with asyncio.timeout(self._client.timeout.read):
                response = await self._client.send(request, stream=True)
            try:
                if response.next_request:
                    request = response.next_request
                    continue
                if not (response.status_code == 304 and is_conditional):
                    self._require_success(response)
                    await self._save(response, file)
                return response
            finally:
                await response.aclose()
        raise self._failure(f"redirected more than {_REDIRECTS} times. Check the location.")

    def _require_success(self, response: httpx.Response) -> None:
        status = response.status_code
        trouble = f"answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if status in _PASSING_TROUBLE:
            if (wait := retry_after(response.headers)) > self._longest_wait:
                raise self._failure(
                    f"{trouble}, and asked for a wait of {wait:,.0f} seconds.", status
                )
            raise _TryAgainError(trouble, wait, status)
        if status != 200:
            place = "headers" if self._location._headers else "the location"
            what = f"key in {place}" if status in (401, 403) else "location"
            raise self._failure(f"{trouble}. Check the {what}.", status)

    async def _save(self, response: httpx.Response, file: Path) -> None:
        too_large = limits.exceeded(limits.DOWNLOADED_BYTES, "bytes downloaded")
        stated = response.headers.get("Content-Length", "")
        if stated.isdecimal() and float(stated) > limits.DOWNLOADED_BYTES:
            raise too_large
        size = self._bytes
        with file.open("wb") as saved:
            async for chunk in body_chunks(response):
                if (size := size + len(chunk)) > limits.DOWNLOADED_BYTES:
                    raise too_large
                saved.write(chunk)
        self._bytes = size

    def _failure(self, trouble: str, status: int | None = None) -> FeedError:
        assert self._location.url
        kind = (
            _RefusedError
            if status in _REFUSALS
            else NotFoundError
            if status in (400, 404)
            else FeedError
        )
        return kind("unreachable", f"{self._location.url.host} {trouble}")
