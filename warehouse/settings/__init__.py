"""padelscout.toml, read and checked."""

import difflib
import typing
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from warehouse.errors import PadelScoutError
from warehouse.settings._toml import read_toml
from warehouse.settings.base import Section
from warehouse.settings.feeds import FeedSettings
from warehouse.settings.models import ModelsSettings
from warehouse.settings.operations import BackupSettings, DailySettings, NotifySettings
from warehouse.settings.research import ResearchSettings
from warehouse.settings.site import SiteSettings
from warehouse.settings.watch import WatchSettings

FeedKey = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]


class Settings(Section):
    currency: str = Field(default="EUR", pattern=r"^[A-Z]{3}$")
    feeds: dict[FeedKey, FeedSettings] = Field(default_factory=dict)
    daily: DailySettings = DailySettings()
    notify: NotifySettings = NotifySettings()
    backups: BackupSettings = BackupSettings()
    site: SiteSettings = SiteSettings()
    watch: WatchSettings = WatchSettings()
    models: ModelsSettings = ModelsSettings()
    research: ResearchSettings = ResearchSettings()


def read_settings(path: Path) -> Settings:
    document = read_toml(path)
    try:
        return Settings.model_validate(document)
    except ValidationError as error:
        mistakes = "\n".join(f"  {_explain(detail)}" for detail in error.errors())
        raise PadelScoutError(f"{path} needs mending:\n{mistakes}") from None


def _explain(detail: ErrorDetails) -> str:
    """Never repeats the value, which may be a URL with a key in it."""
    path = [str(part) for part in detail["loc"]]
    key = ".".join(part for part in path if part != "[key]")
    if detail["type"] == "missing":
        return f"{key} is missing. Add it."
    if detail["type"] == "extra_forbidden":
        known = _keys_at(path[:-1])
        if len(path) <= 2 and (home := _only_section_with(path[-1])):
            return f"{key} belongs under [{home}]. Move it there."
        if close := difflib.get_close_matches(path[-1].lower(), known, n=1):
            return f"{key} is not a setting. Did you mean {close[0]}?"
        return f"{key} is not a setting. Remove it, or use one of: {', '.join(known)}."
    if path[-1:] == ["[key]"] and detail["type"] == "string_pattern_mismatch":
        return f"{key} is not a usable name. Use letters, digits, _ and - only."
    if path == ["currency"]:
        return 'currency should be a three-letter code in capitals, such as "EUR".'
    if detail["type"] in ("model_type", "dict_type"):
        return f"{key} should be a section. Start it with a line [{key}]."
    message = detail["msg"].removeprefix("Value error, ").rstrip(".")
    if message.startswith("Input should"):
        return f"{key} {message.removeprefix('Input ')}."
    return f"{key}: {message}."


def _only_section_with(key: str) -> str | None:
    """Of a key with one word, such as `url`, a close spelling is the likelier meaning."""
    homes = [
        name
        for name, field in Settings.model_fields.items()
        if isinstance(field.default, Section) and key in type(field.default).model_fields
    ]
    return homes[0] if len(homes) == 1 and "_" in key else None


def _keys_at(path: list[str]) -> list[str]:
    section: type[BaseModel] = Settings
    for key in path:
        if field := section.model_fields.get(key):
            for kind in (field.annotation, *typing.get_args(field.annotation)):
                if isinstance(kind, type) and issubclass(kind, Section):
                    section = kind
    return list(section.model_fields)
