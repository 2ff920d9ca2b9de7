"""A racket's specifications as shops word them."""

from padelscout.demo.market.rackets import Racket

ATTRIBUTE_NAMES = ("Forma", "Balance", "Peso", "Núcleo", "Cara", "Nivel")

_SPANISH = {
    "diamond": "diamante",
    "teardrop": "lágrima",
    "round": "redonda",
    "high": "alto",
    "medium": "medio",
    "low": "bajo",
    "carbon": "fibra de carbono",
    "fibreglass": "fibra de vidrio",
}
_SPANISH_CORES = {"hard": "EVA dura", "medium": "EVA media", "soft": "EVA soft"}


def attributes(racket: Racket) -> dict[str, str]:
    values = (
        _SPANISH[racket.shape].capitalize(),
        _SPANISH[racket.balance].capitalize(),
        "{}-{} g".format(*racket.weight_g),
        _SPANISH_CORES[racket.core],
        _SPANISH[racket.face].capitalize(),
        _level(racket),
    )
    return dict(zip(ATTRIBUTE_NAMES, values, strict=True))


def _level(racket: Racket) -> str:
    if racket.face == "fibreglass":
        return "Principiante" if racket.shape == "round" else "Intermedio"
    return "Avanzado" if racket.launch_price >= 240 else "Intermedio"


def describe(racket: Racket, language: str) -> str:
    lightest, heaviest = racket.weight_g
    if language == "es":
        return (
            f"Pala de forma {_SPANISH[racket.shape]} y balance {_SPANISH[racket.balance]}. "
            f"Peso: {lightest}-{heaviest} g. Núcleo de {_SPANISH_CORES[racket.core]} y caras de "
            f"{_SPANISH[racket.face]}. Producto de muestra, inventado."
        )
    return (
        f"A racket with a {racket.shape} shape and a {racket.balance} balance. "
        f"Weight: {lightest}-{heaviest} g. It has a {racket.core} EVA core and {racket.face} "
        "faces. An invented sample product."
    )
