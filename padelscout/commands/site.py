from contextlib import suppress
from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def publish(
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back to the site before this one.")
    ] = False,
    folder: WorkspaceOption = None,
) -> None:
    """Write the site from the last build, and swap it in."""
    from padelscout.terminal import progress, say
    from storefront import publish as publishing
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    with progress("Going back to the earlier site" if rollback else "Writing the site"):
        published = (publishing.roll_back if rollback else publishing.publish)(workspace)
    for line in (published.summary, *published.notes):
        say(line)


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    folder: WorkspaceOption = None,
) -> None:
    """Preview the published site, on this machine only."""
    from padelscout.terminal import say
    from storefront.server import open_server
    from warehouse.workspace import Workspace

    server, address = open_server(Workspace.find(folder), port)
    say(f"The site is at {address} (Ctrl+C stops it).")
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
