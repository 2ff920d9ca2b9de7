from typing import TYPE_CHECKING, Annotated

import typer

from padelscout.options import AtOption, VerboseOption, WorkspaceOption

if TYPE_CHECKING:
    from warehouse._own_models import Outcome
    from warehouse.workspace import Workspace

_SelectOption = Annotated[
    list[str] | None,
    typer.Option(
        "--select",
        "-s",
        metavar="MODEL",
        help="Build and test only these models of your own, in dbt's syntax.",
    ),
]


def build(
    at: AtOption = None,
    verbose: VerboseOption = False,
    folder: WorkspaceOption = None,
    select: _SelectOption = None,
) -> None:
    """Rebuild the catalogue from the record, as of now or of --at, and then your own models."""
    from padelscout.terminal import progress, say
    from storefront._withdrawn_pages import describe, find_withdrawn
    from warehouse import clock, dbt
    from warehouse._own_models import build_own_models
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    if select and at:
        raise PadelScoutError("--select builds on the catalogue as it stands. Leave out --at.")
    as_of = clock.parse_time(at) if at else None
    workspace = Workspace.find(folder)
    if select:
        _build_selected(workspace, select, verbose)
        return
    with progress("Building the warehouse"):
        dbt.build(workspace, at=as_of, verbose=verbose)
        own = build_own_models(workspace, at=as_of, verbose=verbose)
    say("The build passed.")
    # The exit status stays 0, so that `padelscout build && padelscout publish` publishes.
    _tell(own)
    if as_of:
        say(f"Until the next one, the catalogue stands as of {as_of:%Y-%m-%d %H:%M} UTC.")
        return
    with workspace.read() as connection:
        gone = find_withdrawn(connection, workspace.public)
    for line in describe(gone, "The next publish withdraws"):
        say(line)


def _build_selected(workspace: "Workspace", selectors: list[str], verbose: bool) -> None:
    from padelscout.terminal import progress
    from warehouse._own_models import build_selected
    from warehouse.builds import require_build
    from warehouse.errors import PadelScoutError

    with workspace.read() as connection:
        require_build(connection)
    with progress("Building your own models"):
        outcome = build_selected(workspace, selectors, verbose=verbose)
    if not outcome.lines:
        raise PadelScoutError(
            f"Nothing in {workspace.root / 'models'} or its tests/ matches {' '.join(selectors)}. "
            "`padelscout dbt ls` lists your own models; `padelscout build` builds ours."
        )
    _tell(outcome)
    if outcome.trouble:
        raise typer.Exit(1)


def _tell(outcome: "Outcome") -> None:
    from padelscout.terminal import say, warn

    for note in outcome.notes:
        say(note)
    if outcome.trouble:
        warn(outcome.trouble)
