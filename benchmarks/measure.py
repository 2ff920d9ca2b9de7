"""Time the real commands, each in a process of its own."""

import itertools
import os
import platform
import resource
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

import psutil

_SAMPLE_SECONDS = 0.1
# Listing processes is dear enough to slow what is being measured.
_SAMPLES_A_LISTING = 20


@dataclass(frozen=True)
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    # The command and its children together, sampled while they run.
    peak_mb: float = 0
    # The most that DuckDB had spilled to disk at once.
    spill_mb: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.seconds + other.seconds,
            self.cpu_seconds + other.cpu_seconds,
            max(self.peak_mb, other.peak_mb),
            max(self.spill_mb, other.spill_mb),
        )


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*map(astuple, costs), strict=True)))


def padelscout(
    *arguments: object, spill: Path | None = None, may_fail: bool = False, code: Path | None = None
) -> Cost:
    """`code` is another version's checkout, to run in place of this one."""
    command = [sys.executable, "-P", "-m", "padelscout", *map(str, arguments)]
    return run(command, spill, may_fail, {"PYTHONPATH": str(code)} if code else {})


def run(
    command: list[str],
    spill: Path | None = None,
    may_fail: bool = False,
    variables: dict[str, str] | None = None,
) -> Cost:
    cpu_before, start, ended = _cpu_of_children(), time.perf_counter(), threading.Event()
    with ThreadPoolExecutor(2) as sampler:
        process = psutil.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | (variables or {}),
        )
        peak = sampler.submit(_peak_memory, process, ended)
        spilled = sampler.submit(_peak_megabytes, spill, ended)
        try:
            printed, _ = process.communicate()
        finally:
            seconds = time.perf_counter() - start
            ended.set()
    if process.returncode and (not may_fail or "Traceback" in printed):
        raise SystemExit(f"{' '.join(command)} failed:\n{printed[-4000:]}")
    return Cost(seconds, _cpu_of_children() - cpu_before, peak.result() / 1e6, spilled.result())


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def machine() -> str:
    return (
        f"{os.cpu_count()} cores, {psutil.virtual_memory().total / 1e9:.0f} GB, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, "
        f"load {os.getloadavg()[0]:.1f}"
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, ready for the manual."""
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peak_megabytes(folder: Path | None, ended: threading.Event) -> float:
    peak = 0.0
    while folder and not ended.wait(_SAMPLE_SECONDS):
        with suppress(FileNotFoundError):
            peak = max(peak, megabytes(folder))
    return peak


def _peak_memory(process: psutil.Process, ended: threading.Event) -> int:
    peak, tree = 0, [process]
    for sample in itertools.count(1):
        if ended.wait(_SAMPLE_SECONDS):
            break
        with suppress(psutil.Error):
            if sample % _SAMPLES_A_LISTING == 0:
                tree = [process, *process.children(recursive=True)]
            tree = [each for each in tree if each.is_running()]
            peak = max(peak, sum(each.memory_info().rss for each in tree))
    return peak
