"""What a Google feed's rates and thresholds mean for a buyer anywhere in the feed's country."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ingest.prices import read_price
from ingest.values import fold
from warehouse.settings.feeds import FeedSettings

# A rate's or a threshold's parts, by Google's names.
Parts = Mapping[str, str]

_PLACES = ("region", "postal_code", "location_id", "location_group_name")
_COLLECTED = re.compile(r"pickup|collect|recogida|retrait|ritiro|levantamento|abhol|afhal|hamta")
# In a table, a comma parts two rates only if a country follows. Others are decimal commas.
_BETWEEN_RATES = re.compile(r",(?= ?[A-Za-z]{0,2}:)")


def unpack(cell: str | None, header: str) -> list[Parts]:
    """A table packs the parts into one cell, "ES::Standard:4.95 EUR". Its header may name them."""
    declared = re.search(r"\((.*?)\)", header.lower())
    names = [name.strip().replace(" ", "_") for name in declared[1].split(":")] if declared else []
    return [_parts(text, names) for text in _BETWEEN_RATES.split(cell)] if cell else []


def _parts(text: str, names: list[str]) -> Parts:
    parts = [part.strip() for part in text.split(":")]
    named = dict(zip(names, parts, strict=False))
    if read_price(named.get("price", "")):
        return named
    # Days of handling and transit may follow the price, which is the part with a currency.
    priced = [at for at, part in enumerate(parts) if (price := read_price(part)) and price.unit]
    at = priced[-1] if priced else len(parts) - 1
    country, *places = parts[:at] or [""]
    service = places.pop() if places and not re.fullmatch(r"[\d*-]+", places[-1]) else ""
    return {"country": country, "region": "".join(places), "service": service, "price": parts[at]}


def cheapest(rates: Iterable[Parts], feed: FeedSettings) -> str:
    """The lowest rate to the whole of the feed's country. With none set, countries must agree."""
    lowest: dict[str, tuple[int, str]] = {}
    for rate in rates:
        country, text = fold(rate.get("country", "")), rate.get("price", "")
        is_local = any(rate.get(place, "").strip("*") for place in _PLACES)
        is_abroad = feed.country and country not in ("", feed.country.lower())
        if is_local or is_abroad or _COLLECTED.search(fold(rate.get("service", ""))):
            continue
        if (cents := _cents(text, feed)) is None:
            return text
        key = "" if feed.country else country
        lowest[key] = min(lowest.get(key, (cents, text)), (cents, text))
    if len({cents for cents, _ in lowest.values()}) > 1:
        return "rates differ by country; set country"
    return next((text for _, text in lowest.values()), "")


def threshold(thresholds: Iterable[Parts], rates: Sequence[Parts], feed: FeedSettings) -> str:
    """The price from which shipping is free. With no country set, it must be in all of them."""
    stated = {
        fold(each.get("country", "")): each.get("price_threshold") or each.get("price", "")
        for each in thresholds
    }
    served = {fold(rate.get("country", "")) for rate in rates} - {""}
    countries = {feed.country.lower()} if feed.country else served or set(stated)
    texts = [stated.get(country) or stated.get("", "") for country in countries]
    amounts = [(_cents(text, feed) or 0, text) for text in texts]
    return max(amounts)[1] if amounts and min(amounts)[0] else ""


def _cents(text: str, feed: FeedSettings) -> int | None:
    return price.cents(feed.decimal_mark) if (price := read_price(text)) else None
