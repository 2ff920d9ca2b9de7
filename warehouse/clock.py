"""Time as the warehouse keeps it: UTC, with no zone attached."""

from datetime import UTC, datetime

from warehouse.errors import PadelScoutError


def now() -> datetime:
    return to_utc(datetime.now(UTC))


def to_utc(moment: datetime) -> datetime:
    """A moment with no zone is taken to be UTC already."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def parse_time(text: str) -> datetime:
    try:
        return to_utc(datetime.fromisoformat(text.strip()))
    except (ValueError, OverflowError):
        raise PadelScoutError(
            f"{text!r} is not a time. Write it in ISO 8601, as 2026-03-01 or 2026-03-01T06:30Z."
        ) from None
