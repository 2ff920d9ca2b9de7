"""A shop's terms: the part of a [feeds.NAME] section that does not change how its feed is read."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from warehouse.settings.base import Section

# models/catalogue/terms/offer_links.sql fills these in.
_PLACEHOLDER = re.compile(r"\{(url|racket|sku|shop)\}")
# The host must have ended before anything is filled in, or a feed could choose where links lead.
_FIXED_HOST = re.compile(r"https?://[\w.-]+(:\d+)?[/?#]", re.IGNORECASE)
_ADDED_PARAMETERS = re.compile(r"\{url\}([?&][^#?&][^#]*)?")

Money = Annotated[Decimal, Field(ge=0, lt=1_000_000, decimal_places=2)]


class ShippingRule(Section):
    # Unset, shipping under `free_from` stays unknown.
    cost: Money | None = None
    free_from: Money | None = None

    @model_validator(mode="before")
    @classmethod
    def _states_something(cls, rule: object) -> object:
        if not isinstance(rule, dict | cls) or not rule:
            raise ValueError("write it as { cost = 4.95, free_from = 50 }, or with one of the two")
        return rule


class Voucher(Section):
    code: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    first_day: date | None = None
    last_day: date
    min_spend: Money | None = None

    @field_validator("first_day", "last_day", mode="before")
    @classmethod
    def _is_a_day(cls, day: object) -> object:
        # Pydantic would take a number for a count of seconds.
        if day is not None and not re.match(r"\d{4}-\d\d-\d\d", str(day)):
            raise ValueError("write the year, the month and the day, as 2026-11-30")
        return day

    @model_validator(mode="after")
    def _starts_before_it_ends(self) -> Self:
        if self.first_day and self.first_day > self.last_day:
            raise ValueError("its last_day is before its first_day. Mend one of them")
        return self


class ShopTerms(Section):
    # Feeds of one group count as one shop.
    group: str | None = None
    link: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] | None = None
    # For an item that states none.
    shipping: ShippingRule | None = None
    vouchers: list[Voucher] = Field(default_factory=list, max_length=100)

    @field_validator("group")
    @classmethod
    def _is_a_name(cls, group: str | None) -> str | None:
        if group is not None and not group.strip():
            raise ValueError("give the group a name, or remove the line")
        return group and group.strip().lower()

    @field_validator("link")
    @classmethod
    def _writes_a_web_link(cls, link: str | None) -> str | None:
        if link is None:
            return None
        if "{url}" not in link:
            raise ValueError(
                "it needs {url}, in lower case, where the shop's own address goes. If the feed "
                "has no links, build them with the setting item_url"
            )
        if re.search("[{}]", _PLACEHOLDER.sub("", link)):
            raise ValueError("only {url}, {racket}, {sku} and {shop} can stand in braces")
        if re.search(r"[\s\\]", link) or not link.isprintable():
            raise ValueError("a link holds no space or backslash. Write a space as %20")
        if link.startswith("{url}"):
            if not _ADDED_PARAMETERS.fullmatch(link):
                raise ValueError('only parameters can follow a leading {url}, as in "{url}?ref=me"')
        elif not _FIXED_HOST.match(link):
            raise ValueError(
                "start it with {url}, or with https:// and a host that has no placeholder in it, "
                'as in "https://track.example/c?to={url}"'
            )
        # Networks hand out their links as HTML.
        return link.replace("&amp;", "&")

    @field_validator("vouchers", mode="before")
    @classmethod
    def _is_a_list(cls, vouchers: object) -> object:
        return [vouchers] if isinstance(vouchers, dict) else vouchers
