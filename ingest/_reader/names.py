"""Find where a racket's name starts and ends. The title rules, in SQL, say which racket it is.

A run of words that is cut wrongly reads as another racket, which can only cost a claim.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ingest._reader.lexicon import CONTENT, Lexicon, Phrases, Row
from ingest._reader.tokens import Token, words_of

YEAR = re.compile(r"20[1-3]\d")
_NUMBER = re.compile(r"\d{1,3}(\.\d)?|\d{1,2}k|v\d{1,2}|20[1-3]\d")
_PARTS = frozenset({"variant", "edition", "colour", "generation", "year"})
_NOUNS = frozenset({"label", "material", "thing", "technology"})
_INTRODUCTIONS = frozenset({"article", "this", "racket", "model_noun"})
_GRAMMAR = _INTRODUCTIONS | {"of", "and", "or", "with", "toward", "copula", "indefinite", "by"}
_STOPS = frozenset({"", ".", ":", "!", "?", "•", "-", "("})
_LONGEST_NAME = 16


@dataclass(frozen=True)
class Run:
    """Tokens from `first` to before `end`. One that is not certain may be a technology's name."""

    first: int
    end: int
    title: str
    brands: list[str]
    is_certain: bool


@dataclass(frozen=True)
class _Word:
    first: int
    end: int
    text: str
    is_capital: bool
    # Its roles in titles, and in ordinary prose.
    roles: frozenset[str]
    everyday: frozenset[str]
    brand: str | None
    line_of: frozenset[str]

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.text) is not None

    @property
    def is_year(self) -> bool:
        return "year" in self.roles or YEAR.fullmatch(self.text) is not None

    @property
    def is_unknown(self) -> bool:
        return self.text[:1].isalpha() and not (self.roles or self.everyday or self.is_number)


_EDGE = _Word(0, 0, "", False, frozenset(), frozenset(), None, frozenset())


def _lines_of(rows: Sequence[Row]) -> frozenset[str]:
    return frozenset(row["brand"] for row in rows if row["role"] == "model" and row["brand"])


class Names:
    def __init__(self, lexicon: Lexicon, vocabulary: Sequence[Row]) -> None:
        self._lexicon = lexicon
        self._known: Phrases[Row] = Phrases()
        for row in vocabulary:
            self._known.at(words_of(row["phrase"])).append(row)
        self._everyday = lru_cache(maxsize=100_000)(self._everyday_roles)

    def line(self, tokens: Sequence[Token], language: str, text: str) -> "Line":
        words, place = [], 0
        while place < len(tokens):
            token = tokens[place]
            end, rows = self._known.longest(tokens, place)
            is_alone = end == place + 1
            words.append(
                _Word(
                    place,
                    end,
                    token.word if is_alone else " ".join(t.word for t in tokens[place:end]),
                    token.is_capital,
                    frozenset(row["role"] for row in rows),
                    self._everyday(token.word, language) if is_alone else frozenset(),
                    next((row["means"] for row in rows if row["role"] == "brand"), None),
                    _lines_of(rows) if token.word[0].isalpha() else _EDGE.line_of,
                )
                if rows
                else self._plain(token, place, language)
            )
            place = end
        return Line(words, tokens, language, text)

    def _plain(self, token: Token, place: int, language: str) -> _Word:
        everyday = self._everyday(token.word, language)
        return _Word(
            place, place + 1, token.word, token.is_capital, _EDGE.roles, everyday, None, _EDGE.roles
        )

    def _everyday_roles(self, word: str, language: str) -> frozenset[str]:
        content, cues = self._lexicon.of(language)
        roles = {sense.role for sense in content.after.get(word, Phrases()).meanings}
        return frozenset(roles.union(cues.after.get(word, Phrases()).meanings))


@dataclass(frozen=True)
class Setting:
    """What a line is, and what its page has said of brands."""

    is_heading: bool
    title_brands: frozenset[str]
    page_brands: frozenset[str]
    title_words: frozenset[str] = frozenset()


