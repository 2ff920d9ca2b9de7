"""Record drafts, their repairs and the evaluator's verdicts. The prose gate judges them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from warehouse.connections import Connection, append, next_id


@dataclass(frozen=True)
class Sentence:
    text: str
    claim_ids: Sequence[str | int]


@dataclass(frozen=True)
class Block:
    section: str
    sentences: Sequence[Sentence]


@dataclass(frozen=True)
class Evaluation:
    sentence_id: int
    is_supported: bool
    reason: str


@dataclass(frozen=True)
class _Refusal:
    claim_id: int
    reason: str


def record_draft(
    connection: Connection, run_id: int, blocks: Sequence[Block], *, at: datetime
) -> int:
    """Returns the draft's id. Blocks that share a section are joined, and empty ones left out."""
    draft_id = next_id(connection, "research.drafts", "draft_id")
    draft = {"draft_id": draft_id, "run_id": run_id, "recorded_at": at}
    append(connection, "research.drafts", [draft])
    sections: dict[str, list[Sentence]] = {}
    for block in blocks:
        if block.sentences:
            sections.setdefault(_storable(block.section), []).extend(block.sentences)
    for section, sentences in sections.items():
        _record_block(connection, draft_id, section, sentences, repairs=None, at=at)
    return draft_id


def record_repair(
    connection: Connection, block_id: int, sentences: Sequence[Sentence], *, at: datetime
) -> int:
    """Returns the id of the block that takes its place. No sentences drops the section."""
    [(draft_id, section)] = connection.execute(
        "select draft_id, section from research.blocks where block_id = ?", [block_id]
    ).fetchall()
    return _record_block(connection, draft_id, section, sentences, repairs=block_id, at=at)


def record_evaluations(
    connection: Connection, evaluator: str, evaluations: Sequence[Evaluation], *, at: datetime
) -> None:
    append(
        connection,
        "research.evaluations",
        [
            {
                "sentence_id": evaluation.sentence_id,
                "evaluator": evaluator,
                "is_supported": evaluation.is_supported,
                "reason": _storable(evaluation.reason),
                "recorded_at": at,
            }
            for evaluation in evaluations
        ],
    )


def _record_refusals(
    connection: Connection,
    run_id: int,
    evaluator: str,
    refusals: Sequence[_Refusal],
    *,
    at: datetime,
) -> None:
    common = {"run_id": run_id, "evaluator": evaluator, "recorded_at": at}
    said = [{"claim_id": one.claim_id, "reason": _storable(one.reason)} for one in refusals]
    append(connection, "research.claim_refusals", [row | common for row in said])


def _record_trim(
    connection: Connection, dropped_ids: Sequence[int], restated: Sequence[Block], *, at: datetime
) -> None:
    """Drops sentences of one draft, and adds each restated one to the end of its section."""
    dropped = [{"sentence_id": sentence_id, "recorded_at": at} for sentence_id in dropped_ids]
    append(connection, "research.dropped_sentences", dropped)
    [(draft_id,)] = connection.execute(
        "select draft_id from research.sentences inner join research.blocks using (block_id) "
        "where sentence_id = ?",
        [dropped_ids[0]],
    ).fetchall()
    for block in restated:
        [(block_id,)] = connection.execute(
            "select max(block_id) from research.blocks where draft_id = ? and section = ?",
            [draft_id, block.section],
        ).fetchall()
        if block_id is None:
            _record_block(connection, draft_id, block.section, block.sentences, repairs=None, at=at)
        else:
            _record_sentences(connection, block_id, block.sentences)


def _record_block(
    connection: Connection,
    draft_id: int,
    section: str,
    sentences: Sequence[Sentence],
    *,
    repairs: int | None,
    at: datetime,
) -> int:
    block_id = next_id(connection, "research.blocks", "block_id")
    block = {
        "block_id": block_id,
        "draft_id": draft_id,
        "section": section,
        "repairs_block_id": repairs,
        "recorded_at": at,
    }
    append(connection, "research.blocks", [block])
    _record_sentences(connection, block_id, sentences)
    return block_id


def _record_sentences(connection: Connection, block_id: int, sentences: Sequence[Sentence]) -> None:
    first_id = next_id(connection, "research.sentences", "sentence_id")
    append(
        connection,
        "research.sentences",
        [
            {
                "sentence_id": sentence_id,
                "block_id": block_id,
                "text": _storable(sentence.text).strip(),
                "claim_ids": [_storable(str(claim_id)) for claim_id in sentence.claim_ids],
            }
            for sentence_id, sentence in enumerate(sentences, first_id)
        ],
    )


def _storable(text: str) -> str:
    """JSON can spell half a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()
