"""The daily job's steps, and what they share."""

import traceback
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from padelscout._upload import UploadError, changing_site
from padelscout.terminal import progress
from storefront._withdrawn_pages import describe
from storefront.publish import publish
from warehouse import dbt
from warehouse._own_models import build_own_models
from warehouse._own_project import own_files
from warehouse._record.errors import loss_behind
from warehouse.backups.rotation import keep_backup
from warehouse.errors import PadelScoutError, explain_os_error
from warehouse.workspace import Workspace

if TYPE_CHECKING:
    from ingest.runs import Run


@dataclass
class Morning:
    workspace: Workspace
    verbose: bool
    runs: list["Run"] = field(default_factory=list)
    # Lines for the summary.
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # Lines that are sent once, as they tell of an event and not of a trouble that lasts.
    _news: list[str] = field(default_factory=list)
    # Closed after the last step, or the first that fails.
    _cleanup: ExitStack = field(default_factory=ExitStack)
    _started_build: Callable[[], None] | None = None

    def fail(self, error: Exception) -> None:
        # Nothing more is written to a lost record, nor backed up from it.
        if loss := loss_behind(error):
            raise loss
        if isinstance(error, PadelScoutError):
            message = str(error)
        elif isinstance(error, OSError):
            message = explain_os_error(error)
        else:
            # A fault of ours must reach the operator too, and its traceback is for the report.
            message = f"PadelScout met an unexpected {type(error).__name__}. Please report it.\n"
            message += "".join(traceback.format_exception(error))
        if message not in self.failures:
            self.failures.append(message)

    @property
    def headline(self) -> str:
        return self.failures[0].partition("\n")[0]


def _start_dbt(morning: Morning) -> None:
    """dbt takes seconds to start, and does so while the feeds land."""
    ready = dbt._ready_to_build(morning.workspace, verbose=morning.verbose)
    morning._started_build = morning._cleanup.enter_context(ready)


def land_feeds(morning: Morning) -> None:
    # Imported here, as it is slow, and dbt is starting meanwhile.
    from ingest.runs import ingest_feeds

    with progress("Landing the feeds"):
        # The job checked the clock as it began.
        ingest_feeds(morning.workspace, trust_clock=True, report=morning.runs.append)


def build(morning: Morning) -> None:
    with progress("Building the warehouse"):
        if morning._started_build:
            morning._started_build()
        else:
            dbt.build(morning.workspace, verbose=morning.verbose)


def publish_site(morning: Morning) -> None:
    try:
        with changing_site(morning.workspace, report=morning.notes.append):
            with progress("Writing the site"):
                published = publish(morning.workspace)
            morning.notes += [published.summary, *published.notes]
            morning._news += describe(published._withdrawn, "Withdrew")
    except UploadError as error:
        # The build and the site are sound, so the steps that need only them go on.
        morning.fail(error)


def _build_own_models(morning: Morning) -> None:
    """After the site, which they cannot hold back. A failure is an alarm, and not the job's."""
    with progress("Building your own models") if own_files(morning.workspace) else nullcontext():
        morning.notes += build_own_models(morning.workspace, verbose=morning.verbose).lines


def back_up(morning: Morning) -> None:
    settings = morning.workspace.settings().backups
    if settings.folder:
        with progress("Backing up"):
            file = keep_backup(morning.workspace, settings.folder, settings.keep)
        morning.notes.append(f"Backed up to {file}.")
