from padelscout.options import AtOption, VerboseOption, WorkspaceOption


def build(
    at: AtOption = None, verbose: VerboseOption = False, folder: WorkspaceOption = None
) -> None:
    """Rebuild the catalogue from the record, as of now or of --at."""
    from padelscout.terminal import progress, say
    from storefront._withdrawn_pages import describe, find_withdrawn
    from warehouse import clock, dbt
    from warehouse.workspace import Workspace

    as_of = clock.parse_time(at) if at else None
    workspace = Workspace.find(folder)
    with progress("Building the warehouse"):
        dbt.build(workspace, at=as_of, verbose=verbose)
    say("The build passed.")
    if as_of:
        say(f"Until the next one, the catalogue stands as of {as_of:%Y-%m-%d %H:%M} UTC.")
        return
    with workspace.read() as connection:
        gone = find_withdrawn(connection, workspace.public)
    for line in describe(gone, "The next publish withdraws"):
        say(line)
