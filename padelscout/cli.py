"""The command line's entry point."""

import sys
from collections.abc import Sequence

from padelscout._app import _topics_joined, make_app, run
from padelscout.commands import benchmark, demo

__all__ = ["_topics_joined", "app", "main"]

app = make_app()
# These two use the demo, which uses `make_app`.
app.command()(demo.demo)
app.command()(benchmark.benchmark)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    return run(app, sys.argv[1:] if arguments is None else arguments)