class Line:
    def __init__(
        self, words: list[_Word], tokens: Sequence[Token], language: str, text: str
    ) -> None:
        self.tokens, self.language = tokens, language
        self._words, self._text = words, text
        # German gives every noun a capital, so there a capital is no sign of a name.
        self._capitals_tell = language != "de"

    def brands(self) -> set[str]:
        """ "Head" is a brand, and "head" and "Head heavy" are not."""
        return {
            word.brand
            for place, word in enumerate(self._words)
            if word.brand and (not word.everyday or word.brand in self._at(place + 1).line_of)
        }

    def players(self) -> Iterator[tuple[int, int]]:
        for word in self._words:
            if word.is_capital and self._is_player(word):
                yield self.tokens[word.first].start, self.tokens[word.end - 1].end

    def runs(self, setting: Setting) -> list[Run]:
        found, place = [], 0
        while place < len(self._words):
            word = self._words[place]
            end = place + 1
            if (word.roles or word.text[:1].isdigit()) and self._may_start(place):
                end = self._end(place, setting.is_heading)
                if run := self._judged(place, end, setting):
                    found.append(run)
            place = end
        return found

    def _at(self, place: int) -> _Word:
        return self._words[place] if 0 <= place < len(self._words) else _EDGE

    def _is_player(self, word: _Word) -> bool:
        return "player" in word.roles

    def _may_start(self, place: int) -> bool:
        word = self._words[place]
        if word.brand or word.line_of:
            return word.is_capital or not word.everyday
        is_part = word.is_year or word.text.endswith("k") or not word.roles.isdisjoint(_PARTS)
        is_marked = word.is_capital or word.is_number or self._touches(place, place + 1)
        return is_part and is_marked

    def _touches(self, start: int, end: int) -> bool:
        return "model_noun" in self._at(start - 1).everyday | self._at(end).everyday

    def _end(self, start: int, is_heading: bool) -> int:
        end = start + 1
        while end - start < _LONGEST_NAME:
            step = self._goes_on(start, end, is_heading)
            if not step:
                break
            end += step
        return end

    def _goes_on(self, start: int, place: int, is_heading: bool) -> int:
        """How many more words belong to the name."""
        run, word, after = self._words[start:place], self._at(place), self._at(place + 1)
        has_year = any(each.is_year for each in run)
        if "name_end" in word.everyday:
            return 0
        if word.text in ("(", "-", "from") or "of" in word.everyday:
            if YEAR.fullmatch(after.text) and not has_year:
                return 3 if word.text == "(" and self._at(place + 2).text == ")" else 2
            is_maker = after.brand in run[0].line_of and not any(each.brand for each in run)
            return 2 if is_maker and not self._at(place + 2).line_of else 0
        if "by" in word.everyday and self._is_player(after):
            return 2
        if word.text == "/":
            return 2 if "colour" in after.roles & run[-1].roles else 0
        if word.is_number:
            is_measure = after.text in ("/", "★") or "unit" in after.everyday
            is_weight = len(word.text) == 3 and word.text.isdigit() and not word.roles
            is_second_year = YEAR.fullmatch(word.text) and any(YEAR.fullmatch(w.text) for w in run)
            return int(not (is_measure or is_weight or is_second_year))
        if word.brand and not word.line_of & {each.brand for each in run}:
            return int(all(each.brand in (None, word.brand) for each in run) and len(run) == 1)
        if word.line_of and any(each.text == word.text for each in run):
            return 0
        if word.text == "+":
            return int(not after.brand and "not_racket" not in after.roles)
        if word.roles - {"noise", "not_racket"}:
            return int(self._is_part_of_name(place, has_year and not is_heading))
        if "noise" in word.roles:
            is_filler = word.is_capital and not word.everyday - {"model_noun"}
            return int(is_filler and bool(after.roles - {"noise"} or after.is_number))
        return int(self._is_new_word(start, place, is_heading, has_year))

    def _is_part_of_name(self, place: int, may_have_ended: bool) -> bool:
        word, after = self._words[place], self._at(place + 1)
        if (word.everyday & _GRAMMAR or len(word.text) == 1) and not (
            word.is_capital and word.roles & {"model", "variant"}
        ):
            return False
        if word.line_of and not word.is_capital:
            return not word.everyday and any(
                each.brand or each.line_of for each in self._words[place - 2 : place]
            )
        if word.is_capital:
            # "Vertex 2025 Potencia y control" was a heading and the start of the next line.
            return not (may_have_ended and word.everyday)
        ends_here = after.text in _STOPS | {","} or "copula" in after.everyday
        return not word.everyday or after.is_number or ends_here or bool(after.roles & _PARTS)

    def _is_new_word(self, start: int, place: int, is_heading: bool, has_year: bool) -> bool:
        word, after = self._at(place), self._at(place + 1)
        if not word.is_capital or word.everyday - {"value", "whole"} or word.roles:
            return False
        if after.is_year or after.line_of or is_heading:
            return True
        follows_brand = place == start + 1 and self._words[start].brand is not None
        is_introduced = self._is_introduced(start) and self._capitals_tell
        starts_sentence = bool(after.everyday & {"article", "indefinite", "this", "of", "with"})
        return word.is_unknown and (
            follows_brand or (is_introduced and not has_year and not starts_sentence)
        )

    def _is_introduced(self, start: int) -> bool:
        """After "the", "esta pala", "la nueva raqueta de pádel" and the like."""
        for place in range(start - 1, start - 5, -1):
            word = self._at(place)
            if word.everyday & _INTRODUCTIONS:
                return True
            if "noise" not in word.roles or word.everyday - {"of"}:
                break
        return False

    def _judged(self, start: int, end: int, setting: Setting) -> Run | None:
        run = self._words[start:end]
        brand = next((word.brand for word in run if word.brand), None)
        lines = [w for w in run if w.line_of and not w.brand and (not brand or brand in w.line_of)]
        if not brand or (run[0].everyday and not lines):
            lines = [word for word in run if word.line_of]
        if lines:
            owners = frozenset.intersection(*(word.line_of for word in lines)) or lines[0].line_of
            brands = {brand} if brand in owners else owners & setting.page_brands or owners
            is_certain = brand in owners or self._is_bare_line(start, end, lines, owners, setting)
            if not (is_certain and any(w.is_capital or w.is_number or w.brand for w in run)):
                return None
        elif brand:
            brands = {brand}
            is_bare = all(w.brand or w.is_year or not (w.is_capital or w.is_number) for w in run)
            if run[0].everyday or is_bare:
                return None
            is_certain = self._is_brands_model(start, end, brand, setting)
        elif self._is_variant(start, end):
            brands, is_certain = set(setting.title_brands or setting.page_brands), True
        else:
            return None
        title = self._title(start, end, setting.is_heading)
        return Run(run[0].first, run[-1].end, title, sorted(brands), is_certain)

    def _is_technology(self, start: int, end: int) -> bool:
        """ "Dynamic Air Flow", "the Elite Core", "el sistema Dual Spin"."""
        before, after = self._at(start - 1), self._at(end)
        is_inside = before.is_unknown and before.is_capital and self._capitals_tell
        ends_in_noun = after.is_capital and after.everyday & _NOUNS and self._capitals_tell
        return bool(
            ends_in_noun
            or (is_inside and self._at(start - 2).text not in _STOPS)
            or "technology" in before.everyday | after.everyday
            or before.everyday & {"material", "whole"}
        )

    def _is_bare_line(
        self, start: int, end: int, lines: list[_Word], owners: frozenset[str], setting: Setting
    ) -> bool:
        run = self._words[start:end]
        is_everyday = all(word.everyday for word in lines)
        if any(word.is_year for word in run):
            return not is_everyday or bool(owners & setting.page_brands)
        if self._is_technology(start, end):
            return False
        is_worded = len(run) > 1 and not any(word.is_unknown for word in run)
        is_alone = self._at(start - 1).text in _STOPS and self._at(end).text in _STOPS
        is_own = lines[0].text in setting.title_words
        if owners & setting.page_brands and not is_everyday:
            is_introduced = self._is_introduced(start) and (self._capitals_tell or is_own)
            return is_introduced or is_worded or (setting.is_heading and is_alone)
        if any(word.is_unknown or word.everyday & _NOUNS for word in run[:2]) or is_everyday:
            return False
        has_number = any(word.is_number for word in run)
        is_named = "article" in self._at(start - 1).everyday and (is_worded or self._capitals_tell)
        return has_number or is_named or (setting.is_heading and is_alone and is_worded)

    def _is_brands_model(self, start: int, end: int, brand: str, setting: Setting) -> bool:
        if any(word.is_year for word in self._words[start:end]):
            return True
        is_rival = bool(setting.title_brands) and brand not in setting.title_brands
        is_set_apart = setting.is_heading or "article" in self._at(start - 1).everyday
        return (is_rival or is_set_apart) and not self._is_technology(start, end)

    def _is_variant(self, start: int, end: int) -> bool:
        """ "The Hybrid", "the 2025", "the light version"."""
        run, after = self._words[start:end], self._at(end)
        if any("material" in word.everyday or word.is_unknown for word in run):
            return False
        if self._touches(start, end):
            # "Esta edición limitada" and "un modelo híbrido" describe the racket in hand.
            is_described = any(
                self._at(start - n).everyday & {"this", "indefinite"} for n in (1, 2)
            )
            is_bare = "comparative" in run[0].everyday or (is_described and not run[0].is_year)
            return not (is_bare or after.everyday & CONTENT)
        if "article" not in self._at(start - 1).everyday:
            return False
        if not self._capitals_tell and not any(
            "variant" in w.roles and "label" not in w.everyday for w in run
        ):
            return False
        ends_here = after.text in _STOPS | {","} or after.everyday & {"copula", "with", "gives"}
        is_verb = after.is_unknown and not after.is_capital and not run[0].is_year
        return bool(ends_here or (is_verb and not self._at(end + 1).everyday & CONTENT))

    def _title(self, start: int, end: int, is_heading: bool) -> str:
        words = [
            self._text[self.tokens[word.first].start : self.tokens[word.end - 1].end]
            for word in self._words[start:end]
            if word.roles or not word.everyday & (_GRAMMAR | {"toward"}) or word.is_capital
        ]
        # "Paletero Vertex 2025" heads a bag's page, and the title rules must see that.
        beside = [self._at(place) for place in (start - 3, start - 2, start - 1, end, end + 1)]
        goods = [w.text for w in beside if "not_racket" in w.roles and "name_end" not in w.everyday]
        named = [word for word in words if word not in ("(", ")", "-", "from")]
        return " ".join(named + goods * is_heading)
