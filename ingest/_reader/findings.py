"""What one sentence says: an attribute, a value, and the terms that say it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ingest._reader.lexicon import Sense
from ingest._reader.sentences import Sentence

DECLARED = "declared_specification"

# What may stand between a label and its value: "its balance is very high", "Balance: (high)".
LINKS = frozenset({"link", "of", "copula", "very", "slightly", "indefinite", "article"})
_BEFORE_VALUE = LINKS | {":", "(", "-", "comparative", "negation", "too", "hedge"}
_AFTER_VALUE = frozenset({"of", "amount", "slightly", "link"})
_GRADES = frozenset({"very", "slightly", "link"})


@dataclass
class Finding:
    claim_type: str
    attribute: str
    value: str
    first: int
    last: int
    # Enough to confirm a claim that somebody proposes, and too little to propose one.
    is_loose: bool = False
    doubts: set[str] = field(default_factory=set)
    is_labelled: bool = False
    # In characters, where the value is only a part of a term: a player in a racket's name.
    span: tuple[int, int] | None = None


def label_before(sentence: Sentence, place: int) -> int:
    # "Le point d'équilibre, ni trop bas ni trop haut, ...".
    is_inserted = sentence[place - 1].word == "," and sentence[place + 1].word == ","
    return sentence.skip(place - 1 - is_inserted, -1, _BEFORE_VALUE)


def label_after(sentence: Sentence, place: int) -> int:
    # "Un excelente nivel de control".
    is_amount = sentence[place + 1].has("amount") and sentence[place + 2].has("of")
    return sentence.skip(place + 1 + is_amount, 1, _AFTER_VALUE, 4)


def names(sentence: Sentence, place: int, attribute: str) -> Sense | None:
    """Whether a term names the attribute. Some words do so only at the head of a table's row."""
    term = sentence[place]
    is_head = place == 0 and (sentence[1].word == ":" or sentence.is_whole_line)
    return term.sense(attribute, "label", "heading" if is_head else "")


def is_row(sentence: Sentence, label: int) -> bool:
    """ "Balance: high", or "Balance High" on a line of its own."""
    is_short = sentence.is_whole_line and len(sentence.terms) <= 8
    return sentence[label + 1].word == ":" or (label == 0 and is_short)


def is_graded(sentence: Sentence, place: int) -> bool:
    """ "More manoeuvrable" and "un tacto más blando" compare, though they name no other racket."""
    # German says it with an ending: "wendiger als".
    if sentence.language == "de" and sentence[place + 1].word == "als":
        return sentence[place].word.endswith("er")
    return sentence[sentence.skip(place - 1, -1, _GRADES, 3)].has("comparative")


def is_in_trade_name(sentence: Sentence, first: int, last: int) -> bool:
    """Capitals in the middle of plain prose: "el color Black Diamond", "detalles Soft Touch"."""
    first -= sentence[first - 1].is_capital and first > 1
    last += sentence[last + 1].is_capital
    words = sentence.terms[first : last + 1]
    is_in_prose = sentence[first - 1].word.isalpha() and sentence.language != "de"
    return is_in_prose and len(words) > 1 and all(term.is_capital for term in words)


def is_excess(sentence: Sentence, place: int) -> bool:
    return sentence[place - 1].has("too")


def is_of_a_thing(sentence: Sentence, first: int, last: int) -> bool:
    """As in "The grip is very comfortable", "a rough grip", "el peso del protector"."""
    following = sentence[sentence.skip(last + 1, 1, frozenset({"of", "article"}), 2)]
    if following.has("thing") and (not following.is_capital or sentence.language == "de"):
        return True
    # "Un logotipo con forma de diamante".
    holder = sentence[first - 2]
    if sentence[first].sense("shape", "label") and (
        holder.has("thing") or holder.sense("sweet_spot", "label")
    ):
        return sentence[first - 1].has("with", "link", "of")
    for term in sentence.clause_near(first, -1, 4):
        if term.has("thing"):
            return not (term.is_capital and sentence[first].is_capital and first > 1)
        if term.has("racket", "name", "label", "and", "with", "pronoun", "relative"):
            break
    return False


def is_on_another_part(sentence: Sentence, first: int, last: int) -> bool:
    """A finish or a feel that is placed: "liso en el marco", "the guard has a rough coating"."""
    after = sentence.skip(last + 1, 1, frozenset({"of", "link", "article"}), 3)
    verb = sentence.skip(first - 1, -1, frozenset({"indefinite", "very"}), 2)
    places = [after] * (after > last + 1) + [verb - 1] * sentence[verb].has("with")
    return any(sentence[n].has("thing") or sentence[n].sense("frame", "label") for n in places)


def runs_of_values(sentence: Sentence, attribute: str) -> Iterator[tuple[int, int]]:
    """The first and last place of each run of values: "alto", "medio-alto", "low to medium"."""
    place = 0
    while place < len(sentence.terms):
        if not sentence[place].senses or not sentence[place].sense(attribute, "value", "whole"):
            place += 1
            continue
        first = place
        while following := _next_value(sentence, place, attribute):
            place = following
        yield first, place
        place += 1


def _next_value(sentence: Sentence, place: int, attribute: str) -> int | None:
    joints = frozenset({"-", "/", ",", "to", "or", "slightly", "link", "of"})
    following = sentence.skip(place + 1, 1, joints, 3)
    if not sentence[following].sense(attribute, "value", "whole"):
        return None
    # In "balance alto, alta densidad" and "soft feel, hard core" the second has its own noun.
    is_apart = any(sentence[n].has(",", "and", "of") for n in range(place + 1, following))
    after = sentence[following + 1]
    has_noun = not after.has("mark", "and", "toward", "relative") and not after.is_capital
    return (
        None
        if is_apart and has_noun and not names(sentence, following + 1, attribute)
        else following
    )


def values_of(sentence: Sentence, first: int, last: int, attribute: str) -> Sequence[Sense]:
    found = (term.sense(attribute, "value", "whole") for term in sentence.terms[first : last + 1])
    return [sense for sense in found if sense]


def owner(sentence: Sentence, first: int, last: int, attribute: str, taken: set[int]) -> int | None:
    """The label of this attribute that a value belongs to. `taken` holds those that have one."""
    before, after = label_before(sentence, first), label_after(sentence, last)
    following = sentence[last + 1]
    is_free = before not in taken
    if is_free and names(sentence, before, attribute):
        # In "a balance of high power" the value describes the noun after it.
        has_noun = following.has("label") and not following.is_capital and attribute != "shape"
        is_plain_word = following.word.isalpha() and not following.roles and attribute != "shape"
        follows_of = any(sentence[n].has("of") for n in range(before + 1, first))
        if not (has_noun and before + 1 < first) and not (follows_of and is_plain_word):
            taken.add(before)
            return before
    if not names(sentence, after, attribute) or sentence[after + 1].word == ":":
        return None
    # In "Nivel Medio Balance Alto", each label's value comes after it.
    has_its_own = sentence[after + 1].sense(attribute, "value", "whole")
    is_claimed = is_free and sentence[before].has("label") and sentence[before + 1].word == ":"
    if is_claimed or (
        has_its_own and (sentence[before].has("label") or sentence[after].is_capital)
    ):
        return None
    taken.add(after)
    return after
