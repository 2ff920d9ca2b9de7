"""Serve the desk, on loopback and nowhere else."""

import socket

import uvicorn

from desk.app import create_app
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


class DeskServer:
    """It listens as soon as it is made, so a browser may be sent to `url` before `run`."""

    def __init__(self, workspace: Workspace, port: int) -> None:
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise PadelScoutError(
                f"Port {port} cannot be used: {error.strerror}. Is a desk open already? "
                "Choose another with --port."
            ) from None
        # Else each reply's body waits some 40 ms for its headers to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        self._server = uvicorn.Server(
            uvicorn.Config(
                create_app(workspace),
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
            )
        )

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
