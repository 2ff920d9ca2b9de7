"""The [daily], [notify] and [backups] sections."""

from pydantic import Field

from warehouse.settings.base import Section


class DailySettings(Section):
    max_silent_hours: int = Field(default=26, ge=1, le=24 * 366)
    # Past this, a build spills to disk.
    build_memory_mb: int = Field(default=2000, ge=1)


class NotifySettings(Section):
    urls: list[str] = Field(default_factory=list)
    ping_url: str | None = None


class BackupSettings(Section):
    folder: str | None = Field(default=None, min_length=1)
    keep: int = Field(default=14, ge=1)
