from contextlib import suppress
from typing import Annotated

import typer

from padelscout._logged import logged
from padelscout.options import WorkspaceOption


@logged("publish")
def publish(
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back to the site before this one.")
    ] = False,
    folder: WorkspaceOption = None,
    upload_only: Annotated[
        bool, typer.Option("--upload-only", help="Only run after_publish, on the site as it is.")
    ] = False,
) -> None:
    """Write the site from the last build, swap it in, and upload it."""
    from padelscout._upload import changing_site, upload_again
    from padelscout.terminal import progress, say
    from storefront import publish as publishing
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    if rollback and upload_only:
        raise PadelScoutError("Give --rollback or --upload-only, not both. A rollback uploads too.")
    workspace = Workspace.find(folder)
    if upload_only:
        upload_again(workspace, report=say)
        return
    with changing_site(workspace, report=say):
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
