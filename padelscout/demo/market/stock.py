"""Every listing in the sample market: the ordinary ones, and the story of each case."""

from dataclasses import replace

from padelscout.demo.market import descriptions
from padelscout.demo.market.cases import CASES, OTHER_NAME_OF_MERGED
from padelscout.demo.market.listings import (
    Listing,
    is_stocked,
    moving_listing,
    price_tag,
    steady_listing,
)
from padelscout.demo.market.rackets import RACKETS, SEASON, Racket, barcode, racket
from padelscout.demo.market.shops import (
    COURT_CELLAR,
    DAYS_OF_HISTORY,
    DEJADA_OUTLET,
    GLOBO_ALTO,
    LOB_AND_SMASH,
    PARED_Y_RED,
    RALLY_BARN,
    SHOPS,
    TRES_PAREDES,
    Shop,
)

_CASE_SHOPS = (GLOBO_ALTO, COURT_CELLAR, PARED_Y_RED, RALLY_BARN)
_LAUNCHED_DAYS_AGO = {
    racket("Lumera Cenit 05"): 84,
    racket("Okari Tanto Hybrid"): 70,
    racket("Corvane Kestrel 2 Light"): 45,
    racket("Zefira Levante Soft"): 4,
}
# Days ago that the cheapest trusted shop began a sale, which still runs.
_SALES = {
    racket("Altavo Meridian 03", 1): 0,
    racket("Altavo Meridian 02", 2): 11,
    racket("Brontia Granizo 12K", 1): 1,
    racket("Corvane Halcyon", 1): 6,
    racket("Lumera Aurora Woman"): 3,
    racket("Okari Hayate 3K"): 8,
    racket("Okari Sumi", 1): 0,
    racket("Zefira Cierzo Pro", 1): 13,
}


class _Stock:
    def __init__(self) -> None:
        self.listings: dict[tuple[Shop, Racket], Listing] = {}
        self.extras: list[Listing] = []

    def case(self, name: str, *shops: Shop) -> list[Listing]:
        """Lists a case at steady prices, so that its story alone decides its verdict."""
        made = {(shop, CASES[name]): steady_listing(shop, CASES[name]) for shop in shops}
        self.listings |= made
        return list(made.values())


def all_listings() -> list[Listing]:
    stock = _Stock()
    for tell in (_ordinary, _true_prices, _false_bargains, _hard_pages, _identity, _questions):
        tell(stock)
    return [*stock.listings.values(), *stock.extras, *_accessories()]


def _ordinary(stock: _Stock) -> None:
    for model in RACKETS:
        for shop in SHOPS:
            if model in CASES.values() or not is_stocked(shop, model):
                continue
            listing = stock.listings[shop, model] = moving_listing(shop, model)
            if launch := _LAUNCHED_DAYS_AGO.get(model):
                listing.list_only(since=launch)
                for weeks, share in enumerate([1, 1, 0.97, 0.97, 0.93, 0.93, 0.93, 0.9, 0.87]):
                    price = model.launch_price * share * min(shop.price_level, 1)
                    listing.charge(price, since=launch - 7 * weeks)


def _true_prices(stock: _Stock) -> None:
    for shop in SHOPS:
        if shop is not DEJADA_OUTLET:
            stock.listings[shop, CASES["many_shops"]] = moving_listing(shop, CASES["many_shops"])
    stock.case("usual_price", *_CASE_SHOPS, LOB_AND_SMASH)
    for days_ago, listing in enumerate(stock.case("true_drop", *_CASE_SHOPS)[:3], start=2):
        listing.list_price = listing.prices[0]
        listing.charge(listing.prices[0] * 0.8, since=days_ago)
    for listing in stock.case("lowest_price", *_CASE_SHOPS):
        price = listing.prices[0]
        # The shop that ships free cuts deepest, so its price is the lowest by either measure.
        deepest = 0.82 if listing.shop is GLOBO_ALTO else 0.85
        for days_ago, share in ((30, 0.96), (16, 0.91), (5, deepest)):
            listing.charge(price * share, since=days_ago)
    for listing in stock.case("price_rise", *_CASE_SHOPS):
        listing.charge(listing.prices[0] * 1.12, since=8)
    for model, days_ago in _SALES.items():
        offers = [stock.listings[key] for key in stock.listings if key[1] is model]
        seller = min((o for o in offers if o.shop.may_create), key=lambda o: o.prices[0])
        lowest = min(min(offer.prices.values()) for offer in offers)
        seller.list_price, seller.sold_out_days = seller.prices[days_ago + 1], set()
        seller.charge(lowest * (0.91 - model.number % 4 * 0.03), since=days_ago)


