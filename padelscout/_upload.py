"""Run the operator's `after_publish` command whenever the site has changed."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile

from padelscout._log import LOG, LOG_FILE
from padelscout._secrets import Secrets
from padelscout._upload_process import end_group
from padelscout.terminal import progress
from storefront.publish import SITE
from warehouse._owed_upload import SITE_LOCK, THE_UPLOAD, note_owed, read_owed
from warehouse.errors import PadelScoutError
from warehouse.processes import child
from warehouse.settings.environment import expand
from warehouse.workspace import Workspace

_Report = Callable[[str], object]

_SITE_VARIABLE = "PADELSCOUT_SITE"
_PUBLISH_SECONDS = 900
_LOGGED_BYTES, _SHOWN_LINES = 50_000, 10


class UploadError(PadelScoutError):
    """Its first line is sent to the operator, so it holds neither the command nor its output."""


@contextmanager
def changing_site(workspace: Workspace, *, report: _Report) -> Iterator[None]:
    """Uploads the site after the block. No other command changes it until that has ended."""
    with _holding_site(workspace):
        if not workspace.settings().site.after_publish:
            yield
            return
        # Noted first, so that a kill between the swap and the upload shows in `status`.
        before = read_owed(workspace)
        note_owed(workspace, _trouble("did not finish"))
        try:
            yield
        except PadelScoutError:
            note_owed(workspace, before)
            raise
        _upload(workspace, report)


def upload_again(workspace: Workspace, *, report: _Report) -> None:
    if not workspace.settings().site.after_publish:
        raise PadelScoutError(
            "No upload is set. Add after_publish under [site] in padelscout.toml."
        )
    with changing_site(workspace, report=report):
        # A command that mirrors a missing folder could empty the host.
        if not (workspace.public / SITE / "index.html").exists():
            raise PadelScoutError("There is no site to upload yet. Run `padelscout daily`.")


@contextmanager
def _holding_site(workspace: Workspace) -> Iterator[None]:
    patience = _PUBLISH_SECONDS + workspace.settings().site.after_publish_timeout_seconds
    with workspace.lock(SITE_LOCK, patience=patience):
        yield


def _upload(workspace: Workspace, report: _Report) -> None:
    with progress("Uploading the site"):
        fault, printed = _run(workspace)
        printed = Secrets.of(workspace).hide(printed).strip()
        if printed:
            LOG.info(printed)
        note_owed(workspace, fault and _trouble(fault))
        if fault:
            last_lines = [f"  {line}" for line in printed.splitlines()[-_SHOWN_LINES:]]
            raise UploadError("\n".join([_trouble(fault), *last_lines]))
    report("Uploaded the site.")


def _trouble(fault: str) -> str:
    return (
        f"{THE_UPLOAD} {fault}, so the host may have an older site. "
        f"See {LOG_FILE}, and run `padelscout publish --upload-only`."
    )


def _run(workspace: Workspace) -> tuple[str | None, str]:
    """Returns what went wrong, if anything did, and the end of what the command printed."""
    settings, site = workspace.settings().site, str(workspace.public / SITE)
    try:
        command = _with_variables(settings.after_publish or (), site)
    except PadelScoutError as error:
        return "names a variable that is not set", str(error)
    limit = settings.after_publish_timeout_seconds
    variables = {_SITE_VARIABLE: site, "PADELSCOUT_WORKSPACE": str(workspace.root)}
    # A file, as a pipe would stay open for as long as any stray process held it.
    with TemporaryFile(dir=workspace.cache) as output:
        with child(
            "padelscout._upload_process",
            json.dumps(command),
            cwd=workspace.root,
            env=os.environ | variables,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process:
            try:
                status = process.wait(limit)
                fault = f"exited with status {status}" if status else None
            except subprocess.TimeoutExpired:
                fault = f"was stopped after {limit:g} s (after_publish_timeout_seconds)"
            finally:
                end_group(process.pid)
        start = output.seek(max(0, output.seek(0, os.SEEK_END) - _LOGGED_BYTES))
        printed = output.read().decode(errors="replace")
    # Half of a key would not be recognised, so a line that was cut goes whole.
    return fault, "…\n" + printed.partition("\n")[2] if start else printed


def _with_variables(command: str | Sequence[str], site: str) -> str | list[str]:
    """Refuses a ${NAME} that is not set, which a shell would quietly leave out of a path."""

    def filled(text: str) -> str:
        return site.join(map(expand, text.split(f"${{{_SITE_VARIABLE}}}")))

    if isinstance(command, str):
        filled(command)
        # The shell fills them in itself, so that no value is read as a command.
        return command
    return [filled(word) for word in command]
