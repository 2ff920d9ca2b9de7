from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def activate(
    rackets: Annotated[
        list[str] | None, typer.Argument(metavar="[RACKET]...", help="An id, or a name in quotes.")
    ] = None,
    cohort: Annotated[
        bool, typer.Option("--cohort", help="The rackets of the cohort that you picked.")
    ] = False,
    everything: Annotated[bool, typer.Option("--all", help="Every researched racket.")] = False,
    rollback: Annotated[
        bool,
        typer.Option(
            "--rollback", help="Go back to what was active before. Alone, undo the last change."
        ),
    ] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Leave nothing active.")] = False,
    folder: WorkspaceOption = None,
) -> None:
    """Choose the research that `promote` will make public: all of it at once, or none."""
    from desk.evidence.naming import named_racket
    from padelscout.terminal import say, show_rows, warn
    from storefront.release import activation
    from storefront.release._next_step import command
    from storefront.release.states import release_states
    from warehouse import clock
    from warehouse.builds import require_passed_build
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    choices = sum(map(bool, (rackets, cohort, everything)))
    if choices > 1 or not (choices or rollback):
        raise PadelScoutError("Name the rackets, or give --cohort, or give --all: one of these.")
    if rollback and (clear or everything):
        raise PadelScoutError("--rollback goes alone, with rackets, or with --cohort.")
    workspace = Workspace.find(folder)
    passed_over: dict[str, str] = {}
    with workspace.write() as connection:
        require_passed_build(connection)
        # A merged racket's pointer stays under its old id, which must not lead to the survivor's.
        pointed = activation.pointers(connection) if rollback or clear else {}
        chosen = [
            text if text in pointed else named_racket(connection, text)["racket_id"]
            for text in rackets or []
        ] or None
        if cohort:
            chosen = activation.cohort(connection)
        if rollback:
            moves = activation.roll_back(connection, chosen, at=clock.now())
        elif clear:
            moves = activation.clear(connection, chosen, at=clock.now())
        else:
            if not rackets:
                passed_over = {
                    racket_id: state.racket_name
                    for racket_id, state in release_states(workspace, connection).items()
                    if state.is_passed_over and state.can_activate
                    if chosen is None or racket_id in chosen
                }
            moves = activation.activate(
                connection, chosen, required=not cohort, at=clock.now(), but=passed_over
            )
        wanted = [racket_id for racket_id in chosen or [] if racket_id not in passed_over]
        left_out = activation.names_without_release(connection, wanted)
    if passed_over:
        warn(f"Left out, as you passed over them at the desk: {', '.join(passed_over.values())}.")
    if cohort and left_out and not (rollback or clear):
        warn(f"Left out, with no finished research: {left_out}.")
    if not moves:
        say("Nothing changed. The desk's Releases page shows what is ready and what is active.")
        return
    show_rows(
        ["racket", "active now", "in the rollback slot"],
        [
            [move.racket_name, *(s.summary if s else "nothing" for s in (move.after, move.before))]
            for move in moves
        ],
    )
    say(f"Buyers see no change until you run `{command(workspace, 'promote')}`.")
