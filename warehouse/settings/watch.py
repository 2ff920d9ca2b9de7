"""The [watch] section, and each [watch.inputs.NAME] section."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, HttpUrl, StringConstraints, model_validator

from warehouse.settings.base import Section

CATALOGUE = "catalogue"

# In a headline these mean a promotion. In the catalogue, an outlet's discount is the news.
_PROMOTIONS = (
    *("black friday", "outlet", "giveaway", "coupon", "discount", "discounts"),
    *("sorteo", "cupón", "descuento", "descuentos", "rebajas"),
    *("jeu concours", "soldes", "sconti", "gewinnspiel", "rabatt"),
)


def _web_address(text: str) -> str:
    try:
        url = HttpUrl(text)
    except ValueError:
        raise ValueError("should start with http:// or https://, and name a host") from None
    if url.username or url.password:
        raise ValueError("is kept in the record, so it may hold no password")
    return text.strip()


InputKey = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Days = Annotated[int, Field(ge=1, le=3660)]


class InputSettings(Section):
    format: Literal["sitemap", "feed", "page"]
    url: Annotated[str, AfterValidator(_web_address)]
    url_contains: list[Phrase] = Field(default_factory=list)
    max_quiet_days: Days = 45


class SkipSettings(Section):
    publishers: list[Phrase] = Field(default_factory=lambda: list(_PROMOTIONS))
    catalogue: list[Phrase] = Field(default_factory=list)


class WatchSettings(Section):
    inputs: dict[InputKey, InputSettings] = Field(default_factory=dict)
    skip: SkipSettings = SkipSettings()
    max_fetches: int = Field(default=200, ge=2, le=100_000)
    new_within_days: Days = 7
    burst_size: int = Field(default=20, ge=2, le=1_000_000)
    max_wait_days: Days = 30
    max_silent_days: Days = 3

    @model_validator(mode="after")
    def _inputs_fit(self) -> Self:
        if CATALOGUE in self.inputs:
            raise ValueError(f"no input may be named {CATALOGUE}, which is the other lane")
        if self.max_fetches < 2 * len(self.inputs):
            raise ValueError(
                f"max_fetches should be at least {2 * len(self.inputs)}, as half of it goes to "
                f"pages and there are {len(self.inputs)} inputs"
            )
        urls = [one.url for one in self.inputs.values()]
        if twins := [key for key, one in self.inputs.items() if urls.count(one.url) > 1]:
            raise ValueError(f"the inputs {' and '.join(twins)} have the same url. Remove one")
        return self
