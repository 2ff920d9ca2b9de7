"""Which racket each clause speaks of: one that it names, its section's, or the page's own.

Another racket's name takes its own clause, the sentences that lean on it, or the section under its
heading. It never takes the rest of the page.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ingest._reader.sentences import Sentence, Term

# The numbers of the names that a clause speaks of.
Subject = tuple[int, ...] | None
THE_PAGE: Subject = None
NOBODY: Subject = ()

_UNMARKED_RANK = 7
_LONGEST_HEADING = 12
_TOPIC_REACH = 3
_RACKET_WORDS = ("name", "other_model", "both")
_DESCRIBES = ("relative", "of", "with", "link", "comparative", "very", "value", "whole")
_WARNINGS = ("elsewhere", "drawbacks")


@dataclass
class _Section:
    rank: int
    subject: Subject
    is_warning: bool = False


@dataclass
class _Topic:
    """The racket that a paragraph last named."""

    subject: Subject
    # "Nova 2026 (189 €): ..." heads an entry of a list, which runs to the paragraph's end.
    is_entry: bool
    # How many more sentences are about it, though nothing in them says so.
    reach: int = _TOPIC_REACH


class Subjects:
    """Give it a text's sentences in order."""

    def __init__(
        self, ranks: Mapping[int, int], words: Sequence[frozenset[str]], titled: Sequence[int]
    ) -> None:
        """Each heading's rank by its line, each name's words, and the names in the title."""
        self._ranks, self._words, self._titled = ranks, words, tuple(titled)
        self._sections = [_Section(-1, THE_PAGE)]
        self._line = -1
        self._topic: _Topic | None = None
        # The names that head a section or an entry.
        self.leading: list[int] = []

    @property
    def is_warning(self) -> bool:
        return self._sections[-1].is_warning

    def of(self, sentence: Sentence) -> list[Subject]:
        """The subject of each of its terms."""
        if sentence.line != self._line:
            self._line, self._topic = sentence.line, None
            self._open_section(sentence)
        if topic := self._topic:
            is_row = sentence[0].has("label") and sentence[1].word == ":"
            goes_on = sentence[0].has("pronoun") or (topic.reach > 0 and not is_row)
            self._topic = topic if goes_on or topic.is_entry else None
            topic.reach -= 1
        current = (self._topic or self._sections[-1]).subject
        if sentence.roles.isdisjoint(_RACKET_WORDS):
            return [current] * len(sentence.terms)
        return self._by_clause(sentence, current)

    def _open_section(self, sentence: Sentence) -> None:
        rank = self._ranks.get(sentence.line)
        named = [term.name for term in sentence.terms if term.name is not None]
        if rank is None and _is_heading(sentence, named):
            rank = _UNMARKED_RANK if named else _UNMARKED_RANK + 1
        if rank is None:
            return
        while self._sections[-1].rank >= rank:
            self._sections.pop()
        subject = self._sections[-1].subject
        is_aside = not sentence.roles.isdisjoint(("other_rackets", "other_model"))
        is_set_against = any("compared" in t.doubts for t in sentence.terms if t.name is not None)
        if rank <= 1 and not (named and self._has_headline(sentence.line)):
            subject = THE_PAGE
        elif is_aside or is_set_against or len(named) > 1:
            subject = NOBODY
        elif named:
            subject = (named[0],)
            self.leading.append(named[0])
        # "Who it's for, and who should skip it" heads both kinds of advice.
        is_mixed = {"for", "and"} <= sentence.roles
        is_warning = rank > 1 and not is_mixed and not sentence.roles.isdisjoint(_WARNINGS)
        self._sections.append(_Section(rank, subject, is_warning))

    def _has_headline(self, line: int) -> bool:
        """Whether the page had its main heading before this line. Some pages have several."""
        return any(rank == 1 and earlier < line for earlier, rank in self._ranks.items())

    def _by_clause(self, sentence: Sentence, current: Subject) -> list[Subject]:
        terms = sentence.terms
        is_aside = [
            "compared" in term.doubts or is_inside
            for term, is_inside in zip(terms, _brackets(terms), strict=True)
        ]
        topics: dict[int, list[tuple[int, Subject]]] = {}
        asides: dict[int, Subject] = {}
        for place, term in enumerate(terms):
            is_this = term.has("this") and sentence[place + 1].has("racket")
            if is_aside[place] and term.has(*_RACKET_WORDS):
                asides[term.clause] = NOBODY if term.clause in asides else self._named(term)
            elif term.has(*_RACKET_WORDS) or (is_this and not sentence[place + 2].has("name")):
                named = current if is_this else self._named(term)
                topics.setdefault(term.part, []).append((place, named))
        for name, first, end in _appositions(sentence, is_aside):
            is_aside[first:end] = [True] * (end - first)
            asides.setdefault(terms[first].clause, asides[terms[name].clause])
        subjects: list[Subject] = []
        part = -1
        ahead: list[tuple[int, Subject]] = []
        for place, term in enumerate(terms):
            if term.part != part:
                part, ahead = term.part, self._apart(sentence, topics.get(term.part, []))[::-1]
                current = ahead[-1][1] if ahead else current
            while ahead and ahead[-1][0] <= place:
                current = ahead.pop()[1]
            # "(last year's: 7/10)" is one aside, though its colon makes it two clauses.
            if term.word == ":" and is_aside[place] and term.clause - 1 in asides:
                asides.setdefault(term.clause, asides[term.clause - 1])
            subjects.append(asides.get(term.clause, current) if is_aside[place] else current)
        if topics:
            is_entry = terms[0].has("name") and any(term.word == ":" for term in terms[1:8])
            self._topic = _Topic(current, is_entry)
            self.leading += (subjects[0] or ()) if is_entry else ()
        return subjects

    def _named(self, term: Term) -> Subject:
        if term.name is not None:
            return (term.name,)
        return self._titled if term.has("both") and len(self._titled) > 1 else NOBODY

    def _apart(
        self, sentence: Sentence, topics: list[tuple[int, Subject]]
    ) -> list[tuple[int, Subject]]:
        """Two rackets side by side, as in "the Nova or the Luna", leave the clause to neither."""
        kept = topics[:1]
        for place, subject in topics[1:]:
            earlier_place, earlier = kept[-1]
            between = (
                sentence.terms[earlier_place + 1 : place] if place - earlier_place <= 4 else []
            )
            is_listed = any(term.has("and", "or", "/") for term in between)
            words = {self._words[number] for number in (*(earlier or ()), *(subject or ()))}
            if is_listed and (len(words) > 1 or not (earlier and subject)):
                kept[-1], subject = (earlier_place, NOBODY), NOBODY
            kept.append((place, subject))
        return kept


