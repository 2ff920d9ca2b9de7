"""A note that the host may not have the site as it stands. It lasts until an upload succeeds."""

from warehouse.workspace import Workspace

# Held from before the site changes until its upload ends.
SITE_LOCK = "publish"

# How each message about an upload begins.
THE_UPLOAD = "The upload (after_publish)"

_NOTE = ".upload-owed"


def read_owed(workspace: Workspace) -> str | None:
    try:
        return (workspace.root / _NOTE).read_text("utf-8", "replace")
    except FileNotFoundError:
        return None


def note_owed(workspace: Workspace, message: str | None) -> None:
    if message is None:
        (workspace.root / _NOTE).unlink(missing_ok=True)
    else:
        (workspace.root / _NOTE).write_text(message, "utf-8")


def upload_trouble(workspace: Workspace) -> str | None:
    message = read_owed(workspace)
    if message and workspace.settings().site.after_publish and not workspace.is_running(SITE_LOCK):
        return message
    return None