def _false_bargains(stock: _Stock) -> None:
    for listing in stock.case("raised_then_cut", *_CASE_SHOPS):
        listing.charge(listing.prices[0] * 1.2, since=9, until=2)

    *_, newcomer = stock.case("new_cheap_shop", *_CASE_SHOPS, DEJADA_OUTLET)
    newcomer.charge(newcomer.prices[0] * 0.8, since=DAYS_OF_HISTORY)

    for boastful in stock.case("struck_out_price", *_CASE_SHOPS)[1:3]:
        boastful.list_price = price_tag(boastful.prices[0] * 1.9)

    *_, emptied = stock.case("sold_out_bargain", *_CASE_SHOPS)
    emptied.charge(emptied.prices[0] * 0.7, since=5)
    emptied.sold_out_days = set(range(6))

    for name, days_ago in (("glitch_today", 0), ("glitch_past", 20)):
        *_, mistyped = stock.case(name, *_CASE_SHOPS)
        mistyped.charge(mistyped.prices[0] / 10, since=days_ago, until=days_ago)


def _hard_pages(stock: _Stock) -> None:
    for listing, days_ago in zip(
        stock.case("no_live_offer", GLOBO_ALTO, COURT_CELLAR), (18, 31), strict=True
    ):
        listing.list_only(until=days_ago)
    stock.case("one_shop", GLOBO_ALTO)
    for index, listing in enumerate(stock.case("all_sold_out", *_CASE_SHOPS)):
        listing.sold_out_days = set(range(6 + 5 * index))
    for listing in stock.case("no_specifications", GLOBO_ALTO, RALLY_BARN):
        listing.description, listing.attributes = "", {}
    for listing in stock.case("thin_evidence", *_CASE_SHOPS):
        if listing.shop != GLOBO_ALTO:
            listing.description, listing.attributes = "", {}
    for listing in stock.case("only_described", *_CASE_SHOPS):
        listing.attributes = {}

    _, dissenter = stock.case("shops_disagree", GLOBO_ALTO, PARED_Y_RED)
    misread = replace(CASES["shops_disagree"], shape="teardrop", balance="medium")
    dissenter.attributes = descriptions.attributes(misread)
    dissenter.description = descriptions.describe(misread, dissenter.shop.language)

    for listing in stock.case("day_of_history", GLOBO_ALTO, COURT_CELLAR):
        listing.list_only(since=0)
    *_, silent = stock.case("feed_down", GLOBO_ALTO, COURT_CELLAR, TRES_PAREDES)
    silent.charge(silent.prices[0] * 0.9, since=DAYS_OF_HISTORY)
    dropped, _ = stock.case("only_feed_down", GLOBO_ALTO, TRES_PAREDES)
    dropped.list_only(until=40)
    for listing in stock.case("no_photo", GLOBO_ALTO, PARED_Y_RED):
        listing.has_photo = False
    stock.case("long_name", GLOBO_ALTO, COURT_CELLAR, RALLY_BARN)


