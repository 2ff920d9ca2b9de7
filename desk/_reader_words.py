"""Teach the reader a word, after seeing what it would read differently."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from desk.answers import record_rows
from desk.history import IN_FORCE
from ingest._reader import stored
from ingest._reader.lexicon import Row
from ingest._reader.reader import Reader
from ingest._reader.readings import Reading
from ingest._reader.tokens import words_of
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError

MOST_TEXTS = 300
_LONGEST_PHRASE = 80
_FIBRES = ("carbon", "fibreglass", "carbon_and_glass")
_MEANINGS = """
    select distinct attribute, value from gates.claim_vocabulary
    where is_from_the_web and value is not null
        and attribute not in ('face', 'frame', 'not_for_level')
    order by all
"""
# Every word of the phrase stands somewhere in the text. The reader decides the rest.
_HOLDS_WORDS = """
    list_bool_and([contains(strip_accents(lower({})), word) for word in $words::varchar[]])
"""
_LISTINGS = f"""
    select distinct on (reading_id) *, retailer_name as publisher from reading.listing_texts
    where {_HOLDS_WORDS.format("concat(attributes, description)")} order by reading_id limit $most
"""
_PAGES = f"""
    select *, 'A stored page' as publisher from reading.page_texts
    where {_HOLDS_WORDS.format("text")} and text_hash in (
        select text_hash from research.observations where kind = 'page'
    )
    order by reading_id limit $most
"""


@dataclass(frozen=True)
class ReaderWord:
    phrase: str
    role: str
    attribute: str | None
    value: str | None
    meaning: str

    def __str__(self) -> str:
        return f"“{self.phrase}” {self.meaning}"

    @property
    def row(self) -> Row:
        said = {"role": self.role, "attribute": self.attribute, "value": self.value}
        return said | {"language": None, "phrases": self.phrase, "is_taught": True}


@dataclass(frozen=True)
class Change:
    publisher: str
    title: str
    quote: str
    # Each as "shape: round".
    lost: list[str]
    gained: list[str]


@dataclass(frozen=True)
class Preview:
    text_count: int
    is_partial: bool
    changes: list[Change]


def meanings(connection: Connection) -> dict[str, dict[str, str]]:
    """What a word can be taught to mean: by heading, each choice's key and its words."""
    values = connection.execute(_MEANINGS).fetchall()
    named = sorted({attribute for attribute, _ in values} | {"face", "frame", "weight"})
    return {
        "A value, wherever it stands": {
            f"whole {a} {v}": f"means {a} {v}".replace("_", " ") for a, v in values
        },
        "A value, only beside its attribute's name": {
            f"value {a} {v}": f"means {v} beside a word for {a}".replace("_", " ")
            for a, v in values
        },
        "A material of the faces or the frame": {
            f"material  {v}": f"is {v}".replace("_", " ") for v in _FIBRES
        },
        "An attribute's name": {f"label {a} ": f"names the {a}".replace("_", " ") for a in named},
        "Nothing": {"mask  ": "states nothing, as a trade name does"},
    }


def reader_word(connection: Connection, phrase: str, key: str) -> ReaderWord:
    phrase = " ".join(phrase.split())
    has_letter = any(character.isalpha() for character in phrase)
    if not has_letter or len(phrase) > _LONGEST_PHRASE or not phrase.isprintable():
        raise PadelScoutError(f"Give a word or a phrase of at most {_LONGEST_PHRASE} characters.")
    choices = {k: words for group in meanings(connection).values() for k, words in group.items()}
    if key not in choices:
        raise PadelScoutError("Choose what the word means from the list.")
    role, attribute, value = key.split(" ")
    return ReaderWord(phrase, role, attribute or None, value or None, choices[key])


def taught_words(connection: Connection) -> list[Row]:
    query = f"from operator.reader_words semi join {IN_FORCE} using (answer_id) order by word_id"
    return list(rows(connection, query))


def teach(connection: Connection, word: ReaderWord) -> tuple[int | None, str]:
    """Returns the answer's id, which is None if the word was taught already, and its summary."""
    said = {name: getattr(word, name) for name in ("phrase", "role", "attribute", "value")}
    same_phrase = [row for row in taught_words(connection) if row["phrase"] == word.phrase]
    if same_phrase and all(same_phrase[-1][name] == value for name, value in said.items()):
        return None, f"{word} already"
    return record_rows(connection, str(word), "reader_words", "word_id", [said], "desk")


def preview(connection: Connection, word: ReaderWord) -> Callable[[], Preview]:
    """Fetches what is needed, and gives the work to do once the connection is closed."""
    before = stored.built_reader(connection)
    for row in taught_words(connection):
        taught = ReaderWord(row["phrase"], row["role"], row["attribute"], row["value"], "")
        before = before.with_word(taught.row)
    after = before.with_word(word.row)
    wanted = {"words": list(words_of(word.phrase)), "most": MOST_TEXTS}
    listings, pages = rows(connection, _LISTINGS, wanted), rows(connection, _PAGES, wanted)

    def compare() -> Preview:
        changes = [
            change
            for texts, read in ((listings, stored.read_listing), (pages, stored.read_page))
            for text in texts
            for change in _changes(text, read, before, after)
        ]
        return Preview(len(listings + pages), MOST_TEXTS in (len(listings), len(pages)), changes)

    return compare


def _changes(
    text: Row, read: Callable[[Reader, Row], tuple[str, Reading]], *readers: Reader
) -> Iterator[Change]:
    before, after = (_statements(*read(reader, text)) for reader in readers)
    for quote in dict.fromkeys([*before, *after]):
        old, new = before.get(quote, set()), after.get(quote, set())
        if old != new:
            yield Change(
                text["publisher"], text["title"], quote, sorted(old - new), sorted(new - old)
            )


def _statements(text: str, reading: Reading) -> dict[str, set[str]]:
    """By sentence, with what surrounds each, as that decides whether it will count."""
    found: dict[str, set[str]] = {}
    for mention in reading.mentions:
        doubts = [
            doubt
            for doubt in ("negated", "compared", "supposed", "general", "one_of_two")
            if getattr(mention, f"is_{doubt}")
        ] + ([] if mention.is_plain else ["loosely"])
        said = f"{mention.attribute}: {mention.value}" + (
            f" ({', '.join(doubts)})" if doubts else ""
        )
        quote = text[mention.quote_starts_at : mention.quote_ends_at]
        found.setdefault(quote, set()).add(said.replace("_", " "))
    return found
