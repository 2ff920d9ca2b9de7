"""The demo's two builds: the market as it stood yesterday, and today's daily job."""

from padelscout.demo.stage import Demo
from padelscout.terminal import progress, say


def first_build(demo: Demo) -> None:
    with progress("Building the catalogue up to yesterday"):
        demo.run("build")
        demo.run("publish")


def today(demo: Demo) -> None:
    say("\nToday's `padelscout daily`:", style="bold")
    demo.run("daily", is_shown=True)
    say()
