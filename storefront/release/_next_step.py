"""Where a command that has just changed the research sends the operator."""

import os
import shlex
import subprocess
from contextlib import suppress

import duckdb

from storefront.release.states import release_states
from warehouse.builds import last_build
from warehouse.errors import PadelScoutError
from warehouse.wording import counted
from warehouse.workspace import Workspace


def command(workspace: Workspace, words: str) -> str:
    """Ready to paste. It names the workspace unless this folder or its variable would find it."""
    with suppress(PadelScoutError):
        if Workspace.locate().root == workspace.root.resolve():
            return f"padelscout {words}"
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"padelscout {words} {join(['--workspace', str(workspace.root)])}"


def next_step(workspace: Workspace) -> str | None:
    """None if no research waits, or if that cannot be told until the next build."""
    with workspace.read() as connection:
        if last_build(connection).trouble:
            return None
        try:
            states = release_states(workspace, connection).values()
        except (duckdb.CatalogException, duckdb.BinderException):
            return None
        except PadelScoutError as error:
            return str(error)
    if unread := sum(state.stage == "unread" for state in states):
        return (
            f"The research on {counted(unread, 'racket')} waits to be read, under Releases at "
            f"`{command(workspace, 'desk')}`."
        )
    if chosen := sum(state.awaits_promotion for state in states):
        return (
            f"What you chose for {counted(chosen, 'racket')} is not public until you run "
            f"`{command(workspace, 'promote --publish')}`."
        )
    return None
