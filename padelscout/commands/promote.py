from typing import Annotated

import typer

from padelscout.options import WorkspaceOption

_STYLES = {"+": "green", "-": "red"}


def promote(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    folder: WorkspaceOption = None,
    then_publish: Annotated[
        bool, typer.Option("--publish", help="Then write the site, as `publish` does.")
    ] = False,
) -> None:
    """Show how your research and guides differ from the public side, ask, and copy them there."""
    from padelscout.commands.site import publish
    from padelscout.terminal import say, warn
    from storefront._guides.promoted import describe_changes, find_guide_changes
    from storefront.release import promotion
    from storefront.release.difference import _verb, changed_lines, find_difference
    from warehouse._currency import require_recorded_currency
    from warehouse.errors import PadelScoutError
    from warehouse.wording import counted
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    currency = workspace.settings().currency
    with workspace.read() as connection:
        require_recorded_currency(connection, currency)
        difference = find_difference(workspace, connection)
        guides = find_guide_changes(workspace, connection)
        guide_lines = describe_changes(connection, guides, currency)
    public = {analysis.racket_id for analysis in difference.releases.values()}
    for analysis, reason in difference.held_back:
        stays = " The earlier research stays public." if analysis.racket_id in public else ""
        warn(f"{analysis.racket_name} is held back. {reason}{stays}")
    if not difference.moves and not guides:
        say("There is nothing to promote. Choose under Releases at the desk, or with `activate`.")
        if then_publish:
            publish(folder=folder)
        return
    for move in difference.moves:
        say(f"{move.racket_name}: {_verb(move)}", style="bold")
        for line in changed_lines(move) or ["  The same words, from a newer reading."]:
            say(f"  {line}", style=_STYLES.get(line[0], ""))
    if difference.moves:
        say(f"\nThis would {difference.summary}.")
    for heading, line in guide_lines:
        say(heading, style="bold")
        say(f"  {line}", style=_STYLES[line[0]])
    sizes = {"racket": len(difference.moves), "guide": len(guides)}
    count = " and ".join(counted(size, noun) for noun, size in sizes.items() if size)
    try:
        is_agreed = yes or typer.confirm(f"Change what buyers see of {count}?")
    except typer.Abort:
        is_agreed = False
    if not is_agreed:
        raise PadelScoutError("Nothing was promoted. Answer y, or pass --yes.")
    if difference.moves:
        promotion.promote(workspace, difference)
    if guides:
        promotion._promote_guides(workspace, guides)
    if then_publish:
        say(f"Promoted {count}.")
        publish(folder=folder)
    else:
        say(f"Promoted {count}. The site changes at the next `padelscout daily` or `publish`.")
