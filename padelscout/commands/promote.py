from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def promote(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    folder: WorkspaceOption = None,
    then_publish: Annotated[
        bool, typer.Option("--publish", help="Then write the site, as `publish` does.")
    ] = False,
) -> None:
    """Show how the active research differs from the public side, ask, and copy it there."""
    from padelscout.commands.site import publish
    from padelscout.terminal import say, warn
    from storefront.release import promotion
    from storefront.release.difference import _verb, changed_lines, find_difference
    from warehouse._currency import require_recorded_currency
    from warehouse.errors import PadelScoutError
    from warehouse.wording import counted
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    with workspace.read() as connection:
        require_recorded_currency(connection, workspace.settings().currency)
        difference = find_difference(workspace, connection)
    public = {analysis.racket_id for analysis in difference.releases.values()}
    for analysis, reason in difference.held_back:
        stays = " The earlier research stays public." if analysis.racket_id in public else ""
        warn(f"{analysis.racket_name} is held back. {reason}{stays}")
    if not difference.moves:
        say("There is nothing to promote. Choose under Releases at the desk, or with `activate`.")
        if then_publish:
            publish(folder=folder)
        return
    for move in difference.moves:
        say(f"{move.racket_name}: {_verb(move)}", style="bold")
        for line in changed_lines(move) or ["  The same words, from a newer reading."]:
            say(f"  {line}", style={"+": "green", "-": "red"}.get(line[0], ""))
    say(f"\nThis would {difference.summary}.")
    count = counted(len(difference.moves), "racket")
    try:
        is_agreed = yes or typer.confirm(f"Change what buyers see of {count}?")
    except typer.Abort:
        is_agreed = False
    if not is_agreed:
        raise PadelScoutError("Nothing was promoted. Answer y, or pass --yes.")
    promotion.promote(workspace, difference)
    if then_publish:
        say(f"Promoted {count}.")
        publish(folder=folder)
    else:
        say(f"Promoted {count}. The site changes at the next `padelscout daily` or `publish`.")
