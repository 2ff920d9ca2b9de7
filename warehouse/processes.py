"""How this product's Python processes start and end."""

import gc
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any


@contextmanager
def child(module: str, *arguments: object, **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """Runs a module that calls `end_with_parent`. It is stopped if it outlasts the block.

    The parent holds the build lock. A child that outlived a killed parent would go on replacing
    tables or pages under the next job.
    """
    with _child_in_waiting(module, *arguments, **options) as (process, _):
        yield process


@contextmanager
def _child_in_waiting(
    module: str, *arguments: object, **options: Any
) -> Iterator[tuple["subprocess.Popen[str]", Callable[[object], None]]]:
    """A `child`, and the function that sends what its `_await_message` gives."""
    # -P keeps the current folder's files from shadowing modules.
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    lifeline, held_end = os.pipe()

    def send(message: object) -> None:
        os.write(held_end, json.dumps(message).encode() + b"\n")

    try:
        with subprocess.Popen(
            command, stdin=lifeline, encoding="utf-8", errors="replace", **options
        ) as process:
            try:
                yield process, send
            finally:
                process.kill()
    finally:
        os.close(lifeline)
        os.close(held_end)


def end_with_parent() -> None:
    _await_message()


def _await_message() -> Future[Any]:
    """The parent's one message. This process ends when the parent does."""
    message: Future[Any] = Future()

    def wait() -> None:
        # Only the parent holds the other end of standard input.
        line = b""
        while received := os.read(0, 65536):
            line += received
            if line.endswith(b"\n"):
                message.set_result(json.loads(line))
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
    return message


def reduce_garbage_collection() -> None:
    """Most objects here live to the end, and Python's usual search for cycles is time lost."""
    gc.set_threshold(100_000)


# Its name in the first release.
collect_seldom = reduce_garbage_collection
