"""Ask a model what result pages offer. Its reply has room only for a choice and a quote."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from research.llm.client import Model
from research.llm.prompt import as_json, read_prompt
from research.pages import normalise
from research.roles.researcher import _start_of

_MOST_PROPOSALS = 70
_LONGEST_QUOTE = 400


class Offer(BaseModel):
    number: int
    offer: Literal[
        "how_to_choose",
        "who_it_suits",
        "drawbacks",
        "court_test",
        "measurements",
        "prices",
        "comparison",
    ]
    quote: str


class Offers(BaseModel):
    offers: list[Offer]


PROMPT = read_prompt(Offers, "topics")


def propose_offers(
    model: Model, step: str, query: str, pages: Sequence[dict[str, Any]]
) -> list[dict[str, object]]:
    """`pages` are rows of research.topic_pages. topics.observations checks the quotes."""
    shown = [{"number": page["page_number"], "title": page["title"], "text": ""} for page in pages]
    data = {"query": query, "pages": shown}
    room = model.settings.max_input_bytes - len(as_json(data).encode())
    for entry, page in zip(shown, pages, strict=True):
        entry["text"] = _start_of(page["text"], max(room, 0) // len(pages))
    numbers = {page["page_number"] for page in pages}
    return [
        {"page_number": it.number, "offer": it.offer, "quote": normalise(it.quote)[:_LONGEST_QUOTE]}
        for it in model.ask(step, PROMPT, data).offers[:_MOST_PROPOSALS]
        if it.number in numbers
    ]