def _is_heading(sentence: Sentence, named: Sequence[int]) -> bool:
    """A line that is no heading in the markup, such as a product card's name."""
    words = [term for term in sentence.terms if not term.has("mark", "figure")]
    is_short = sentence.is_whole_line and len(words) <= _LONGEST_HEADING
    if not is_short or sentence.terms[-1].has(".", "!", "?"):
        return False
    if named:
        is_row = sentence[0].has("label", "heading", "thing") or sentence[1].word == ":"
        starts_with_name = any(term.has("name") for term in words[: 1 if is_row else 3])
        return starts_with_name or len(named) > 1
    is_label = len(words) <= 4 and sentence.roles.isdisjoint(("value", "whole"))
    return is_label and not sentence.roles.isdisjoint(_WARNINGS)


def _appositions(sentence: Sentence, is_aside: Sequence[bool]) -> list[tuple[int, int, int]]:
    """Each compared name, with the clause that describes it: "unlike the Luna, which is round"."""
    found = []
    for place, term in enumerate(sentence.terms):
        mark, opener = sentence[place + 1], sentence[place + 2]
        describes = mark.word == "," and opener.has(*_DESCRIBES)
        if is_aside[place] and term.has(*_RACKET_WORDS) and (mark.word == "(" or describes):
            length = sum(1 for _ in sentence.clause_near(place + 1, 1, _LONGEST_HEADING))
            found.append((place, place + 1, place + 2 + length))
    return found


def _brackets(terms: Sequence[Term]) -> list[bool]:
    inside, depth = [], 0
    for term in terms:
        depth = max(0, depth + (term.word == "(") - (term.word == ")"))
        inside.append(depth > 0)
    return inside
