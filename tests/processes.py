"""The command line in a real process, which can be killed or given a small disk."""

import resource
import subprocess
import sys
import time

import psutil


def start(*arguments, workspace, max_file_bytes=None):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (max_file_bytes, max_file_bytes))

    # The empty line says that the imports are over, and the work begins.
    work = "ingest.runs" if arguments[0] == "ingest" else "warehouse.backups.writing"
    script = (
        f"import sys, {work}, padelscout.terminal, padelscout.cli;"
        "print(flush=True); sys.exit(padelscout.cli.main())"
    )
    process = psutil.Popen(
        [sys.executable, "-c", script, *map(str, arguments), "--workspace", workspace.root],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=limit if max_file_bytes else None,
    )
    process.stdout.readline()
    return process


def finish(process):
    printed, _ = process.communicate(timeout=900)
    assert "Traceback" not in printed or "dbt build failed" in printed, printed
    return process.returncode, printed


def wait_until(condition, process):
    """False if the process ended first."""
    deadline = time.monotonic() + 900
    while process.status() != psutil.STATUS_ZOMBIE:
        if condition():
            return True
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return False


def run_for(process, cpu_seconds):
    """Sends SIGKILL after so much work, and returns the work done.

    CPU time puts the kill at the same point on a busy machine as on an idle one.
    """

    def spent():
        return sum(process.cpu_times()[:2])

    before = spent()
    wait_until(lambda: spent() - before >= cpu_seconds, process)
    done = spent() - before
    process.kill()
    process.communicate()
    return done
