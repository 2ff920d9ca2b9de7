from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def explain(
    words: Annotated[
        list[str], typer.Argument(metavar="WHAT...", help="A SKU, an id, or words of a name.")
    ],
    feed: Annotated[
        str | None, typer.Option("--feed", metavar="FEED", help="Only this feed's listings.")
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Say why a listing has its racket or has none, or what a racket is made of."""
    from padelscout.explain import explain_lines
    from padelscout.terminal import say, warn
    from warehouse.builds import last_build, require_passed_build
    from warehouse.workspace import Workspace

    with Workspace.find(folder).read() as connection:
        build = last_build(connection)
        if build.state == "never":
            require_passed_build(connection)
        if build.trouble:
            warn(build.trouble)
        lines = explain_lines(connection, " ".join(words), feed)
    for line in lines:
        say(line, style="" if line.startswith(" ") else "bold")
