"""Read one text into names and mentions."""

import hashlib
import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from ingest._reader import figures, scope
from ingest._reader.findings import Finding
from ingest._reader.lexicon import Lexicon, Row
from ingest._reader.lines import YEAR, Line, Lines
from ingest._reader.mentions import findings, mentions
from ingest._reader.names import Setting, runs
from ingest._reader.readings import Name, Passage, Reading
from ingest._reader.sentences import Sentence, join_labels, split, tag
from ingest._reader.subjects import NOBODY, THE_PAGE, Subjects
from ingest._reader.tokens import Token, cut

# Shorter sentences, such as "Shape: round", are alike on pages that never saw each other.
_DISTINCTIVE_WORDS = 10
_LONGEST_HEADING = 16
_BETWEEN_RIVALS = ("or", "and", "versus")
# A sentence with none of these can hold no mention, and names no racket.
_TELLING = ("value", "whole", "label", "material", "figure", "name", "other_model", "signature")


class Reader:
    def __init__(
        self, words: Sequence[Row], vocabulary: Sequence[Row], values: Sequence[Row]
    ) -> None:
        """Its own words, the title rules' words, and the values that a specification may have."""
        self._given = words, vocabulary, values
        self._broader = {(row["attribute"], row["value"]): row["broader"] for row in values}

    @cached_property
    def hash(self) -> str:
        """Of this code and these words. A reading with another hash is stale."""
        return hashlib.sha256(_source() + json.dumps(self._given).encode()).hexdigest()[:16]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self._given[0])

    @cached_property
    def _lines_of_words(self) -> Lines:
        return Lines(self.lexicon, self._given[1])

    def with_word(self, word: Row) -> "Reader":
        return Reader([*self._given[0], word], *self._given[1:])

    def names_an_attribute(self, heading: str) -> bool:
        """Whether a feed's column is headed like a row of specifications: "Peso (g)"."""
        tokens = cut(heading.replace("_", " "), 0, self.lexicon.parts_of)
        terms = tag(tokens, self.lexicon, self.lexicon.votes(tokens).most_common(1)[0][0], {})
        is_known = all(t.has("label", "heading", "unit", "mark", "of", "article") for t in terms)
        return is_known and any(term.has("label", "heading") for term in terms)

    def read(
        self, text: str, *, language: str | None = None, ranks: Mapping[int, int] | None = None
    ) -> Reading:
        """The first line is the title. `ranks` gives each heading's rank by its line, from 0."""
        ranks = {**(ranks or {}), 0: 0}
        reading, lines = Reading(), self._lines(text, language)
        sentences, players = self._sentences(reading, text, lines, ranks)
        words = [frozenset(name.title.casefold().split()) for name in reading.names]
        titled = [
            n for n, name in enumerate(reading.names) if name.line_number == 0 and name.is_certain
        ]
        subjects = Subjects(ranks, words, titled)
        is_out_of_ten = any(5 < (figures.bare_score(each) or 0) <= 10 for each in sentences)
        said = []
        for sentence in sentences:
            scope.mark_clauses(sentence)
            found: list[Finding] = []
            if is_telling := not sentence.roles.isdisjoint(_TELLING) or players:
                scope.mark_doubts(sentence)
            for number in scope.compared_names(sentence):
                reading.names[number] = replace(reading.names[number], is_compared=True)
            of = subjects.of(sentence)
            if is_telling:
                is_warning = subjects.is_warning
                found += findings(sentence, is_out_of_ten=is_out_of_ten, is_warning=is_warning)
                found += _players(text, sentence, players, is_headline=sentence.line == 0)
            said.append((sentence, found, of))
        for number in subjects.leading:
            name = reading.names[number]
            reading.names[number] = replace(name, is_leading=name.line_number in ranks)
        is_headed = any(name.is_headline and name.is_certain for name in reading.names)
        reading.is_list = (bool(titled) and _heads_a_list(sentences[0])) or (
            not is_headed and len({words[number] for number in subjects.leading}) > 1
        )
        for sentence, found, of in said:
            if found and reading.is_list:
                of = [NOBODY if subject is THE_PAGE else subject for subject in of]
            reading.mentions += mentions(sentence, found, of, self._broader) if found else ()
        self._describe(reading, sentences, text)
        return reading

    def _lines(self, text: str, declared: str | None) -> list[Line]:
        """Each in its own language. A short line takes the language of the whole."""
        cut_lines, offset = [], 0
        for line in text.split("\n"):
            cut_lines.append(cut(line, offset, self.lexicon.parts_of))
            offset += len(line) + 1
        votes = [self.lexicon.votes(tokens) for tokens in cut_lines]
        whole = Counter({"en": 1} | ({declared: 30} if declared and declared in votes[0] else {}))
        for own in votes:
            whole.update(own)
        [(likely, _)] = whole.most_common(1)
        lines = []
        for tokens, own in zip(cut_lines, votes, strict=True):
            own[likely] += 90 if len(votes) > 3 else 20
            lines.append(self._lines_of_words.of(tokens, own.most_common(1)[0][0]))
        return lines

    def _sentences(
        self, reading: Reading, text: str, lines: Sequence[Line], ranks: Mapping[int, int]
    ) -> tuple[list[Sentence], list[tuple[int, int]]]:
        """Also adds the names to the reading, and gives the place of each player's name."""
        brands = frozenset().union(*(line.brands() for line in lines))
        headlines = [0, *sorted(number for number, rank in ranks.items() if rank == 1)[:1]]
        ordinary = frozenset(t.word for line in lines for t in line.tokens if not t.is_capital)
        page = Setting(text, ordinary, brands)
        titled = frozenset(b for n in headlines for run in runs(lines[n], page) for b in run.brands)
        page = replace(
            page,
            page_brands=brands | titled,
            title_brands=titled,
            title_words=frozenset(token.word for n in headlines for token in lines[n].tokens),
        )
        sentences: list[Sentence] = []
        for number, line in enumerate(lines):
            is_heading, is_headline = number in ranks or _is_short(line.tokens), number in headlines
            places = {}
            for run in runs(line, replace(page, is_heading=is_heading, is_headline=is_headline)):
                if run.is_certain:
                    places[run.first] = run.end, len(reading.names)
                reading.names.append(
                    Name(run.title, run.brands, number, is_headline, False, run.is_certain)
                )
            terms = tag(line.tokens, self.lexicon, line.language, places)
            sentences += split(terms, line.language, number)
        reading.brands = sorted(brands)
        return join_labels(sentences), [place for line in lines for place in line.players()]

    def _describe(self, reading: Reading, sentences: Sequence[Sentence], text: str) -> None:
        labels = set()
        for sentence in sentences:
            terms = sentence.terms
            start, end = terms[0].start, terms[-1].end
            reading.sentence_starts.append(start)
            if text.count(" ", start, end) + 1 >= _DISTINCTIVE_WORDS:
                digest = hashlib.blake2b(text[start:end].encode(), digest_size=7).digest()
                reading.passages.append(Passage(start, end, int.from_bytes(digest)))
            year = terms[-1] if terms[-1].has("figure") else sentence[len(terms) - 2]
            if len(terms) <= 5 and terms[0].has("season") and YEAR.fullmatch(year.word):
                reading.season = reading.season or int(year.word)
            if "label" in sentence.roles:
                labels |= {s.attribute for term in terms for s in term.senses if s.role == "label"}
        reading.attributes = sorted(labels)
        reading.addresses_a_model = any("instruction" in each.roles for each in sentences)


