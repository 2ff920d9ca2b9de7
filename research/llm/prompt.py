"""A role's instructions, kept as files, and the shape of its reply."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel

from research.llm._cuts import PADDING
from research.llm._schemas import plain_schema

_PROMPTS = Path(__file__).parent.parent / "prompts"

Reply = TypeVar("Reply", bound=BaseModel)


@dataclass(frozen=True)
class Prompt(Generic[Reply]):
    instructions: str
    schema: type[Reply]

    @cached_property
    def _whole(self) -> bytes:
        return (self.asking_for_json + json.dumps(self.schema.model_json_schema())).encode()

    @property
    def hash(self) -> str:
        return hashlib.sha256(self._whole).hexdigest()[:16]

    @cached_property
    def asking_for_json(self) -> str:
        """The schema is given in words too, as some servers ignore the one in the request."""
        return (
            f"{self.instructions.rstrip()}\n\nReply with one JSON object, and nothing before or "
            f"after it. It must fit this JSON Schema:\n{self._schema_text}"
        )

    @cached_property
    def _schema_text(self) -> str:
        return json.dumps(plain_schema(self.schema), ensure_ascii=False, separators=(",", ":"))

    @property
    def size(self) -> int:
        """The most bytes that a request holds beside its data."""
        return len((self.asking_for_json + PADDING + self._schema_text).encode())


def read_prompt(schema: type[Reply], *names: str) -> Prompt[Reply]:
    """Joins research/prompts/NAME.md for each name."""
    parts = [(_PROMPTS / f"{name}.md").read_text(encoding="utf-8") for name in names]
    return Prompt("\n".join(parts), schema)


def as_json(data: object) -> str:
    """Whatever a page says, it stays inside a JSON string, apart from the instructions."""
    return json.dumps(data, ensure_ascii=False, default=str)
