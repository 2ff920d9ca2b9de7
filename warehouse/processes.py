"""How this product's Python processes start and end."""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def child(module: str, *arguments: object, **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """Runs a module that calls `end_with_parent`. It is stopped if it outlasts the block.

    The parent holds the build lock. A child that outlived a killed parent would go on replacing
    tables or pages under the next job.
    """
    # -P keeps the current folder's files from shadowing modules.
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    lifeline, held_end = os.pipe()
    try:
        with subprocess.Popen(
            command, stdin=lifeline, encoding="utf-8", errors="replace", **options
        ) as process:
            try:
                yield process
            finally:
                process.kill()
    finally:
        os.close(lifeline)
        os.close(held_end)


def end_with_parent() -> None:
    def wait() -> None:
        # Only the parent holds the other end of standard input, and it never writes.
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def collect_seldom() -> None:
    """Most objects here live to the end, and Python's usual search for cycles is time lost."""
    gc.set_threshold(100_000)
