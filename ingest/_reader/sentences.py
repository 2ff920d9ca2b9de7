"""Join tokens into the terms that the word lists know, and terms into sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ingest._reader.lexicon import Lexicon, Phrases, Sense
from ingest._reader.tokens import BULLET, Token

_STOPS = frozenset({".", "!", "?"})
_MARKS = _STOPS | {",", ";", ":", "(", ")", "-", "/", "+", "¿", "★", "±", BULLET}
_OPENERS = frozenset({"article", "indefinite", "this", "pronoun"})
# After one of these, a capital letter is no sign that a line break was lost.
_LEADS_ON = frozenset(
    {"of", "link", "article", "indefinite", "and", "with", "toward", "thing", "supposition"}
    | {"label", "heading", "negation", "denial", "comparison"}
)
_LONGEST_VALUE_LINE = 8


class Term:
    """A word, a figure, a mark, or several words that mean one thing."""

    __slots__ = (
        *("clause", "doubts", "end", "is_capital", "name", "part"),
        *("roles", "senses", "start", "word"),
    )

    def __init__(self, word: str, first: Token, last: Token, senses: Sequence[Sense] = ()) -> None:
        self.word, self.start, self.end = word, first.start, last.end
        self.is_capital, self.senses = first.is_capital, senses
        self.roles = {sense.role for sense in senses} if senses else set()
        if word in _MARKS:
            self.roles.add(word)
            self.roles.add("mark")
        elif word[:1].isdigit():
            is_figure = word.replace(".", "", 1).isdecimal()
            self.roles.add("figure" if is_figure else "weave" if word[-1] == "k" else "")
        # Set later: the racket that it names, and where in its sentence it stands.
        self.name: int | None = None
        self.clause = self.part = 0
        self.doubts: frozenset[str] = frozenset()

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def sense(self, attribute: str, *roles: str) -> Sense | None:
        for sense in self.senses:
            if sense.attribute == attribute and sense.role in roles:
                return sense
        return None


NOTHING = Term("", Token("", 0, 0, False), Token("", 0, 0, False))
NOTHING.roles = {"edge", "mark"}


@dataclass
class Sentence:
    terms: list[Term]
    language: str
    line: int
    is_whole_line: bool = False
    roles: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.roles = self.roles.union(*(term.roles for term in self.terms))

    def __getitem__(self, place: int) -> Term:
        return self.terms[place] if 0 <= place < len(self.terms) else NOTHING

    def skip(self, place: int, step: int, roles: frozenset[str], reach: int = 6) -> int:
        """The nearest place, from `place` on, whose term has none of these roles."""
        for _ in range(reach):
            term = self[place]
            if term.roles.isdisjoint(roles) or term.has("label", "material", "name"):
                break
            place += step
        return place

    def clause_near(self, place: int, step: int, reach: int) -> Iterator[Term]:
        """The terms to one side of `place`, within its clause."""
        for near in range(place + step, place + step * (reach + 1), step):
            if self[near] is NOTHING or self[near].clause != self[place].clause:
                return
            yield self[near]


def tag(
    tokens: Sequence[Token], lexicon: Lexicon, language: str, names: Mapping[int, tuple[int, int]]
) -> list[Term]:
    """`names` gives the end and the number of each racket's name, by its first token."""
    content, cues = lexicon.of(language)
    terms = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        if place in names:
            place, number = names[place]
            terms.append(Term("", token, tokens[place - 1]))
            terms[-1].name = number
            terms[-1].roles.add("name")
        elif token.word in content.after:
            end, senses = content.longest(tokens, place)
            if not names.keys().isdisjoint(range(place + 1, end)):
                end, senses = place + 1, content.after[token.word].meanings
            word = token.word if end == place + 1 else " ".join(t.word for t in tokens[place:end])
            terms.append(Term(word, token, tokens[end - 1], senses))
            place = end
        else:
            terms.append(Term(token.word, token, token))
            place += 1
    _add_cues(terms, cues)
    return terms


