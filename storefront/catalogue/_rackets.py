"""A racket as the site knows it, with its offers, specifications and likenesses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

# A card says when it could not compare one of these.
_ESSENTIALS = ("shape", "balance", "weight")


@dataclass(frozen=True)
class Voucher:
    code: str
    text: str
    last_day: date
    min_spend: Decimal | None


@dataclass(frozen=True)
class Offer:
    shop: str
    title: str
    url: str | None
    price: Decimal
    shipping: Decimal | None
    in_stock: bool | None
    seen_at: datetime
    state: str
    is_best: bool
    is_compared: bool
    is_price_suspect: bool = False
    is_slip: bool = False
    # The feed's key, which a click reports.
    retailer: str = ""
    # The name of the same shop's feed that has the better offer, if another has.
    listed_under: str | None = None
    vouchers: Sequence[Voucher] = ()


@dataclass(frozen=True)
class Statement:
    value: str
    sources: Sequence[str]


@dataclass(frozen=True)
class Specification:
    """`value` is None where the statements disagree."""

    attribute: str
    value: str | None
    statements: Sequence[Statement]
    min_grams: int | None = None
    max_grams: int | None = None
    is_verified: bool = False


@dataclass(frozen=True)
class Comparison:
    """The figures behind a verdict."""

    price: Decimal
    usual_price: Decimal
    lowest_price: Decimal
    highest_price: Decimal
    since_day: date
    covered_days: int
    shops: Sequence[str]
    # What a buyer usually paid with shipping, where shipping changes the comparison.
    usual_total: Decimal | None = None
    percent_under_usual: int = 0


@dataclass(frozen=True)
class LowestSeen:
    """What a history says that is too sparse for a verdict."""

    price: Decimal
    shop: str
    day: date
    day_count: int
    since_day: date


class Contrast(NamedTuple):
    shared: list[str]
    different: list[str]
    unknown: list[str]


@dataclass(frozen=True)
class Likeness:
    racket_id: str
    shared: Sequence[str]
    is_cheaper: bool
    different: Sequence[str] = ()

    def contrast(self, racket: "Racket", other: "Racket") -> Contrast:
        """What a card may say. Research may have replaced a value that the build compared."""
        found = Contrast([], [], [])
        for name in dict.fromkeys([*_ESSENTIALS, *self.shared, *self.different]):
            own, others = racket.specifications.get(name), other.specifications.get(name)
            if not (own and own.value and others and others.value):
                found.unknown.append(name)
            elif own.value == others.value or (
                name in self.shared and not (own.is_verified or others.is_verified)
            ):
                found.shared.append(name)
            else:
                found.different.append(name)
        return found


@dataclass(frozen=True)
class Racket:
    racket_id: str
    path: str
    brand: str
    brand_path: str
    name: str
    model_year: int | None
    model_id: str
    image_url: str | None
    is_ambiguous: bool
    availability: str
    shop_count: int
    verdict: str
    comparison: Comparison | None
    offers: Sequence[Offer]
    specifications: Mapping[str, Specification]
    likenesses: Sequence[Likeness]
    # Which of its specifications, "year" and "photo" are the operator's own word.
    operators_facts: Sequence[str] = ()
    lowest_seen: LowestSeen | None = None
    players: Sequence[str] = ()
    aliases: Sequence[str] = ()
    # The colours that end its name, as the name has them.
    colours: Sequence[str] = ()
    audience: str = "adults"
    audience_reason: str = "not_stated"
    # By the word of any one shop, or of promoted research. Both can be true.
    is_for_beginners: bool = False
    is_for_experts: bool = False
    # Equal for the same model in any year and generation.
    series_id: str | None = None
    generation: float | None = None
    previous_racket_id: str | None = None
    next_racket_id: str | None = None
    # The attributes on which the sources of its promoted research disagree.
    disputed_by_research: Sequence[str] = ()

    @cached_property
    def title(self) -> str:
        return " ".join(str(part) for part in (self.brand, self.name, self.model_year) if part)

    @cached_property
    def slug(self) -> str:
        return self.path.split("/")[1]

    @cached_property
    def best(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.is_best), None)

    def _offers_in(self, state: str) -> list[Offer]:
        return [offer for offer in self.offers if offer.state == state]