def _identity(stock: _Stock) -> None:
    _, translated, _ = stock.case("merged", GLOBO_ALTO, COURT_CELLAR, RALLY_BARN)
    translated.title = COURT_CELLAR.title(replace(CASES["merged"], name=OTHER_NAME_OF_MERGED))
    translated.barcode = translated.part_number = ""
    translated.list_only(since=60)

    *_, vanished = stock.case("vanished_offer", *_CASE_SHOPS)
    vanished.list_only(until=6)

    # Two seasons share this name, so the title cannot say which it is.
    *_, undated = stock.case("missing_year", GLOBO_ALTO, COURT_CELLAR, LOB_AND_SMASH)
    undated.title = f"{undated.brand} {CASES['missing_year'].name}"

    *_, mistyped = stock.case("bad_check_digit", *_CASE_SHOPS)
    mistyped.barcode = mistyped.barcode[:-1] + str((int(mistyped.barcode[-1]) + 1) % 10)

    first, *_ = stock.case("bag", *_CASE_SHOPS)
    title = f"Paletero {CASES['bag'].full_name}"
    prices = dict.fromkeys(first.prices, 64.95)
    stock.extras.append(
        Listing(GLOBO_ALTO, "GA-BAG", title, first.brand, prices, category=first.category)
    )

    # One shop sells two rackets under one title, and only the barcodes differ.
    first, _ = stock.case("ambiguous", GLOBO_ALTO, COURT_CELLAR)
    prices = dict.fromkeys(first.prices, 109.95)
    stock.extras.append(
        replace(first, sku="GA-TWIN", barcode=barcode(900), part_number="", prices=prices)
    )


def _questions(stock: _Stock) -> None:
    """Listings that only a person can place, each cheap enough to be worth the answer."""
    for shop, model, title in (
        (LOB_AND_SMASH, racket("Brontia Tormenta Control"), "Brontia Tormetna Control ({})"),
        (LOB_AND_SMASH, racket("Lumera Aurora Control"), "Lumera Aurora Control"),
        (DEJADA_OUTLET, racket("Lumera Aurora Control"), "Lumera Aurora Control"),
        (DEJADA_OUTLET, racket("Okari Tanto Pro"), "Okari Tanto Pro {} Superchollo"),
        (DEJADA_OUTLET, racket("Zefira Cierzo Control"), "Zefira Cierzo Control {} Superchollo"),
        (DEJADA_OUTLET, racket("Corvane Plover"), "Corvane Plover {} Superchollo"),
        (RALLY_BARN, racket("Zefira Cierzo Pro"), "Zefira Cierzo Pro Midnight Sun {}"),
        (LOB_AND_SMASH, racket("Altavo Solano Light"), "Altavo Solano Featherweight ({})"),
    ):
        listing = stock.listings[shop, model] = steady_listing(shop, model)
        listing.title, listing.barcode = title.format(model.year), ""
        listing.charge(listing.prices[0] * 0.9, since=12)

    # The barcode is last season's, and the title says this one.
    model = racket("Corvane Plover", 1)
    misdated = stock.listings[RALLY_BARN, model] = steady_listing(RALLY_BARN, model)
    misdated.title = RALLY_BARN.title(replace(model, year=SEASON))

    # No trusted shop has it, so it waits for a page.
    exclusive = replace(racket("Okari Sumi"), number=901, name="Kumo")
    stock.extras += [steady_listing(shop, exclusive) for shop in (RALLY_BARN, LOB_AND_SMASH)]


def _accessories() -> list[Listing]:
    days = range(DAYS_OF_HISTORY + 1)
    return [
        Listing(shop, f"X-{number}", title, brand, dict.fromkeys(days, price))
        for number, (shop, brand, title, price) in enumerate(
            [
                (GLOBO_ALTO, "Brontia", f"Pack Brontia Tormenta Pro {SEASON} + Mochila", 329.95),
                (GLOBO_ALTO, "Lumera", "Bote de 3 pelotas Lumera", 5.5),
                (COURT_CELLAR, "Corvane", "Corvane Kestrel Tennis Racket 300 g", 189.95),
                (PARED_Y_RED, "Okari", "ZAPATILLAS OKARI TANTO PRO", 89.95),
                (RALLY_BARN, "Zefira", "Zefira Cierzo Overgrip x3", 7.95),
            ],
            start=1,
        )
    ]