def split(terms: list[Term], language: str, line: int) -> list[Sentence]:
    groups: list[list[Term]] = [[]]
    for place, term in enumerate(terms):
        following = terms[place + 1] if place + 1 < len(terms) else NOTHING
        previous = groups[-1][-1] if groups[-1] else NOTHING
        if term.word == BULLET and len(groups[-1]) == 1 and _is_bare_label(previous, following):
            # "Forma | Redonda" is a table's row.
            colon = Token(":", term.start, term.end, False)
            groups[-1].append(Term(":", colon, colon))
        elif term.word == BULLET:
            groups.append([])
        elif term.word == "." and (previous.has("abbreviation") or previous is NOTHING):
            continue
        elif (
            term.word == "." and place == 1 and previous.has("figure") and following is not NOTHING
        ):
            # "1. Nova 2026" is one heading, and its number says nothing.
            groups[-1].clear()
        elif term.word in _STOPS:
            groups[-1].append(term)
            if term.word != "." or not _is_lower_case(following):
                groups.append([])
        elif term.is_capital and _follows_lost_break(previous, term, following, language):
            groups.append([term])
        else:
            groups[-1].append(term)
    groups = [group for group in groups if not all(term.has("mark") for term in group)]
    return [Sentence(group, language, line, len(groups) == 1) for group in groups]


def join_labels(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A label alone on its line, or a line that ends in a colon, goes on in the next."""
    joined: list[Sentence] = []
    is_open = False
    captions = _captions(sentences)
    for number, sentence in enumerate(sentences):
        last = joined[-1] if is_open and joined[-1].line != sentence.line else None
        starts_row = sentence[0].has("label", "heading") and not sentence[0].has("value", "whole")
        is_short = len(sentence.terms) <= _LONGEST_VALUE_LINE and sentence.is_whole_line
        if last and not starts_row and (last.terms[-1].word == ":" or is_short):
            end = Token(":", last.terms[-1].end, last.terms[-1].end, False)
            colon = [] if last.terms[-1].word == ":" else [Term(":", end, end)]
            terms = last.terms + colon + sentence.terms
            joined[-1] = Sentence(terms, sentence.language, last.line, is_short)
            is_open = False
        else:
            joined.append(sentence)
            is_label = len(sentence.terms) == 1 and sentence[0].has("label", "heading")
            is_label &= sentence.is_whole_line and number not in captions
            is_open = sentence.terms[-1].word == ":" or is_label
    return joined


def _captions(sentences: Sequence[Sentence]) -> set[int]:
    """Labels that stand under their scores. They are known by the last, which has none after."""
    scores = {n for n, s in enumerate(sentences) if all(t.has("figure", "/") for t in s.terms)}
    captions: set[int] = set()
    for number in sorted((n + 1 for n in scores if n + 1 < len(sentences)), reverse=True):
        terms = sentences[number].terms
        is_last = len(terms) == 1 and terms[0].has("label") and number + 1 not in scores
        if number + 2 in captions or (is_last and number - 3 in scores):
            captions.add(number)
    return captions


def _add_cues(terms: Sequence[Term], cues: Phrases[str]) -> None:
    """A cue of several words gives its role to each, and takes none of theirs away."""
    for start, first in enumerate(terms):
        if first.word not in cues.after and " " not in first.word:
            continue
        node: Phrases[str] | None = cues
        for end in range(start, len(terms)):
            for word in terms[end].word.split(" "):
                node = node.after.get(word) if node else None
            if node is None:
                break
            for covered in terms[start : end + 1] if node.meanings else ():
                covered.roles.update(node.meanings)


def _is_bare_label(term: Term, following: Term) -> bool:
    return term.has("label") and not term.has("value") and not following.has("label", "edge")


def _is_lower_case(term: Term) -> bool:
    return term.word[:1].isalpha() and not term.is_capital


def _follows_lost_break(previous: Term, term: Term, following: Term, language: str) -> bool:
    """A list or a heading whose HTML was stripped runs on with no stop, but keeps its capital."""
    if previous.has("mark") and previous.word != ")":
        return False
    if term.has("label", "heading") and following.word == ":":
        return previous.roles.isdisjoint(_LEADS_ON)
    is_opener = not term.roles.isdisjoint(_OPENERS) and len(term.word) > 1
    return is_opener and (_is_lower_case(following) or following.has("name")) and language != "de"
