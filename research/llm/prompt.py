"""A role's instructions, kept as files, and the shape of its reply."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel

_PROMPTS = Path(__file__).parent.parent / "prompts"

Reply = TypeVar("Reply", bound=BaseModel)


@dataclass(frozen=True)
class Prompt(Generic[Reply]):
    instructions: str
    schema: type[Reply]

    @cached_property
    def _whole(self) -> bytes:
        return (self.instructions + json.dumps(self.schema.model_json_schema())).encode()

    @property
    def hash(self) -> str:
        return hashlib.sha256(self._whole).hexdigest()[:16]

    @property
    def size(self) -> int:
        return len(self._whole)


def read_prompt(schema: type[Reply], *names: str) -> Prompt[Reply]:
    """Joins research/prompts/NAME.md for each name."""
    parts = [(_PROMPTS / f"{name}.md").read_text(encoding="utf-8") for name in names]
    return Prompt("\n".join(parts), schema)


def as_json(data: object) -> str:
    """Whatever a page says, it stays inside a JSON string, apart from the instructions."""
    return json.dumps(data, ensure_ascii=False, default=str)
