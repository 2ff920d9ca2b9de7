"""The operator chooses the brief's first angle, as the desk's button does, and promotes it."""

from desk._guides import choose_guide
from padelscout.demo.stage import Demo
from padelscout.terminal import say
from research._topics.brief import read_opportunities


def promote_first_angle(demo: Demo) -> None:
    currency = demo.workspace.settings().currency
    with demo.workspace.write() as connection:
        choose_guide(connection, read_opportunities(connection)[0]["filter"], currency)
    say("\nThe first angle is chosen at the desk. `padelscout promote`:", style="bold")
    demo.run("promote", "--yes", is_shown=True)
