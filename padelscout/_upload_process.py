"""The upload's own process. It ends the command, and all that that started, if its parent dies.

An upload that outlived a killed job would still be reading the site when the next job swaps it.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

_NOT_RUNNABLE = 127


def end_group(leader: int) -> None:
    """Its descendants may have left its process group, and its group may have lost its parents."""
    with suppress(psutil.Error):
        for process in psutil.Process(leader).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _end_with_parent(ending: threading.Lock) -> None:
    # Only the parent holds the other end of standard input, and it never writes.
    os.read(0, 1)
    with ending:
        end_group(os.getpid())


def _main(command: str | list[str]) -> int:
    ending = threading.Lock()
    threading.Thread(target=_end_with_parent, args=[ending], daemon=True).start()
    try:
        status = subprocess.call(command, shell=isinstance(command, str), stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}. A scheduler may need the program's full path.")
        return _NOT_RUNNABLE
    # If that thread killed the command, it has the rest of the group still to kill.
    with ending:
        # As a shell reports a command that a signal ended.
        return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(_main(json.loads(sys.argv[1])))
