"""What the operator means, put as decisions. These name listings, as a racket's id may change.

Each function takes listing ids with the one best fitted to found a racket first.
"""

from collections.abc import Sequence

from desk.answers import Decision


def attach(listing_ids: Sequence[str], founder_id: str) -> list[Decision]:
    return [Decision("same", each, founder_id) for each in listing_ids if each != founder_id]


def keep_apart(listing_ids: Sequence[str], founder_id: str) -> list[Decision]:
    return [Decision("different", each, founder_id) for each in listing_ids if each != founder_id]


def found(listing_ids: Sequence[str]) -> list[Decision]:
    return [Decision("new", listing_ids[0]), *attach(listing_ids, listing_ids[0])]


def dismiss(listing_ids: Sequence[str]) -> list[Decision]:
    return [Decision("not_racket", each) for each in listing_ids]


def stay(staying: Sequence[str], leaving: Sequence[str]) -> list[Decision]:
    """Pins those that stay, as one of them may be tied to one that leaves."""
    return [*found(staying), *keep_apart(leaving[:1], staying[0])]


def split(leaving: Sequence[str], staying: Sequence[str]) -> list[Decision]:
    return [*stay(staying, leaving), *found(leaving)]
