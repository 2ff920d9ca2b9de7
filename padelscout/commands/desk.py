from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def desk(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8710,
    browser: Annotated[bool, typer.Option(help="Open the desk in your browser.")] = True,
    folder: WorkspaceOption = None,
) -> None:
    """Open the desk: the week at a glance, and the questions that need a person."""
    import sys
    import threading
    import webbrowser
    from contextlib import suppress

    from desk.server import DeskServer
    from padelscout.terminal import say
    from warehouse.workspace import Workspace

    server = DeskServer(Workspace.find(folder), port)
    say(f"The desk is open at {server.url}. Press Ctrl+C to close it.")
    if browser and sys.stdout.isatty():
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
