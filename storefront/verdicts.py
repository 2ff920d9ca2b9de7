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
    count, said = len(comparison.shops), claim(racket, edition)
    is_newcomer = racket.best and not racket.best.is_compared
    if is_newcomer and racket.verdict == "below_usual":
        said = say("verdict.under_usual", percent=comparison.percent_under_usual)
    key = "verdict.watched_shops" if is_newcomer else "verdict.shops"
    shops = say(key, n=count, count=spelt(count), shop=comparison.shops[0])
    return say("verdict.headline", claim=said, shops=shops)


def tag(racket: Racket, edition: Edition) -> str:
    """Good news for a card."""
    return claim(racket, edition) if racket.verdict in ("lowest", "below_usual") else ""


def days_spanned(comparison: Comparison, edition: Edition) -> int:
    return (edition.as_of.date() - comparison.since_day).days + 1
