"""The log that unattended commands keep in the workspace."""

import logging
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import typer

from padelscout._secrets import Secrets
from warehouse._record.errors import loss_behind
from warehouse._record.tally import read_tally
from warehouse.errors import PadelScoutError, explain_os_error
from warehouse.migrations import MIGRATIONS
from warehouse.workspace import Workspace

LOG_FILE = "logs/padelscout.log"
CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

_MAX_BYTES, _OLDER_FILES = 1_000_000, 4

# Libraries log addresses with keys in them, so only this logger reaches the file.
LOG = logging.getLogger("padelscout")
LOG.setLevel(logging.INFO)
LOG.propagate = False
LOG.addHandler(logging.NullHandler())


@contextmanager
def keeping_log(workspace: Workspace, command: str) -> Iterator[None]:
    """Logs the command's start, whatever it says meanwhile, and how it ended."""
    is_kept_already = any(isinstance(handler, _LogFile) for handler in LOG.handlers)
    if is_kept_already or _is_from_a_newer_release(workspace):
        yield
        return
    file = _LogFile(workspace.root / LOG_FILE)
    file.setFormatter(_Lines(command.split()[0], Secrets.of(workspace)))
    LOG.addHandler(file)
    try:
        with step(f"padelscout {command}"), _logging_errors():
            yield
    finally:
        LOG.removeHandler(file)
        with suppress(OSError):
            file.close()


@contextmanager
def step(name: str) -> Iterator[None]:
    """The start has a line too, so that a job which hung or was killed shows where."""
    LOG.info("%s: started", name)
    start, has_failed = time.monotonic(), True
    try:
        yield
        has_failed = False
    except typer.Exit as stop:
        has_failed = bool(stop.exit_code)
        raise
    finally:
        level, outcome = (
            (logging.ERROR, "failed after") if has_failed else (logging.INFO, "done in")
        )
        LOG.log(level, "%s: %s %.1f s", name, outcome, time.monotonic() - start)


@contextmanager
def _logging_errors() -> Iterator[None]:
    try:
        yield
    except typer.Exit:
        raise
    except PadelScoutError as error:
        LOG.error(loss_behind(error) or error)
        raise
    except OSError as error:
        LOG.error(explain_os_error(error))
        raise
    except (Exception, KeyboardInterrupt):
        LOG.exception("It stopped unexpectedly.")
        raise


def _is_from_a_newer_release(workspace: Workspace) -> bool:
    """Such a workspace is refused untouched. The tally tells without waiting for the warehouse."""
    return (read_tally(workspace.root) or {}).get("raw.migrations", 0) > len(MIGRATIONS)


class _LogFile(RotatingFileHandler):
    """A log that cannot be written says so once, and the job goes on."""

    def __init__(self, path: Path) -> None:
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
        super().__init__(
            path, "a", _MAX_BYTES, _OLDER_FILES, "utf-8", delay=True, errors="backslashreplace"
        )
        self._has_warned = False

    def handleError(self, record: logging.LogRecord) -> None:
        if not self._has_warned:
            self._has_warned = True
            print(f"{LOG_FILE} cannot be written: {sys.exception()}. Going on.", file=sys.stderr)


class _Lines(logging.Formatter):
    """Each line of a message gets the heading, so that a shop's text cannot pass for an entry."""

    def __init__(self, command: str, secrets: Secrets) -> None:
        super().__init__()
        self._command, self._secrets = command, secrets

    def format(self, record: logging.LogRecord) -> str:
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        heading = f"{when} {record.levelname:<7} {self._command}[{record.process}]"
        lines = self._secrets.hide(super().format(record)).splitlines()
        shown = (CONTROL_CODES.sub("\ufffd", line) for line in lines if line.strip())
        return "\n".join(f"{heading} {line}" for line in shown)
