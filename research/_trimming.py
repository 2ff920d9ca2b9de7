"""Leave a draft's refused sentences out, without leaving out what a buyer is warned of.

`gates.drafts.can_be_trimmed` says whether a draft is sound enough for this.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from research.drafts import Block, Sentence

Row = dict[str, Any]

_CAVEATS = ("weaknesses", "not_for")


@dataclass(frozen=True)
class Trim:
    dropped_ids: list[int]
    # Facts that no sentence states any more, in the plain words that SQL gave them.
    restated: list[Block]


def plan_trim(sentences: Sequence[Row], facts: Sequence[Row], *, may_restate: bool) -> Trim | None:
    """None if the rest would be one-sided. A restated fact needs an evaluator's call to come."""
    dropped = [sentence for sentence in sentences if sentence["verdict"] == "refused"]
    kept = [sentence for sentence in sentences if sentence["verdict"] != "refused"]
    refused_texts = {sentence["text"] for sentence in dropped}
    restated = []
    for fact in facts:
        # The page has a table of the scores.
        if fact["section"] == "scores" or _cite(kept, fact):
            continue
        if may_restate and fact["statement"] not in refused_texts:
            plain = Sentence(fact["statement"], [fact["claim_id"]])
            restated.append(Block(fact["section"], [plain]))
        elif fact["section"] in _CAVEATS and _cite(dropped, fact):
            return None
    return Trim([sentence["sentence_id"] for sentence in dropped], restated)


def _cite(sentences: Sequence[Row], fact: Row) -> bool:
    return any(str(fact["claim_id"]) in sentence["claim_ids"] for sentence in sentences)
