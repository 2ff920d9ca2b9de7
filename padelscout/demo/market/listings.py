"""What each shop lists in the ordinary way, and how its prices move."""

import random
from dataclasses import dataclass, field

from padelscout.demo.market import descriptions, pictures
from padelscout.demo.market.rackets import SEASON, Racket
from padelscout.demo.market.shops import DAYS_OF_HISTORY, Shop

SITE_URL = "https://padelscout.example/"


@dataclass
class Listing:
    shop: Shop
    sku: str
    title: str
    brand: str
    # By days ago. On a day that is absent the shop does not list it.
    prices: dict[int, float]
    racket: Racket | None = None
    sold_out_days: set[int] = field(default_factory=set)
    list_price: float | None = None
    barcode: str = ""
    part_number: str = ""
    category: str = ""
    description: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    has_photo: bool = True

    @property
    def url(self) -> str:
        return f"https://{self.shop.host}/products/{self.sku.lower()}"

    @property
    def image_url(self) -> str:
        return SITE_URL + pictures.path(self.racket) if self.racket and self.has_photo else ""

    def charge(self, price: float, *, since: int, until: int = 0) -> None:
        """Both ends are in days ago, and both are included."""
        self.prices |= {day: price_tag(price) for day in self.prices if until <= day <= since}

    def list_only(self, *, since: int = DAYS_OF_HISTORY, until: int = 0) -> None:
        self.prices = {day: price for day, price in self.prices.items() if until <= day <= since}


def price_tag(amount: float) -> float:
    return round(amount) - 0.05


def usual_price(shop: Shop, racket: Racket) -> float:
    return racket.launch_price * (0.88 - 0.18 * (SEASON - racket.year)) * shop.price_level


def steady_listing(shop: Shop, racket: Racket) -> Listing:
    """Always in stock at its usual price, but for a dearer fortnight and a cheaper week."""
    price = usual_price(shop, racket)
    listing = _listing(shop, racket, dict.fromkeys(range(DAYS_OF_HISTORY + 1), price_tag(price)))
    lag = len(shop.key) % 5
    listing.charge(price * 1.05, since=80 + lag, until=66 + lag)
    listing.charge(price * 0.94, since=44 + lag, until=38 + lag)
    return listing


def moving_listing(shop: Shop, racket: Racket) -> Listing:
    """Drifts down in steps, with a promotion or a week out of stock now and then."""
    chance = random.Random(f"{shop.key} {racket.number}")
    price = usual_price(shop, racket) * chance.uniform(0.98, 1.1)
    prices = {}
    for day in range(DAYS_OF_HISTORY, -1, -1):
        if chance.random() < 0.06:
            price *= chance.choice([0.94, 0.96, 0.97, 0.98, 1.03, 1.05])
        prices[day] = price_tag(min(price, racket.launch_price))
    listing = _listing(shop, racket, prices)
    start = chance.randrange(DAYS_OF_HISTORY)
    if chance.random() < 0.4:
        listing.charge(prices[start] * 0.88, since=start, until=start - 4)
    elif chance.random() < 0.25:
        listing.sold_out_days = set(range(start - 8, start))
    return listing


def is_stocked(shop: Shop, racket: Racket) -> bool:
    return random.Random(f"stock {shop.key} {racket.number}").random() < shop.share_stocked


def _listing(shop: Shop, racket: Racket, prices: dict[int, float]) -> Listing:
    return Listing(
        shop,
        shop.sku(racket),
        shop.title(racket),
        racket.brand,
        prices,
        racket,
        barcode=racket.barcode if shop.gives_barcodes else "",
        part_number=racket.part_number if shop.gives_part_numbers else "",
        category="Palas de pádel" if shop.language == "es" else "Padel rackets",
        description=descriptions.describe(racket, shop.language),
        attributes=descriptions.attributes(racket) if shop.gives_attributes else {},
    )
