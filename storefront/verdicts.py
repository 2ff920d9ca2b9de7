"""A verdict of the warehouse's, put into words that claim no more than was seen."""

from storefront.catalogue import Comparison, Edition, Racket
from storefront.words import say, spelt

# With more days than this unseen, "lowest in 90 days" would claim too much.
_MOST_UNSEEN = 0.2


def claim(racket: Racket, edition: Edition) -> str:
    if not (comparison := racket.comparison):
        return say(f"verdict.{racket.verdict}")
    days = days_spanned(comparison, edition)
    if racket.verdict == "lowest" and comparison.covered_days < days * (1 - _MOST_UNSEEN):
        return say("verdict.lowest_seen", days=comparison.covered_days)
    return say(f"verdict.{racket.verdict}", days=days)


def headline(racket: Racket, edition: Edition) -> str:
    """The claim, and the shops that it is about."""
    if not (comparison := racket.comparison):
        return claim(racket, edition)
    count = len(comparison.shops)
    shops = say("verdict.shops", n=count, count=spelt(count), shop=comparison.shops[0])
    return say("verdict.headline", claim=claim(racket, edition), shops=shops)


def tag(racket: Racket, edition: Edition) -> str:
    """Good news for a card, where it holds for the price that the card shows."""
    comparison, best = racket.comparison, racket.best
    is_good = racket.verdict in ("lowest", "below_usual")
    if is_good and comparison and best and best.price <= comparison.price:
        return claim(racket, edition)
    return ""


def days_spanned(comparison: Comparison, edition: Edition) -> int:
    return (edition.as_of.date() - comparison.since_day).days + 1
