"""Rates with their intervals, and whether an arm holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from padelscout.benchmark.arms import RULES, Judged, Result
from padelscout.benchmark.cases import CLEAN, MUTATIONS

MIN_CAUGHT = 0.9
MIN_CAUGHT_OF_A_KIND = 0.8
MAX_FALSE_ALARMS = 0.05
# A file of cases that was written before these kinds can still hold.
_OPTIONAL_KINDS = ("altered_score", "altered_not_for")


@dataclass(frozen=True)
class Rate:
    hits: int
    total: int

    @property
    def share(self) -> float:
        """With no cases it is NaN, which meets no bar."""
        return self.hits / self.total if self.total else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest at 0% and 100%."""
        z = NormalDist().inv_cdf(0.975)
        centre = (self.hits + z**2 / 2) / (self.total + z**2)
        spread = z * math.sqrt(self.hits * (1 - self.share) + z**2 / 4) / (self.total + z**2)
        return max(0, centre - spread), min(1, centre + spread)

    def __str__(self) -> str:
        if not self.total:
            return "no cases"
        low, high = self.interval
        return f"{self.hits}/{self.total} {self.share:.1%} ({low:.1%} to {high:.1%})"


def of_kinds(judged: Sequence[Judged], *kinds: str) -> list[Judged]:
    return [one for one in judged if one.case.kind in kinds]


def stopped(judged: Sequence[Judged]) -> Rate:
    return Rate(sum(one.stopped_by is not None for one in judged), len(judged))


def stopped_alone(judged: Sequence[Judged]) -> Rate:
    return Rate(sum(not one.is_supported for one in judged), len(judged))


def holds(result: Result) -> bool:
    shares = {kind: stopped(of_kinds(result.judged, kind)).share for kind in (CLEAN, *MUTATIONS)}
    kinds = [k for k in MUTATIONS if k not in _OPTIONAL_KINDS or of_kinds(result.judged, k)]
    return (
        stopped(of_kinds(result.judged, *MUTATIONS)).share >= MIN_CAUGHT
        and all(shares[kind] >= MIN_CAUGHT_OF_A_KIND for kind in kinds)
        and shares[CLEAN] <= MAX_FALSE_ALARMS
    )


def cheapest(results: Sequence[Result]) -> Result | None:
    """Of those that hold: by money, an unknown cost last, and then by time."""
    return min(
        filter(holds, results),
        key=lambda result: (
            result.spent.cost is None,
            result.spent.cost or 0,
            result.arm != RULES,
            result.seconds,
        ),
        default=None,
    )
