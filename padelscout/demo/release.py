"""The operator activates the cohort, thinks again, activates it once more, and promotes it."""

from padelscout.demo.stage import Demo
from padelscout.terminal import say

_COMMANDS = ("activate --cohort", "activate --rollback", "activate --cohort", "promote --yes")


def release_cohort(demo: Demo) -> None:
    for command in _COMMANDS:
        say(f"\n`padelscout {command}`:", style="bold")
        demo.run(*command.split(), is_shown=True)
