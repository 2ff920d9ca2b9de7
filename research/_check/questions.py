"""The smallest question for each role, with its real prompt and schema. The racket is invented."""

from typing import Any

from research.llm.prompt import Prompt
from research.roles import evaluator, projector, proposer, researcher
from research.watch import judge
from warehouse.settings.models import ModelRole

_RACKET = "Altavo Sample"
_QUOTE = f"The {_RACKET} has a round shape."
_PAGE = {"url": "https://altavo.example/sample", "title": _RACKET, "text": _QUOTE}
_SOURCE = {"source_id": 1, "role": "maker", "quote": _QUOTE, "context": _QUOTE}
_WORD = {"claim_type": "declared_specification", "attribute": "shape", "value": "round | diamond"}
_FINDING = f"Sample Lab found the {_RACKET} powerful."
_FACT = {
    "claim_id": 1,
    "section": "strengths",
    "band": "medium",
    "publishers": ["Sample Lab"],
    "statement": _FINDING,
}
_CLAIM = {"claim_id": 1, "claim": _FINDING, "publisher": "Sample Lab", "quote": "It is powerful."}
_SENTENCE = {"number": 1, "claims": _FINDING, "sentence": _FINDING}
_CHANGE = {"number": 1, "finding": "new_page", "title": f"Altavo launches the {_RACKET}"}

QUESTIONS: dict[ModelRole, tuple[Prompt[Any], dict[str, Any]]] = {
    "researcher": (researcher.PROMPT, {"racket": _RACKET, "gaps": [], "pages": [_PAGE]}),
    "proposer": (proposer.PROMPT, {"racket": _RACKET, "vocabulary": [_WORD], "sources": [_SOURCE]}),
    "projector": (projector.PROMPT, {"racket": _RACKET, "claims": [_FACT]}),
    "evaluator": (
        evaluator.PROMPT,
        {"racket": _RACKET, "claims": [_CLAIM], "sentences": [_SENTENCE]},
    ),
    "watch": (judge.PROMPT, {"changes": [_CHANGE]}),
}

# Like the pages that are read: Spanish with figures, which takes more tokens than English.
_FILLER = "La pala de prueba tiene forma redonda, balance bajo y un peso de 360-375 g. "


def filled(data: dict[str, Any], size: int) -> dict[str, Any]:
    """The same question with `size` more bytes."""
    return data | {"filler": _FILLER * (size // len(_FILLER))}
