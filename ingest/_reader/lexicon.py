"""The reader's words. They are rows of seeds/reader/, with the operator's over them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from ingest._reader.tokens import Token, at_seams, fold, words_of

LANGUAGES = ("en", "es", "pt", "fr", "it", "de")
# These name a thing, and are understood in any language: Spanish shops write "Head Heavy".
# Every other role is a cue, and belongs to its own: Italian "si" is no "if".
CONTENT = frozenset({"label", "heading", "value", "whole", "direction", "material", "unit", "mask"})

_OPTIONAL_ENDINGS = re.compile(r"(.*?)\(([^()]*)\)(.*)")
_SHORTEST_PART = 4
_LONGEST_COMPOUND = 40

Meaning = TypeVar("Meaning")
Row = Mapping[str, Any]


class Sense(NamedTuple):
    role: str
    attribute: str
    value: str
    is_loose: bool


@dataclass
class Phrases(Generic[Meaning]):
    """A tree of phrases, a word to a step."""

    meanings: list[Meaning] = field(default_factory=list)
    after: dict[str, "Phrases[Meaning]"] = field(default_factory=dict)

    def at(self, words: Iterable[str]) -> list[Meaning]:
        node = self
        for word in words:
            node = node.after.setdefault(word, Phrases())
        return node.meanings

    def longest(self, tokens: Sequence[Token], start: int) -> tuple[int, list[Meaning]]:
        """Where the longest phrase from `start` ends, and what it means."""
        node, found = self, (start + 1, self.meanings)
        for end in range(start, len(tokens)):
            if (step := node.after.get(tokens[end].word)) is None:
                break
            node = step
            if node.meanings:
                found = end + 1, node.meanings
        return found


class Lexicon:
    def __init__(self, rows: Sequence[Row]) -> None:
        endings = {r["language"]: r["phrases"].split("|") for r in rows if r["role"] == "endings"}
        self._senses: dict[tuple[str, ...], dict[str, list[Sense]]] = defaultdict(dict)
        self._cues: list[tuple[str, tuple[str, ...], str]] = []
        self._languages: dict[str, set[str]] = defaultdict(set)
        for row in rows:
            if row["role"] != "endings":
                self._add(row, endings.get(row["language"], [""]))
        self._glued = {words[0] for _, words, role in self._cues if role == "glued"}
        self.parts_of = lru_cache(maxsize=100_000)(self._parts_of)
        self.of = lru_cache(maxsize=None)(self._of)

    def votes(self, tokens: Sequence[Token]) -> Counter[str]:
        """Each word shares sixty votes among the languages that have it."""
        votes = Counter(dict.fromkeys(LANGUAGES, 0))
        for word, times in Counter(token.word for token in tokens).items():
            languages = self._languages.get(word, ())
            for language in languages:
                votes[language] += 60 * times // len(languages)
        return votes

    def _add(self, row: Row, endings: Sequence[str]) -> None:
        language, role = row["language"] or "", row["role"]
        # The operator's phrase is plain text, and replaces whatever the seeds say of it.
        is_taught = bool(row.get("is_taught"))
        for phrase in [row["phrases"]] if is_taught else _spelt_out(row["phrases"], endings):
            words = tuple(words_of(phrase))
            if language and len(words) == 1:
                self._languages[words[0]].add(language)
            if role not in CONTENT:
                self._cues.append((language, words, role))
                continue
            if is_taught:
                self._senses[words].clear()
            self._senses[words].setdefault(language, []).extend(
                Sense(role, attribute, row.get("value") or "", bool(row.get("is_loose")))
                for attribute in (row.get("attribute") or "").split("|")
            )

    def _of(self, language: str) -> tuple[Phrases[Sense], Phrases[str]]:
        """The content words and the cues by which a language is read."""
        cues: Phrases[str] = Phrases()
        for spoken, words, role in self._cues:
            if spoken in (language, ""):
                cues.at(words).append(role)
        own_cues = {words for spoken, words, _ in self._cues if spoken == language}
        content: Phrases[Sense] = Phrases()
        for words, by_language in self._senses.items():
            is_own = language in by_language or words in own_cues
            heard = [language, ""] if is_own else by_language
            senses = [sense for spoken in heard for sense in by_language.get(spoken, ())]
            content.at(words).extend(dict.fromkeys(senses))
        return content, cues

    def _parts_of(self, written: str) -> tuple[str, ...]:
        """Parts a German compound, or words that lost the space between them."""
        if (fold(written),) in self._senses:
            return (written,)
        return tuple(part for piece in at_seams(written) for part in self._compound(piece))

    def _compound(self, written: str) -> tuple[str, ...]:
        word = fold(written)
        if word in self._languages or (word,) in self._senses or len(word) > _LONGEST_COMPOUND:
            return (written,)
        for place in range(1, len(written) - _SHORTEST_PART + 1):
            first, second = fold(written[:place]), fold(written[place:])
            roles = {s.role for said in self._senses.get((second,), {}).values() for s in said}
            is_glued = first in self._glued and not roles.isdisjoint(("label", "material"))
            is_german = "de" in self._languages.get(second, ()) and (first,) in self._senses
            if (is_glued and len(second) > _SHORTEST_PART) or (is_german and place >= 3):
                return written[:place], written[place:]
        return (written,)


def _spelt_out(phrases: str, endings: Sequence[str]) -> Iterator[str]:
    """`redond~` takes its language's endings, and `cara(s)` or `hoh(e/er)` those given."""
    for phrase in phrases.split("|"):
        if "~" in phrase:
            yield from (phrase.replace("~", ending) for ending in endings)
        elif parts := _OPTIONAL_ENDINGS.fullmatch(phrase):
            yield from (parts[1] + ending + parts[3] for ending in ["", *parts[2].split("/")])
        else:
            yield phrase