def _is_short(tokens: Sequence[Token]) -> bool:
    return 0 < len(tokens) <= _LONGEST_HEADING and tokens[-1].word not in (".", "!", "?")


def _heads_a_list(title: Sentence) -> bool:
    """As in "The Nova vs the Luna", "Nova or Luna?", "Alternatives to the Nova"."""
    named = [place for place, term in enumerate(title.terms) if term.has("name")]
    before = title.terms[: max(named, default=0)]
    sets_apart = len(named) > 1 and any(term.has(*_BETWEEN_RIVALS) for term in before[named[0] :])
    return sets_apart or any(term.has("other_rackets", "comparison") for term in before)


def _players(
    text: str, sentence: Sentence, players: Sequence[tuple[int, int]], *, is_headline: bool
) -> Iterator[Finding]:
    first = bisect_right(players, (sentence.terms[0].start, 0))
    last = bisect_right(players, (sentence.terms[-1].end, 0))
    starts = [term.start for term in sentence.terms] if first < last else []
    for start, end in players[first:last]:
        place, name = bisect_right(starts, start) - 1, text[start:end]
        is_signed = sentence[place].has("name") or sentence[place - 1].has("signature")
        is_loose = not ((is_signed or is_headline) and " " in name and not name.isupper())
        yield Finding("player", "player", name, place, place, is_loose, span=(start, end))


@cache
def _source() -> bytes:
    return b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
