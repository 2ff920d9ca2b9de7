"""What every section of padelscout.toml has in common."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # A misspelt key that was ignored would silently leave its default in force.
    model_config = ConfigDict(extra="forbid", frozen=True)
