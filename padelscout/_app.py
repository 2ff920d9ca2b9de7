"""The production commands, and how one is run. The demo runs them too."""

from collections.abc import Sequence

import typer

from padelscout._help import GroupedByJob
from padelscout._logged import logged
from padelscout.commands import (
    _dbt,
    _earnings,
    _facts,
    _redirects,
    _topics,
    _words,
    activate,
    analysis,
    backup,
    build,
    daily,
    decisions,
    desk,
    eligibility,
    evidence,
    explain,
    ingest,
    init,
    notebook,
    preview,
    promote,
    research,
    runs,
    site,
    sql,
    status,
    version,
    watch,
)
from warehouse._record.errors import loss_behind
from warehouse.errors import PadelScoutError, explain_os_error
from warehouse.processes import reduce_garbage_collection

# `research` takes rackets' names, so it can have no commands under it. This one is named in full.
_TOPICS = "research topics"


def make_app() -> typer.Typer:
    """A new command also needs a job in `_help.py`."""
    app = typer.Typer(
        cls=GroupedByJob,
        help="One page per padel racket: every shop's offer, price history and checked evidence.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )

    app.callback()(version.version_option)
    app.command()(init.init)
    app.command()(daily.daily)
    app.command()(status.status)
    app.command()(logged("ingest")(ingest.ingest))
    app.command()(preview.preview)
    app.command()(runs.runs)
    app.command()(runs.void)
    app.command()(logged("build")(build.build))
    app.command()(site.publish)
    app.command()(site.serve)
    app.command()(_words.words)
    app.add_typer(_redirects.app, name="redirects")
    app.command()(activate.activate)
    app.command()(promote.promote)
    app.command()(sql.sql)
    app.command()(analysis.analysis)
    app.command(context_settings=_dbt.PASS_THROUGH)(_dbt.dbt)
    app.command()(backup.backup)
    app.command()(backup.restore)
    app.command()(desk.desk)
    app.command(epilog="For the brief for guides, see `padelscout research topics --help`.")(
        research.research
    )
    app.command(_TOPICS)(_topics.topics)
    app.command()(notebook.notebook)
    app.add_typer(eligibility.app, name="eligibility")
    app.add_typer(evidence.app, name="evidence")
    app.command()(explain.explain)
    app.add_typer(decisions.app, name="decisions")
    app.add_typer(_facts.app, name="facts")
    app.command()(watch.watch)
    app.add_typer(_earnings.app, name="earnings")
    return app


def run(app: typer.Typer, arguments: Sequence[str]) -> int:
    """Runs one command, and returns its exit status."""
    reduce_garbage_collection()
    try:
        words = _workspace_last(list(arguments))
        app(_topics_joined(words), "padelscout")
    except SystemExit as stop:
        return int(stop.code or 0)
    except PadelScoutError as error:
        return _fail(str(loss_behind(error) or error))
    except OSError as error:
        return _fail(explain_os_error(error))
    return 0


def _workspace_last(arguments: list[str]) -> list[str]:
    """Lets --workspace come before the command too."""
    first = arguments[0] if arguments else ""
    length = 2 if first == "--workspace" else 1 if first.startswith("--workspace=") else 0
    return arguments[length:] + arguments[:length]


def _topics_joined(arguments: list[str]) -> list[str]:
    """Makes one word of `research topics`, even with options between the two."""
    if arguments[:1] == ["research"]:
        for at, word in enumerate(arguments[1:], start=1):
            if not word.startswith("-") and arguments[at - 1] not in ("--workspace", "--limit"):
                rest = arguments[1:at] + arguments[at + 1 :]
                return [_TOPICS, *rest] if word == "topics" else arguments
    return arguments


def _fail(message: str) -> int:
    from padelscout.terminal import warn

    warn(message)
    return 1
