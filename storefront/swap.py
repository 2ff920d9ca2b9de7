"""Exchange two paths so that a reader, or a kill, finds each of them whole."""

import ctypes
import errno
import os
import sys
from pathlib import Path

_CURRENT_FOLDER, _EXCHANGE = -100, 2
_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EXDEV)


def swap(incoming: Path, target: Path) -> None:
    """Afterwards `target` is what `incoming` was, and the reverse. `target` may be absent."""
    if not target.exists():
        incoming.rename(target)
    elif not _exchange(incoming, target):
        # With no help from the system, `target` is absent for an instant. `recover` mends a kill.
        target.rename(_aside(target))
        incoming.rename(target)
        _aside(target).rename(incoming)


def recover(target: Path, *, bin_folder: Path) -> None:
    """Finish or undo a swap that was killed between its renames."""
    if _aside(target).exists():
        _aside(target).rename(bin_folder / _aside(target).name if target.exists() else target)


def _aside(target: Path) -> Path:
    return target.with_name(f".{target.name}.aside")


def _exchange(first: Path, second: Path) -> bool:
    """One system call on Linux and macOS. False where the system or the file system has none."""
    if sys.platform == "win32":
        return False
    system = ctypes.CDLL(None, use_errno=True)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(system, "renameat2"):
        failed = system.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE)
    elif hasattr(system, "renamex_np"):
        failed = system.renamex_np(one, other, _EXCHANGE)
    else:
        return False
    if failed and (code := ctypes.get_errno()) not in _UNSUPPORTED:
        raise OSError(code, os.strerror(code), str(second))
    return not failed
