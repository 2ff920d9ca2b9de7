"""Why a run fails."""

from typing import Literal

from warehouse.errors import PadelScoutError

Cause = Literal[
    "unreachable",
    "unreadable",
    "ambiguous",
    "over_limit",
    "under_minimum",
    "count_changed",
    "field_emptied",
    "prices_jumped",
    "other_currency",
    "prices_scaled",
    "kinds_changed",
    "unchecked",
    "voided_before",
    "not_written",
]


class FeedError(PadelScoutError):
    """This feed cannot land now. The others go on."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class _RefusedError(FeedError):
    """The server would not let us in."""

    @classmethod
    def of_programs(cls, account: str) -> "_RefusedError":
        return cls(
            "unreachable",
            "The shop refuses programs, and PadelScout does not pretend to be a browser. Ask the "
            "shop for a feed, or to let the user agent PadelScout in, or join its affiliate "
            f"network. {account}",
        )
