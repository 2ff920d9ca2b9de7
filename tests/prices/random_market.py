"""Shops whose true prices are known, and whose feeds tell them badly."""

import itertools
import random
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from padelscout.demo.market.rackets import barcode

SHOPS = {"north": "0", "south": "4.95", "east": "", "west": "6.90"}
_HEADER = "sku,title,brand,gtin,url,price,sale_price,sale_price_effective_date,shipping,stock"
_NAMES = [
    "".join(parts).title()
    for parts in itertools.product(
        ["bar", "cel", "dor", "fim", "gul", "hes", "jat", "kor"],
        ["a", "e", "i", "o", "u"],
        ["lix", "mon", "nuk", "pas", "rud", "sev", "tog", "vul"],
    )
]
_CENT = Decimal("0.01")


@dataclass(frozen=True)
class Day:
    """What was so of one offer on one day."""

    price: Decimal
    sku: str
    in_stock: bool
    is_mistyped: bool
    # Its feed was read that day, and so told the price or a typo.
    is_seen: bool
    is_cut: bool


@dataclass
class Offer:
    racket: int
    shop: str
    full_price: Decimal
    joins_on: int
    price: Decimal = Decimal(0)
    sku_number: int = 0
    in_stock: bool = True
    typo: Decimal | None = None
    # Its price, first day and last day. A feed goes on stating a sale that is over.
    sale: tuple[Decimal, int, int] | None = None
    days: dict[int, Day] = field(default_factory=dict)

    @property
    def sku(self):
        return f"{self.racket}-{self.sku_number}"

    def charged(self, day):
        is_on_sale = self.sale and self.sale[1] <= day <= self.sale[2]
        return min(self.sale[0], self.price) if is_on_sale else self.price


class Market:
    def __init__(self, seed, first_day: date, days, rackets):
        self.chance, self.first_day = random.Random(seed), first_day
        self.names = _NAMES[:rackets]
        self.offers = [[] for _ in self.names]
        for racket, offers in enumerate(self.offers):
            worth = self.chance.uniform(70, 340)
            for place, shop in enumerate(self.chance.sample(list(SHOPS), racket % 4 + 1)):
                price = _money(worth * self.chance.uniform(0.9, 1.1))
                is_late = place and self.chance.random() < 0.3
                joins_on = self.chance.randrange(days) if is_late else 0
                offers.append(Offer(racket, shop, price, joins_on, price))
        # By shop, each day's feed. A day that is missing is an outage.
        self.feeds = {shop: {} for shop in SHOPS}
        self._down_until = dict.fromkeys(SHOPS, -1)
        for day, shop in itertools.product(range(days), SHOPS):
            self._live(day, shop)

    def date(self, day):
        return self.first_day + timedelta(day)

    def _live(self, day, shop):
        offers = [o for each in self.offers for o in each if o.shop == shop and o.joins_on <= day]
        if day > self._down_until[shop] + 1 and self.chance.random() < 0.06:
            self._down_until[shop] = day + self.chance.randrange(5)
        is_down = day <= self._down_until[shop]
        is_repeat = day - 1 in self.feeds[shop] and self.chance.random() < 0.15
        renumbers = self.chance.random() < 0.02
        if is_down or is_repeat:
            offers = [offer for offer in offers if offer.days]
        for offer in offers:
            before = offer.charged(day - 1)
            if not is_down and not is_repeat:
                self._change(offer, day, renumbers)
            price = offer.charged(day)
            is_cut = bool(offer.days) and Decimal("0.55") <= price / before <= Decimal("0.9")
            # A sale's price is charged, unless a typo puts the regular one under it.
            is_mistyped = bool(offer.typo) and (offer.typo < 1 or price == offer.price)
            offer.days[day] = Day(
                price, offer.sku, offer.in_stock, is_mistyped, not is_down, is_cut
            )
        if not is_down:
            self.feeds[shop][day] = "\n".join([_HEADER, *map(self._row, offers), ""])

    def _change(self, offer, day, renumbers):
        def happens(share):
            return self.chance.random() < share

        def cut():
            return _money(float(offer.price) * self.chance.uniform(0.552, 0.899))

        is_full = offer.price > offer.full_price * Decimal("0.9")
        has_sale = offer.sale and day <= offer.sale[2] + 1
        if offer.days and not has_sale:
            if happens(0.06 if is_full else 0.02) and offer.price > offer.full_price / 2:
                offer.price = cut()
            elif happens(0.05):
                offer.price = _money(float(offer.full_price) * self.chance.uniform(0.98, 1.02))
            elif is_full and not offer.typo and happens(0.02):
                start = day + self.chance.randrange(4)
                offer.sale = cut(), start, start + self.chance.randrange(5)
        offer.sku_number += renumbers or happens(0.005)
        offer.in_stock ^= happens(0.01 if offer.in_stock else 0.2)

        rivals = self.offers[offer.racket]
        # With no price before it anywhere, nobody could know a typo. Two alike confirm each other.
        can_be_caught = any(each.days for each in rivals) and day > 0
        if offer.typo:
            offer.typo = None if happens(0.15) else offer.typo
        elif (
            can_be_caught
            and not has_sale
            and not any(_had_typo(rival, day) for rival in rivals)
            and happens(0.015 if offer.days and not renumbers else 0.15)
        ):
            offer.typo = Decimal(self.chance.choice(["0.1", "0.1", "0.01", "10", "100"]))

    def _row(self, offer):
        name, sale = self.names[offer.racket], ["", ""]
        if offer.sale:
            sale = [offer.sale[0], f"{self.date(offer.sale[1])}/{self.date(offer.sale[2])}"]
        cells = [
            *(offer.sku, f"Pala Sampla {name} 2026", "Sampla", barcode(offer.racket)),
            f"https://{offer.shop}.example/{name}",
            (offer.price * (offer.typo or 1)).quantize(_CENT),
            *(*sale, SHOPS[offer.shop], "yes" if offer.in_stock else "no"),
        ]
        return ",".join(map(str, cells))


def _had_typo(offer, day):
    return offer.typo or (day - 1 in offer.days and offer.days[day - 1].is_mistyped)


def _money(amount):
    return Decimal(amount).quantize(_CENT)
