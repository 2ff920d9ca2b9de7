"""A line as the words of which rackets' names are made: brands, lines, variants and the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ingest._reader.lexicon import Lexicon, Phrases, Row
from ingest._reader.tokens import Token, words_of

YEAR = re.compile(r"20[1-3]\d")
PARTS = frozenset({"variant", "edition", "colour", "generation", "year"})
GRAMMAR = frozenset(
    {"article", "this", "indefinite", "of", "and", "or", "with", "toward", "copula", "by"}
)
_NUMBER = re.compile(r"\d+(\.\d)?|\d{1,2}k|v\d{1,2}(\.\d)?")
_NONE: frozenset[str] = frozenset()
_INTRODUCTIONS = frozenset({"article", "joined_article", "this", "racket", "model_noun"})


class Word(NamedTuple):
    """Tokens from `first` to before `end`."""

    first: int
    end: int
    text: str
    is_capital: bool
    # Its roles in ordinary prose, and in titles.
    everyday: frozenset[str] = _NONE
    roles: frozenset[str] = _NONE
    brand: str | None = None
    # The brands that have a line of this name.
    line_of: frozenset[str] = _NONE

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.text) is not None

    @property
    def is_year(self) -> bool:
        return "year" in self.roles or YEAR.fullmatch(self.text) is not None

    @property
    def is_unknown(self) -> bool:
        return self.text[:1].isalpha() and not (self.roles or self.everyday or self.is_number)

    @property
    def is_stop(self) -> bool:
        return self.text in ("", ".", ":", "!", "?", "•", "-", "(")


_EDGE = Word(0, 0, "", False)


class Line:
    def __init__(self, words: list[Word], tokens: Sequence[Token], language: str) -> None:
        self.words, self.tokens, self.language = words, tokens, language
        # German gives every noun a capital, so there a capital is no sign of a name.
        self.capitals_tell = language != "de"

    def __getitem__(self, place: int) -> Word:
        return self.words[place] if 0 <= place < len(self.words) else _EDGE

    def span(self, word: Word) -> tuple[int, int]:
        return self.tokens[word.first].start, self.tokens[word.end - 1].end

    def is_tight(self, place: int) -> bool:
        """Whether no space parts this word from the one before."""
        if not 0 < place < len(self.words):
            return False
        return self.span(self[place])[0] - self.span(self[place - 1])[1] == 0

    def brands(self) -> set[str]:
        """A "Head" before one of its lines is a brand, and "Head heavy" is not."""
        return {
            word.brand
            for place, word in enumerate(self.words)
            if word.brand and (not word.everyday or self._is_meant_as_brand(place))
        }

    def _is_meant_as_brand(self, place: int) -> bool:
        word, after = self[place], self[place + 1]
        if "mask" not in word.everyday:
            return word.brand in after.line_of
        # "Una víbora mortal" is a shot, though Vibor-A has a Mortal. "Una pala Víbora" is not.
        if word.brand in after.line_of:
            return after.is_capital or self[place + 2].is_year
        return word.is_capital and not self[place - 1].everyday.isdisjoint(("racket", "rackets"))

    def players(self) -> Iterator[tuple[int, int]]:
        return (self.span(w) for w in self.words if w.is_capital and "player" in w.roles)

    def is_introduced(self, start: int) -> bool:
        """After "the", "esta pala", "la nueva raqueta de pádel" and the like."""
        for place in range(start - 1, start - 5, -1):
            word = self[place]
            if word.everyday & _INTRODUCTIONS:
                return True
            if "noise" not in word.roles or word.everyday - {"of"}:
                break
        return False


class Lines:
    def __init__(self, lexicon: Lexicon, vocabulary: Sequence[Row]) -> None:
        self._lexicon = lexicon
        self._known: Phrases[Row] = Phrases()
        for row in vocabulary:
            self._known.at(words_of(row["phrase"])).append(row)
        self._everyday = lru_cache(maxsize=100_000)(self._everyday_roles)

    def of(self, tokens: Sequence[Token], language: str) -> Line:
        words, place = [], 0
        while place < len(tokens):
            text, _, _, is_capital = tokens[place]
            end, rows = self._known.longest(tokens, place) if text in self._known.after else (0, [])
            if not rows:
                words.append(
                    Word(place, place + 1, text, is_capital, self._everyday(text, language))
                )
                place += 1
                continue
            lines = [row["brand"] for row in rows if row["role"] == "model" and row["brand"]]
            word = Word(
                place,
                end,
                " ".join(token.word for token in tokens[place:end]),
                is_capital,
                self._everyday(text, language) if end == place + 1 else _NONE,
                frozenset(row["role"] for row in rows),
                next((row["means"] for row in rows if row["role"] == "brand"), None),
                # Tecnifibre has a 360, and every other page has that weight.
                frozenset(lines) if text[0].isalpha() else _NONE,
            )
            words.append(word)
            place = end
        return Line(words, tokens, language)

    def _everyday_roles(self, word: str, language: str) -> frozenset[str]:
        content, cues = self._lexicon.of(language)
        senses = content.after[word].meanings if word in content.after else ()
        roles = cues.after[word].meanings if word in cues.after else ()
        return frozenset({sense.role for sense in senses}.union(roles))
