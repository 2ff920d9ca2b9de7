"""Find the one factor that ties many prices to others, as a currency or a tax does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

# Ratios are compared as logarithms, so these are shares of the price. docs/runs.md states some.
_STEP = 0.0025
_REACH = 3
_ROUNDING = _STEP * _REACH
_EXACT = 0.0015
_SMALLEST_MOVE = 0.07
_PERCENTAGES = [percent / 100 for percent in range(5, 75, 5)]
_DISCOUNTS = [1 / 3, *_PERCENTAGES]
_ROUND_FACTORS = [factor for off in _DISCOUNTS for factor in (1 - off, 1 / (1 - off), 1 + off)]


@dataclass(frozen=True)
class Ratios:
    """Each item's price over one or more others. An item counts once, however many it has."""

    logs: pl.DataFrame

    @classmethod
    def of(cls, pairs: pl.DataFrame, own: str, other: str) -> "Ratios":
        logs = pairs.select("position", log=(pl.col(own) / pl.col(other)).log())
        return cls(logs.filter(pl.col("log").is_finite()))

    @property
    def item_count(self) -> int:
        return self.logs["position"].n_unique()

    def at(self, factor: float, within: float = _ROUNDING) -> pl.DataFrame:
        return self.logs.filter((pl.col("log") - math.log(factor)).abs() <= within)

    def count_at(self, factor: float, within: float = _ROUNDING) -> int:
        return self.at(factor, within)["position"].n_unique()

    def commonest(self) -> float | None:
        """The factor that most items share, of those that are far from one."""
        step = (pl.col("log") / _STEP).round().cast(pl.Int64)
        far = self.logs.filter(pl.col("log").abs() > _SMALLEST_MOVE).with_columns(step=step)
        if far.is_empty():
            return None
        reach = pl.DataFrame({"shift": range(-_REACH, _REACH + 1)})
        return math.exp(
            far.join(reach, how="cross")
            .group_by(pl.col("step") + pl.col("shift"))
            .agg(pl.col("position").n_unique(), pl.col("log").median())
            .sort("position", "step")["log"][-1]
        )

    def may_be_a_discount(self, factor: float) -> bool:
        """Whether a round percentage explains half as many prices as `factor` does."""
        return self._is_explained(factor, _ROUND_FACTORS)

    def _may_deepen(self, factor: float, sale: "Ratios") -> bool:
        """Whether a round sale became a deeper one. `sale` is the old prices over fuller ones."""
        in_force = [off for off in _PERCENTAGES if sale.count_at(1 - off) > sale.item_count / 2]
        steps = [(1 - new) / (1 - old) for old in in_force for new in _PERCENTAGES if new > old]
        return bool(steps) and self._is_explained(factor, steps)

    def _is_explained(self, factor: float, candidates: Sequence[float]) -> bool:
        # Prices that were rounded scatter, and those that were only multiplied do not.
        scatter = (pl.col("log") - math.log(factor)).abs().median()
        within = min(max(4 * (self.at(factor).select(scatter).item() or 0), _EXACT), _ROUNDING)
        explained = max(self.count_at(candidate, within) for candidate in candidates)
        return explained >= self.count_at(factor, within) / 2
