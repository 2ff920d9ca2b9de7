"""A shop's terms: the part of a [feeds.NAME] section that does not change how its feed is read."""

from warehouse.settings.base import Section


class ShopTerms(Section):
    # Feeds of one group count as one shop.
    group: str | None = None
