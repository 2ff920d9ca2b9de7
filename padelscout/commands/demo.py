from pathlib import Path
from typing import Annotated

import typer

_NEXT = {
    "serve": "the site that buyers see",
    "desk": "the operator's questions",
    "status": "what needs a person",
    "analysis": "questions about the market",
}


def demo(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a sample workspace, and run the whole product on it, offline."""
    import shlex

    from padelscout.demo import make_demo
    from padelscout.terminal import say

    say("This is a sample market. Its brands, shops, prices and publishers are all invented.")
    workspace = make_demo(folder)
    say(f"The sample workspace is ready: {workspace.root}\nTry:", style="bold")
    for command, shows in _NEXT.items():
        say(f"  padelscout {command:8} --workspace {shlex.quote(str(folder))}   # {shows}")
