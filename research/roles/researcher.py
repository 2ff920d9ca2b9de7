"""Reads pages, and points to the exact spans that speak of the racket."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from research.evidence import ProposedSource
from research.llm.client import Model
from research.llm.prompt import as_json, read_prompt
from research.pages import Page


class Source(BaseModel):
    url: str
    quotes: list[str] = Field(max_length=24)
    is_reprint: bool
    is_second_hand: bool


class Findings(BaseModel):
    sources: list[Source] = Field(max_length=10)
    unsure: list[str] = Field(max_length=8)
    missing: list[str] = Field(max_length=8)


PROMPT = read_prompt(Findings, "researcher")


def find_sources(
    model: Model, step: str, racket: str, gaps: Sequence[str], pages: Sequence[Page]
) -> list[ProposedSource]:
    shown = [{"url": page.url, "title": (page.title or "")[:200], "text": ""} for page in pages]
    data = {"racket": racket, "gaps": list(gaps), "pages": shown}
    room = model.settings.max_input_bytes - len(as_json(data).encode())
    # Shortest first, so that the room which a short page leaves goes to the long ones.
    by_length = sorted(zip(shown, pages, strict=True), key=lambda pair: len(pair[1].text))
    for done, (entry, page) in enumerate(by_length):
        entry["text"] = _start_of(page.text, room // (len(pages) - done))
        room -= _size(entry["text"])
    return [
        ProposedSource(
            source.url,
            source.quotes,
            opinion_role="reviewer" if source.is_second_hand else None,
            opinion_is_reprint=source.is_reprint,
        )
        for source in model.ask(step, PROMPT, data).sources
    ]


def _start_of(text: str, room: int) -> str:
    while text and (size := _size(text)) > room:
        text = text[: max(0, len(text) * room // size - 1)]
    return text


def _size(text: str) -> int:
    return len(as_json(text).encode()) - len('""')
