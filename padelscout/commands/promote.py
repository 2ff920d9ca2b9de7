from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def promote(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    folder: WorkspaceOption = None,
) -> None:
    """Show how the active research differs from the public side, ask, and copy it there."""
    from padelscout.terminal import say, warn
    from storefront.release import promotion
    from storefront.release.difference import changed_lines, find_difference
    from warehouse._currency import require_recorded_currency
    from warehouse.errors import PadelScoutError
    from warehouse.wording import counted
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    with workspace.read() as connection:
        require_recorded_currency(connection, workspace.settings().currency)
        difference = find_difference(workspace, connection)
    for analysis, reason in difference.held_back:
        warn(f"{analysis.racket_name} is held back. {reason}")
    if not difference.moves:
        say("There is nothing to promote. `padelscout activate` chooses what to release.")
        return
    for move in difference.moves:
        verb = "remove" if not move.after else "replace" if move.before else "add"
        say(f"{move.racket_name}: {verb}", style="bold")
        for line in changed_lines(move) or ["  The same words, from a newer reading."]:
            say(f"  {line}", style={"+": "green", "-": "red"}.get(line[0], ""))
    count = counted(len(difference.moves), "racket")
    try:
        is_agreed = yes or typer.confirm(f"Change what buyers see of {count}?")
    except typer.Abort:
        is_agreed = False
    if not is_agreed:
        raise PadelScoutError("Nothing was promoted. Answer y, or pass --yes.")
    promotion.promote(workspace, difference)
    say(f"Promoted {count}. The site changes at the next `padelscout daily` or `publish`.")
