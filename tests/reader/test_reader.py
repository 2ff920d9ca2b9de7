"""The reader, with the shipped words and two invented brands."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest._reader.reader import Reader
from tests.reader.sentences import NOTHING, OPINIONS, SPECIFICATIONS
from warehouse.dbt import PROJECT

TITLE = "Altavo Meridian 2026"
_DOUBTS = ("negated", "compared", "supposed", "general", "of_another_thing", "one_of_two")
_NAMES = [
    {"phrase": "altavo", "brand": None, "role": "brand", "means": "Altavo"},
    {"phrase": "brontia", "brand": None, "role": "brand", "means": "Brontia"},
    {"phrase": "meridian", "brand": "Altavo", "role": "model", "means": None},
    {"phrase": "tormenta", "brand": "Brontia", "role": "model", "means": None},
]


def seed(name):
    with (PROJECT / "seeds" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def reader():
    files = ("specification_words", "claim_words", "evidence_cues")
    words = [row for name in files for row in seed(f"reader/{name}.csv")]
    return Reader(words, _NAMES, seed("specifications/specification_values.csv"))


def statements(reading, subject=None):
    found = set()
    for mention in reading.mentions:
        names = mention.name_numbers and [reading.names[n].title for n in mention.name_numbers]
        is_measurement = mention.claim_type == "measured_specification"
        if names != subject or any(getattr(mention, f"is_{doubt}") for doubt in _DOUBTS):
            continue
        if mention.is_measured or not is_measurement:
            attribute = "measured_" * is_measurement + mention.attribute
            found.add(f"{attribute}={mention.value}{'' if mention.is_plain else '?'}")
    return found


@pytest.mark.parametrize(
    ("text", "expected"), (SPECIFICATIONS | OPINIONS | dict.fromkeys(NOTHING, "")).items()
)
def test_a_sentence_states_this_and_no_more(reader, text, expected):
    assert statements(reader.read(f"{TITLE}\n{text}")) == set(expected.split())


def test_another_racket_takes_its_section_and_not_the_rest_of_the_page(reader):
    lines = [TITLE, "Shape: round", "1. Brontia Tormenta", "Shape: diamond", "Grip", "Balance: low"]
    reading = reader.read("\n".join(lines), ranks={2: 2, 4: 2})
    assert statements(reading) == {"shape=round", "balance=low"}
    assert statements(reading, ["Brontia Tormenta"]) == {"shape=diamond"}


def test_a_spanish_pronoun_is_no_part_of_a_name(reader):
    special = {"phrase": "se", "brand": None, "role": "edition", "means": None}
    words, _, values = reader._given
    text = f"{TITLE}\nLa {TITLE} se presenta como una pala de control para los que la conocen."
    names = Reader(words, [*_NAMES, special], values).read(text).names
    assert [name.title for name in names] == [TITLE, TITLE]


@pytest.mark.parametrize("word", ["vs", "ou", "contre"])
def test_a_comparison_has_no_racket_of_its_own(reader, word):
    reading = reader.read(f"{TITLE} {word} Brontia Tormenta\nElle a une forme ronde et légère.")
    assert reading.is_list
    assert (statements(reading), statements(reading, [])) == (set(), {"shape=round"})


def test_a_taught_word_counts_and_makes_old_readings_stale(reader):
    word = {"phrases": "Vitrex", "role": "material", "value": "fibreglass", "is_taught": True}
    taught, text = reader.with_word(word | {"language": None}), f"{TITLE}\nCaras de Vitrex."
    assert statements(reader.read(text)) == set()
    assert statements(taught.read(text)) == {"face=fibreglass"}
    assert taught.hash != reader.hash


def test_any_text_is_read_and_every_mention_lies_within_its_quote(reader):
    every = " ".join([*SPECIFICATIONS, *OPINIONS, *NOTHING]).split(" ")
    pieces = st.sampled_from([*every, "\n", "(", ":", "1.", "²", "¼", "٣٦٠", "e\u0301"]) | st.text(
        max_size=3
    )

    @settings(max_examples=300, derandomize=True, deadline=None)
    @given(st.lists(pieces, max_size=30).map(" ".join))
    def check(text):
        for each in reader.read(text).mentions:
            assert 0 <= each.quote_starts_at <= each.starts_at < each.ends_at
            assert each.ends_at <= each.quote_ends_at <= len(text)

    check()
