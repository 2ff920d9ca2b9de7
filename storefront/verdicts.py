"""A verdict of the warehouse's, put into words that claim no more than was seen."""

from storefront._language import Language
from storefront.catalogue import Comparison, Edition, Racket
from storefront.words import ENGLISH

# With more days than this unseen, "lowest in 90 days" would claim too much.
_MOST_UNSEEN = 0.2


def claim(racket: Racket, edition: Edition, language: Language = ENGLISH) -> str:
    if not (comparison := racket.comparison):
        return language.say(f"verdict.{racket.verdict}")
    days = days_spanned(comparison, edition)
    if racket.verdict == "lowest" and comparison.covered_days < days * (1 - _MOST_UNSEEN):
        return language.say("verdict.lowest_seen", days=comparison.covered_days)
    return language.say(f"verdict.{racket.verdict}", days=days)


def headline(racket: Racket, edition: Edition, language: Language = ENGLISH) -> str:
    """The claim, and the shops that it is about."""
    if not (comparison := racket.comparison):
        return claim(racket, edition, language)
    count, said = len(comparison.shops), claim(racket, edition, language)
    is_newcomer = racket.best and not racket.best.is_compared
    if is_newcomer and racket.verdict == "below_usual":
        said = language.say("verdict.under_usual", percent=comparison.percent_under_usual)
    key = "verdict.watched_shops" if is_newcomer else "verdict.shops"
    shops = language.say(key, n=count, count=language.spelt(count), shop=comparison.shops[0])
    return language.say("verdict.headline", claim=said, shops=shops)


def tag(racket: Racket, edition: Edition, language: Language = ENGLISH) -> str:
    """Good news for a card."""
    return claim(racket, edition, language) if racket.verdict in ("lowest", "below_usual") else ""


def days_spanned(comparison: Comparison, edition: Edition) -> int:
    return (edition.as_of.date() - comparison.since_day).days + 1
