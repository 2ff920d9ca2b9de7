"""The sample market's shops. Each is invented, and has its own habits."""

from dataclasses import dataclass
from typing import Literal

from padelscout.demo.market.rackets import Racket

DAYS_OF_HISTORY = 100
# The days on which Pared y Red's export was cut short.
SHORT_FEED_DAYS = (27, 26, 25)


@dataclass(frozen=True)
class Shop:
    key: str
    name: str
    format: Literal["table", "awin", "google", "shopify"]
    suffix: str
    language: Literal["es", "en"]
    title_pattern: str
    price_level: float
    shipping: float | None
    share_stocked: float
    may_create: bool = False
    gives_barcodes: bool = False
    gives_part_numbers: bool = False
    gives_attributes: bool = False
    gives_stock: bool = True
    first_days_ago: int = DAYS_OF_HISTORY
    last_days_ago: int = 0

    @property
    def host(self) -> str:
        return f"{self.key.replace('_', '-')}.example"

    @property
    def location(self) -> str:
        return f"feeds/{self.key}.{self.suffix}"

    def sku(self, racket: Racket) -> str:
        initials = "".join(word[0] for word in self.key.split("_")).upper()
        return f"{initials}-{1000 + racket.number}"

    def title(self, racket: Racket) -> str:
        title = self.title_pattern.format(
            brand=racket.brand, name=racket.name, year=racket.year, short_year=racket.year % 100
        )
        if self.language == "es":
            title = title.replace("Woman", "Mujer")
        return title.upper() if self.title_pattern.startswith("PALA") else title


GLOBO_ALTO = Shop(
    "globo_alto", "Globo Alto", "table", "csv", "es", "Pala {brand} {name} {year}",
    price_level=1.0, shipping=0, share_stocked=1.0,
    may_create=True, gives_barcodes=True, gives_part_numbers=True, gives_attributes=True,
)  # fmt: skip
COURT_CELLAR = Shop(
    "court_cellar", "Court Cellar", "google", "xml", "en", "{brand} {name} {year} Padel Racket",
    price_level=1.02, shipping=4.95, share_stocked=0.8,
    may_create=True, gives_barcodes=True, gives_part_numbers=True,
)  # fmt: skip
PARED_Y_RED = Shop(
    "pared_y_red", "Pared y Red", "table", "csv", "es", "PALA DE PÁDEL {brand} {name} {year}",
    price_level=0.98, shipping=5.9, share_stocked=0.7,
    may_create=True, gives_part_numbers=True, gives_attributes=True,
)  # fmt: skip
RALLY_BARN = Shop(
    "rally_barn", "Rally Barn", "awin", "csv.gz", "en", "{brand} {name} {short_year}",
    price_level=0.99, shipping=3.95, share_stocked=0.6, gives_barcodes=True,
)  # fmt: skip
LOB_AND_SMASH = Shop(
    "lob_and_smash", "Lob & Smash", "shopify", "json", "en", "{brand} {name} ({year})",
    price_level=1.04, shipping=None, share_stocked=0.5,
)  # fmt: skip
# Its export broke nine days ago, and its server has sent that day's file ever since.
TRES_PAREDES = Shop(
    "tres_paredes", "Tres Paredes", "google", "atom", "es", "{brand} {name} {year} - Pala de pádel",
    price_level=1.01, shipping=0, share_stocked=0.35, gives_barcodes=True, last_days_ago=9,
)  # fmt: skip
# Cheap, and connected only two days ago.
DEJADA_OUTLET = Shop(
    "dejada_outlet", "Dejada Outlet", "table", "tsv", "es", "{brand} {name} {year}",
    price_level=0.93, shipping=6.95, share_stocked=0.25,
    gives_barcodes=True, gives_stock=False, first_days_ago=2,
)  # fmt: skip

SHOPS = [
    GLOBO_ALTO,
    COURT_CELLAR,
    PARED_Y_RED,
    RALLY_BARN,
    LOB_AND_SMASH,
    TRES_PAREDES,
    DEJADA_OUTLET,
]
