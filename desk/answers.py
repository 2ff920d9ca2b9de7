"""Add the operator's answers to the record. The next build applies them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from warehouse import clock
from warehouse._rules import macro_list
from warehouse.connections import Connection, append, next_id, rows
from warehouse.errors import PadelScoutError

PLACING_VERDICTS = macro_list("placing_verdicts")
VERDICTS = (*PLACING_VERDICTS, "different", "rename")
# The verdicts that each scope goes with. docs/desk.md says what the scopes mean.
_SCOPES = {"listing": PLACING_VERDICTS, "racket": ("same",), "rest": ("same",)}
ROLES = {
    "noise": "is noise",
    "alias": "is an alias",
    "model": "makes a different racket",
    "brand": "is a brand",
    "player": "is a player",
    "not_racket": "means that it is not a racket",
}
_LONGEST_TEXT = 120


@dataclass(frozen=True)
class Decision:
    verdict: str
    listing_id: str
    other_listing_id: str | None = None
    racket_name: str | None = None
    scope: str | None = None

    def __post_init__(self) -> None:
        if self.verdict not in VERDICTS:
            raise PadelScoutError(
                f"{self.verdict!r} is not a verdict. Use one of: {', '.join(VERDICTS)}."
            )
        _require(self.verdict, ("same", "different"), self.other_listing_id, "the other listing")
        _require(self.verdict, ("rename",), self.racket_name, "the racket's name")
        _check_text(self.racket_name)
        if self.scope is not None and self.verdict not in _SCOPES.get(self.scope, ()):
            raise PadelScoutError(
                f"`{self.verdict}` does not take the scope {self.scope!r}. Leave it empty."
            )
        if self.listing_id == self.other_listing_id:
            raise PadelScoutError(f"`{self.verdict}` needs two listings, and got one twice.")


@dataclass(frozen=True)
class Word:
    phrase: str
    role: str
    brand: str | None = None
    means: str | None = None

    def __post_init__(self) -> None:
        if self.role not in ROLES:
            raise PadelScoutError(f"{self.role!r} is not a role. Use one of: {', '.join(ROLES)}.")
        if not any(character.isalnum() for character in self.phrase):
            raise PadelScoutError("Give a word or a phrase with a letter or a digit in it.")
        _require(self.role, ("alias", "brand"), self.means, "what the word means")
        for text in (self.phrase, self.brand, self.means):
            _check_text(text)

    def __str__(self) -> str:
        meaning = f": {self.means}" if self.means else ""
        scope = f", in {self.brand} titles" if self.brand else ""
        return f"“{self.phrase}” {ROLES[self.role]}{meaning}{scope}"


def record_answer(
    connection: Connection,
    summary: str,
    *,
    decisions: Sequence[Decision] = (),
    words: Sequence[Word] = (),
    skips: Sequence[str] = (),
    source: str = "desk",
    at: datetime | None = None,
) -> int:
    """One act, which is undone as a whole. Of two decisions on a listing, the later one wins."""
    answer_id = next_id(connection, "operator.answers", "answer_id")
    answer = {"answer_id": answer_id, "summary": summary, "source": source}
    append(connection, "operator.answers", [answer | {"recorded_at": at or clock.now()}])
    _add_rows(connection, answer_id, "decisions", "decision_id", map(vars, decisions))
    _add_rows(connection, answer_id, "words", "word_id", map(vars, words))
    skipped = [{"answer_id": answer_id, "question_id": each} for each in skips]
    append(connection, "operator.skips", skipped)
    return answer_id


def record_rows(
    connection: Connection,
    summary: str,
    table: str,
    key: str,
    records: Sequence[Mapping[str, object]],
    source: str,
) -> tuple[int, str]:
    """An answer that adds rows to another of the operator's tables. Returns its id and summary."""
    answer_id = record_answer(connection, summary, source=source)
    _add_rows(connection, answer_id, table, key, records)
    return answer_id, summary


def set_undone(
    connection: Connection, answer_id: int, is_undone: bool = True, *, at: datetime | None = None
) -> str:
    """Undo an answer, or put it back. Returns its summary."""
    found = rows(
        connection, "select summary from operator.answers where answer_id = ?", [answer_id]
    )
    if not found:
        raise PadelScoutError(f"There is no answer {answer_id}. The desk's history lists them.")
    undo = {
        "undo_id": next_id(connection, "operator.answer_undos", "undo_id"),
        "answer_id": answer_id,
        "is_undone": is_undone,
        "recorded_at": at or clock.now(),
    }
    append(connection, "operator.answer_undos", [undo])
    return str(found[0]["summary"])


def _add_rows(
    connection: Connection,
    answer_id: int,
    table: str,
    key: str,
    records: Iterable[Mapping[str, object]],
) -> None:
    numbered = enumerate(records, start=next_id(connection, f"operator.{table}", key))
    added = [{**record, key: number, "answer_id": answer_id} for number, record in numbered]
    append(connection, f"operator.{table}", added)


def _require(kind: str, kinds_that_need_it: Sequence[str], value: str | None, what: str) -> None:
    if kind in kinds_that_need_it and not (value and value.strip()):
        raise PadelScoutError(f"`{kind}` needs {what}.")
    if kind not in kinds_that_need_it and value is not None:
        raise PadelScoutError(f"`{kind}` does not take {what}. Leave it empty.")


def _check_text(text: str | None) -> None:
    if text and (len(text) > _LONGEST_TEXT or not text.isprintable()):
        raise PadelScoutError(
            f"{text[:40]!r} should be one line of at most {_LONGEST_TEXT} characters."
        )
