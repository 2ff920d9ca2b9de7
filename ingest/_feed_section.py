"""The section of padelscout.toml that `preview` suggests."""

import json
import re

from publicsuffixlist import PublicSuffixList

from ingest.locations import HIDDEN, VARIABLE, Location
from warehouse.settings import Settings
from warehouse.settings.feeds import FeedSettings
from warehouse.workspace import Workspace


def free_name(location: Location, settings: Settings) -> str:
    if location.url:
        stem = (PublicSuffixList().privatesuffix(location.url.host) or location.url.host).split(
            "."
        )[0]
    else:
        stem = location.path.name.partition(".")[0] if location.path else ""
    name = re.sub(r"[^a-z0-9]+", "_", stem.lower()).strip("_")
    name = name if re.match("[a-z]", name) else "shop"
    while name in settings.feeds:
        name += "_new"
    return name


def feed_section(
    retailer: str, feed: FeedSettings, location: Location, minimum: int, workspace: Workspace
) -> str:
    stated, note = feed.location, ""
    if location.path and not VARIABLE.search(stated):
        path = location.path.resolve()
        is_inside = path.is_relative_to(workspace.root)
        stated = str(path.relative_to(workspace.root) if is_inside else path)
    elif location.url and _may_show_a_key(stated, feed, location):
        stated, note = f"${{{retailer.upper()}_URL}}", "  # set this variable to the feed's URL"
    chosen = feed.model_dump(exclude_defaults=True, exclude={"format", "location", "may_create"})
    if "headers" in chosen:
        chosen["headers"] = {
            name: _with_variable(retailer, name, value, location)
            for name, value in feed.headers.items()
        }
    lines = [
        f"[feeds.{retailer}]",
        f'format = "{feed.format}"',
        f"location = {_toml(stated)}{note}",
        f"min_valid_items = {max(1, minimum)}",
        f"may_create = {_toml(feed.may_create)}",
        f'name = "{retailer.replace("_", " ").title()}"  # as buyers will see it',
        *(f"{key} = {_toml(value)}" for key, value in chosen.items()),
    ]
    return "\n".join(lines)


def _with_variable(retailer: str, name: str, value: str, location: Location) -> str:
    """A backup holds padelscout.toml, so a key that was typed out is not repeated there."""
    variable = re.sub(r"\W", "_", f"{retailer}_{name}").upper()
    return location.hide_secrets(value).replace(HIDDEN, f"${{{variable}}}")


def _may_show_a_key(stated: str, feed: FeedSettings, location: Location) -> bool:
    """A key can be anywhere in a URL, so only the plainest are repeated."""
    if location.hide_secrets(stated) != stated:
        return True
    if feed.format in ("pages", "woocommerce", "shopify") and not re.search("[?@]", stated):
        return False
    plain = r"https?://[^/@?]+(/[a-zA-Z_.-]{0,20})*"
    return not VARIABLE.search(stated) and not re.fullmatch(plain, stated)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(part)}" for key, part in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
