"""schema.org data for search engines. It repeats the page, and adds nothing."""

from typing import Any

from storefront.catalogue import Offer, Racket
from storefront.links import web_address
from warehouse.settings import Settings


def product(racket: Racket, settings: Settings) -> dict[str, Any]:
    buyable = [offer for offer in racket.offers if offer.state == "buyable"]
    described: dict[str, Any] = {
        "@context": "https://schema.org",
        "@type": "Product",
        "name": racket.title,
        "brand": racket.brand and {"@type": "Brand", "name": racket.brand},
        "url": settings.site.url and settings.site.url + racket.path,
        "image": web_address(racket.image_url),
    }
    if buyable:
        described["offers"] = {
            "@type": "AggregateOffer",
            "priceCurrency": settings.currency,
            "lowPrice": str(min(offer.price for offer in buyable)),
            "highPrice": str(max(offer.price for offer in buyable)),
            "offerCount": len(buyable),
            "offers": [_offer(offer, settings.currency) for offer in buyable],
        }
    return {name: value for name, value in described.items() if value}


def _offer(offer: Offer, currency: str) -> dict[str, Any]:
    stock = {"availability": "https://schema.org/InStock"} if offer.in_stock else {}
    rate = {"@type": "MonetaryAmount", "value": str(offer.shipping), "currency": currency}
    details = {"@type": "OfferShippingDetails", "shippingRate": rate}
    # The lowest price is not the best one where its shipping outweighs it.
    shipping = {} if offer.shipping is None else {"shippingDetails": details}
    return {
        "@type": "Offer",
        "price": str(offer.price),
        "priceCurrency": currency,
        "seller": {"@type": "Organization", "name": offer.shop},
        **stock,
        **shipping,
    }
