"""Every publisher here is invented, on a host that no one can own."""

from dataclasses import dataclass

from padelscout.demo.market.rackets import BRANDS


@dataclass(frozen=True)
class Publisher:
    host: str
    name: str
    role: str = "other"
    language: str = "en"
    family: str = ""


MAKERS = {brand: Publisher(f"{brand.lower()}.example", brand, "maker") for brand in BRANDS}
LAB = Publisher("bandejalab.example", "Bandeja Lab", "tester")
CLUB = Publisher("pistacentral.example", "Pista Central", "tester", "es")
GUIDE = Publisher("guidevibora.example", "Guide Vibora", "reviewer", "fr")
SHOP = Publisher("globoalto.example", "Globo Alto", "shop", "es")
SHOPS_TWIN = Publisher("pallonetto.example", "Pallonetto", "shop", "it", family=SHOP.host)
STORE = Publisher("glaswand.example", "Glaswand", "shop", "de")
PUBLISHERS = [*MAKERS.values(), LAB, CLUB, GUIDE, SHOP, SHOPS_TWIN, STORE]

# These are not in the registry.
BLOG = Publisher("weekendsmash.example", "Weekend Smash")
FARM = Publisher("top-rackets.example", "Top Rackets")
