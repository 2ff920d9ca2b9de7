"""A racket in brief: for the lists on pages, and for scripts, which get it as JSON."""

from typing import Any

from storefront import verdicts
from storefront._language import Language
from storefront.catalogue import Edition, Offer, Racket
from storefront.links import web_address
from storefront.words import ENGLISH
from warehouse.settings import Settings

KEY_ATTRIBUTES = ("shape", "balance", "weight")
# An offer in one of these states may still be on sale at its last price.
_UNCONFIRMED_STATES = ("unconfirmed", "price_in_doubt", "stock_unread", "no_link")


def card(
    racket: Racket, edition: Edition, settings: Settings, language: Language = ENGLISH
) -> dict[str, Any]:
    best = racket.best
    pattern = "day_of_year" if best and best.seen_at.year == edition.as_of.year else "day"
    return {
        "slug": racket.slug,
        "brand": racket.brand,
        "name": language.name(racket),
        "year": racket.model_year or "",
        "photo": photo(racket, settings),
        "traits": " · ".join(key_traits(racket, language)),
        "price": language.money(best.price, settings.currency) if best else "",
        "shops": language.say("card.shops", n=racket.shop_count) if best else "",
        "where": (
            language.say("card.where", shop=best.shop, day=language.day(best.seen_at, pattern))
            if best
            else language.say(f"availability.{racket.availability}.title")
        ),
        "tag": verdicts.tag(racket, edition, language),
    }


def finder_entry(
    racket: Racket, edition: Edition, settings: Settings, language: Language = ENGLISH
) -> dict[str, Any]:
    """Its entry in rackets.json: the card, and what the comparison and the saved list show."""
    best, stated = racket.best, racket.specifications
    weight = stated.get("weight")
    entry = card(racket, edition, settings, language) | {
        "brandKey": racket.brand_path.split("/")[1],
        "amount": best and float(best.price),
        "inStock": any(offer.state == "buyable" and offer.in_stock for offer in racket.offers),
        "saving": _saving(racket),
        "shape": stated["shape"].value if "shape" in stated else None,
        "balance": stated["balance"].value if "balance" in stated else None,
        "grams": weight and weight.value and _middle(weight.min_grams, weight.max_grams),
        "verdict": best and verdicts.claim(racket, edition, language),
        "specifications": {name: _summary(racket, name, language) for name in stated},
        "values": {name: said.value for name, said in stated.items() if said.value},
        "availability": racket.availability,
        "offer": best and _offer(best),
        "unconfirmed": _unconfirmed_retailers(racket),
    }
    return {name: value for name, value in entry.items() if value}


def photo(racket: Racket, settings: Settings) -> str:
    """A shop's address, or a path below the root for a photo that the site itself holds."""
    address = web_address(racket.image_url) or ""
    if settings.site.url and address.startswith(settings.site.url):
        return "./" + address.removeprefix(settings.site.url)
    return address


def key_traits(racket: Racket, language: Language = ENGLISH) -> list[str]:
    labels = {
        name: language.value_label(name, stated.value)
        for name in KEY_ATTRIBUTES
        if (stated := racket.specifications.get(name)) and stated.value
    }
    return [
        language.say(f"card.{name}", value=label, lower_value=label.lower())
        for name, label in labels.items()
    ]


def _offer(best: Offer) -> dict[str, Any]:
    """What the shop does not state is left out."""
    offer = {
        "shop": best.shop,
        "retailer": best.retailer,
        "url": web_address(best.url),
        "shipping": None if best.shipping is None else float(best.shipping),
        "inStock": best.in_stock,
    }
    return {name: value for name, value in offer.items() if value is not None}


def _unconfirmed_retailers(racket: Racket) -> list[str]:
    unconfirmed = {offer.retailer for offer in racket.offers if offer.state in _UNCONFIRMED_STATES}
    confirmed = {offer.retailer for offer in racket.offers if offer.state == "buyable"}
    return sorted(unconfirmed - confirmed)


def _saving(racket: Racket) -> float | None:
    """The share by which its price is under the usual one, with shipping if that is less."""
    comparison, best = racket.comparison, racket.best
    if not comparison or not best:
        return None
    paid = best.price / comparison.usual_price
    if comparison.usual_total:
        paid = max(paid, (best.price + (best.shipping or 0)) / comparison.usual_total)
    return round(float(1 - paid), 3)


def _summary(racket: Racket, attribute: str, language: Language) -> str:
    stated = racket.specifications[attribute]
    if stated.value:
        return language.value_label(attribute, stated.value)
    values = [language.value_label(attribute, said.value) for said in stated.statements]
    return language.say("compare.disputed", values=" / ".join(values))


def _middle(low: int | None, high: int | None) -> float | None:
    return (low + high) / 2 if low and high else None
