"""The [research] section."""

from pydantic import Field

from warehouse.settings.base import Section
from warehouse.settings.models import Address, Price


class ResearchSettings(Section):
    # Without one, the search is the model provider's own, as set under [models.search].
    searxng: Address | None = None
    # The provider's search assumes the United States unless it is told a country.
    country: str | None = Field(default=None, pattern=r"^[A-Z]{2}$")
    pages_per_pass: int = Field(default=5, ge=1, le=10)
    max_rackets: int = Field(default=5, ge=1)
    # For one `padelscout research`, in the currency of the models' prices.
    max_cost: Price | None = None
    # For one `padelscout evidence gather`.
    gather_rackets: int = Field(default=100, ge=1)
    gather_pages_per_host: int = Field(default=200, ge=1)
    # A page that was read more lately than this is taken from the record.
    reread_days: int = Field(default=90, ge=1)
