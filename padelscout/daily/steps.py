"""The daily job's steps, and what they share."""

import traceback
from dataclasses import dataclass, field

from ingest.runs import Run, ingest_feeds
from padelscout._upload import UploadError, changing_site
from padelscout.terminal import progress
from storefront._withdrawn_pages import describe
from storefront.publish import publish
from warehouse import dbt
from warehouse._record.errors import loss_behind
from warehouse.backups.rotation import keep_backup
from warehouse.errors import PadelScoutError, explain_os_error
from warehouse.workspace import Workspace


@dataclass
class Morning:
    workspace: Workspace
    verbose: bool
    runs: list[Run] = field(default_factory=list)
    # Lines for the summary.
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # Lines that are sent once, as they tell of an event and not of a trouble that lasts.
    _news: list[str] = field(default_factory=list)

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


def land_feeds(morning: Morning) -> None:
    with progress("Landing the feeds"):
        # The job checked the clock as it began.
        ingest_feeds(morning.workspace, trust_clock=True, report=morning.runs.append)


def build(morning: Morning) -> None:
    with progress("Building the warehouse"):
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


def back_up(morning: Morning) -> None:
    settings = morning.workspace.settings().backups
    if settings.folder:
        with progress("Backing up"):
            file = keep_backup(morning.workspace, settings.folder, settings.keep)
        morning.notes.append(f"Backed up to {file}.")
