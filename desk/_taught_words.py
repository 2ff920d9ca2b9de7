"""Record a word of titles once, and never over one that the operator has not seen."""

from dataclasses import dataclass

from desk.answers import Word, record_answer
from desk.history import IN_FORCE
from warehouse._rules import macro_sql
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError


@dataclass(frozen=True)
class Taught:
    word: Word
    answer_id: int

    def says(self, word: Word) -> bool:
        return (self.word.role, self.word.means) == (word.role, word.means)


# The latest word in force for each phrase and brand, as the vocabulary takes it.
STANDING = f"""(
    select *, {macro_sql("title_phrase", "phrase")} as title_phrase
    from operator.words semi join {IN_FORCE} using (answer_id)
    qualify word_id = max(word_id) over (partition by title_phrase, brand)
)"""


def standing_word(connection: Connection, word: Word) -> Taught | None:
    """What the operator last said of this phrase, for the same brand."""
    found = rows(
        connection,
        f"select phrase, role, brand, means, answer_id from {STANDING} "
        f"where title_phrase = {macro_sql('title_phrase', '?')} and brand is not distinct from ?",
        [word.phrase, word.brand],
    )
    return next((Taught(answer_id=row.pop("answer_id"), word=Word(**row)) for row in found), None)


def teach(connection: Connection, word: Word, *, replaces: str) -> tuple[int | None, str]:
    """`replaces` is the answer that the preview showed as standing. Gives the new one, if any."""
    taught = standing_word(connection, word)
    if taught and taught.says(word):
        return None, f"Answer {taught.answer_id} already says that {taught.word}"
    if taught and str(taught.answer_id) != replaces:
        raise PadelScoutError(
            f"Answer {taught.answer_id} says that {taught.word}, and your page did not show it. "
            "To replace it, save again from a new preview."
        )
    return record_answer(connection, str(word), words=[word]), str(word)
