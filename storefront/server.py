"""A preview of the published site, served as a static host would serve it."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from storefront.publish import SITE
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


def open_server(workspace: Workspace, port: int) -> tuple[ThreadingHTTPServer, str]:
    """Returns the server, and the site's address on it: under the sub-path of `[site] url`."""
    folder = workspace.public / SITE
    if not (folder / "index.html").exists():
        raise PadelScoutError("No site has been published yet. Run `padelscout daily` first.")
    base = urlsplit(workspace.settings().site.url or "/").path
    try:
        handler = partial(_Handler, base=base, directory=str(folder))
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise PadelScoutError(
            f"Port {port} could not be opened: {error.strerror}. Choose another with --port."
        ) from None
    return server, f"http://127.0.0.1:{server.server_port}{base}"


class _Handler(SimpleHTTPRequestHandler):
    # Some systems know no type for .js, and a browser then refuses the script.
    extensions_map = {".js": "text/javascript", ".svg": "image/svg+xml"}  # noqa: RUF012

    def __init__(self, *arguments: Any, base: str, directory: str) -> None:
        self._base = base
        super().__init__(*arguments, directory=directory)

    def send_head(self) -> Any:
        if self.path.startswith(self._base):
            return super().send_head()
        if self.path not in ("/", self._base.rstrip("/")):
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", self._base)
        return self.end_headers()

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self._base))

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code != HTTPStatus.NOT_FOUND:
            return super().send_error(code, message, explain)
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command != "HEAD":
            # Each language's folder has its own.
            folder = urlsplit(self.path).path.removeprefix(self._base).partition("/")[0]
            pages = {page.parent.name: page for page in Path(self.directory).glob("*/404.html")}
            self.wfile.write(pages.get(folder, Path(self.directory, "404.html")).read_bytes())
        return None

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self) -> None:
        # A browser that leaves a page hangs up on the files that it was fetching.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments: Any) -> None:
        """A preview keeps no log."""
