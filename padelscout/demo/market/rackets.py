"""The sample market's rackets. Every brand and model is invented."""

from dataclasses import dataclass

from stdnum import ean

from warehouse import clock

SEASON = clock.now().year
BRANDS = ("Altavo", "Brontia", "Corvane", "Lumera", "Okari", "Zefira")


@dataclass(frozen=True)
class Racket:
    number: int
    brand: str
    name: str
    year: int
    launch_price: int
    shape: str
    balance: str
    weight_g: tuple[int, int]
    core: str
    face: str

    @property
    def full_name(self) -> str:
        return f"{self.brand} {self.name} {self.year}"

    @property
    def slug(self) -> str:
        return self.full_name.lower().replace(" ", "-")

    @property
    def barcode(self) -> str:
        return barcode(self.number)

    @property
    def part_number(self) -> str:
        return f"{self.brand[:3].upper()}-{48_100 + 7 * self.number}"


def barcode(number: int) -> str:
    digits = f"8499{30_417_000 + 13 * number}"
    return digits + str(ean.calc_check_digit(digits))


_BUILDS = {
    "attack": ("diamond", "high", (365, 375), "hard", "carbon"),
    "light attack": ("diamond", "high", (350, 360), "medium", "carbon"),
    "all-round": ("teardrop", "medium", (360, 370), "medium", "carbon"),
    "light all-round": ("teardrop", "medium", (345, 355), "soft", "fibreglass"),
    "control": ("round", "low", (355, 365), "medium", "carbon"),
    "easy": ("round", "low", (345, 355), "soft", "fibreglass"),
    "junior": ("round", "low", (315, 325), "soft", "fibreglass"),
}

# Brand, name, seasons ago, launch price, build.
_MODELS = [
    ("Altavo", "Meridian 03", 0, 320, "attack"),
    ("Altavo", "Meridian 03", 1, 310, "attack"),
    ("Altavo", "Meridian 02", 2, 290, "attack"),
    ("Altavo", "Meridian 03 Hybrid", 0, 315, "all-round"),
    ("Altavo", "Meridian 03 Control", 0, 315, "control"),
    ("Altavo", "Meridian 03 Woman", 0, 270, "light attack"),
    ("Altavo", "Meridian Junior", 0, 85, "junior"),
    ("Altavo", "Solano", 0, 190, "all-round"),
    ("Altavo", "Solano", 1, 180, "all-round"),
    ("Altavo", "Solano Light", 0, 160, "light all-round"),
    ("Altavo", "Vereda", 0, 95, "easy"),
    ("Brontia", "Tormenta Pro", 0, 340, "attack"),
    ("Brontia", "Tormenta Pro", 1, 330, "attack"),
    ("Brontia", "Tormenta Pro", 2, 300, "attack"),
    ("Brontia", "Tormenta Control", 0, 330, "control"),
    ("Brontia", "Tormenta Team", 0, 210, "all-round"),
    ("Brontia", "Granizo 12K", 0, 260, "all-round"),
    ("Brontia", "Granizo 18K", 0, 285, "attack"),
    ("Brontia", "Granizo 12K", 1, 250, "all-round"),
    ("Brontia", "Llovizna", 0, 110, "easy"),
    ("Brontia", "Llovizna", 1, 105, "easy"),
    ("Corvane", "Halcyon", 0, 280, "control"),
    ("Corvane", "Halcyon", 1, 270, "control"),
    ("Corvane", "Halcyon Woman", 0, 240, "easy"),
    ("Corvane", "Halcyon Hybrid", 0, 280, "all-round"),
    ("Corvane", "Kestrel 2", 0, 300, "attack"),
    ("Corvane", "Kestrel 2 Light", 0, 250, "light attack"),
    ("Corvane", "Kestrel", 2, 270, "attack"),
    ("Corvane", "Plover", 0, 130, "light all-round"),
    ("Corvane", "Plover", 1, 125, "light all-round"),
    (
        "Corvane",
        "Peregrine Grandmaster Signature Carbon 24K Twentieth Anniversary Collectors Series",
        0,
        420,
        "attack",
    ),
    ("Lumera", "Aurora Control", 0, 230, "control"),
    ("Lumera", "Aurora Control", 1, 220, "control"),
    ("Lumera", "Aurora Power", 0, 240, "attack"),
    ("Lumera", "Aurora Woman", 0, 200, "light all-round"),
    ("Lumera", "Cenit 05", 0, 295, "all-round"),
    ("Lumera", "Cenit 04", 1, 285, "all-round"),
    ("Lumera", "Cenit 03", 2, 265, "all-round"),
    ("Lumera", "Candela", 0, 120, "easy"),
    ("Lumera", "Candela Junior", 0, 70, "junior"),
    ("Okari", "Tanto Pro", 0, 310, "attack"),
    ("Okari", "Tanto Pro", 1, 300, "attack"),
    ("Okari", "Tanto Hybrid", 0, 290, "all-round"),
    ("Okari", "Sumi", 0, 220, "control"),
    ("Okari", "Sumi", 1, 210, "control"),
    ("Okari", "Sumi Light", 0, 180, "easy"),
    ("Okari", "Hayate 3K", 0, 170, "all-round"),
    ("Okari", "Hayate 12K", 0, 235, "light attack"),
    ("Okari", "Nagi", 0, 90, "easy"),
    ("Okari", "Nagi", 1, 85, "easy"),
    ("Zefira", "Cierzo Pro", 0, 275, "attack"),
    ("Zefira", "Cierzo Pro", 1, 265, "attack"),
    ("Zefira", "Cierzo Control", 0, 265, "control"),
    ("Zefira", "Cierzo Woman", 0, 225, "light all-round"),
    ("Zefira", "Levante", 0, 175, "all-round"),
    ("Zefira", "Levante", 1, 170, "all-round"),
    ("Zefira", "Levante Soft", 0, 150, "light all-round"),
    ("Zefira", "Tramontana", 0, 245, "light attack"),
    ("Zefira", "Galerna", 0, 205, "control"),
    ("Zefira", "Terral", 1, 80, "easy"),
]

RACKETS = [
    Racket(number, brand, name, SEASON - seasons_ago, price, *_BUILDS[build])
    for number, (brand, name, seasons_ago, price, build) in enumerate(_MODELS, start=1)
]


def racket(brand_and_name: str, seasons_ago: int = 0) -> Racket:
    """Years follow the calendar, so a racket is asked for by its age."""
    [found] = [r for r in RACKETS if r.full_name == f"{brand_and_name} {SEASON - seasons_ago}"]
    return found
