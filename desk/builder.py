"""A build in the background, so that the desk can say how it is going."""

import threading
import time

from warehouse._refresh import refresh
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


class Builder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        self._started_at = 0.0
        self.failure: str | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def seconds(self) -> int:
        return round(time.monotonic() - self._started_at)

    def start(self) -> None:
        """A second press of the button joins the build that is running."""
        with self._starting:
            if not self.is_running:
                self._started_at = time.monotonic()
                self.failure = "The build stopped unexpectedly. See the desk's terminal."
                self._thread = threading.Thread(target=self._build, name="build")
                self._thread.start()

    def _build(self) -> None:
        try:
            refresh(self._workspace)
        except (PadelScoutError, OSError) as error:
            self.failure = str(error)
        else:
            self.failure = None
