"""What each part of the site hands over to be written, once a language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Page:
    """`path` is its English address. Each language puts it at its own."""

    path: str
    template: str
    values: Mapping[str, Any] = field(default_factory=dict)
    is_indexed: bool = True
    # The rackets that it shows, whose changes are its own.
    racket_ids: Sequence[str] = ()


@dataclass(frozen=True)
class File:
    """Written as it is, at `address` below the site's root."""

    address: str
    text: str
