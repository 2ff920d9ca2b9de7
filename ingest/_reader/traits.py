"""How a racket plays: power, control, comfort and the rest, high or low."""

from collections.abc import Iterator

from ingest._reader.figures import TRAITS
from ingest._reader.findings import (
    LINKS,
    Finding,
    is_excess,
    is_graded,
    is_of_a_thing,
    label_after,
    owner,
)
from ingest._reader.sentences import Sentence, Term

_PERFORMANCE = "performance"
_LISTING = frozenset({"and", ",", "article", "indefinite", "of"})
_ENDS = ("mark", "toward", "for", "relative", "and")
_VERDICT_REACH = 24


def traits(sentence: Sentence) -> Iterator[Finding]:
    labels = {n: trait for n, term in enumerate(sentence.terms) if (trait := _trait(term))}
    taken: set[int] = set()
    found = list(_valued(sentence, labels, taken))
    for place in sorted(labels.keys() - taken):
        found += _implied(sentence, place, labels[place])
    for finding in found:
        yield from _in_context(sentence, finding)


def _trait(term: Term) -> str | None:
    return next(
        (s.attribute for s in term.senses if s.role == "label" and s.attribute in TRAITS), None
    )


def _valued(sentence: Sentence, labels: dict[int, str], taken: set[int]) -> Iterator[Finding]:
    for place, term in enumerate(sentence.terms):
        has_label = False
        for sense in term.senses if labels else ():
            if sense.role != "value" or sense.attribute not in TRAITS or has_label:
                continue
            label = owner(sentence, place, place, sense.attribute, taken)
            if label is None:
                label = _label_past_adjective(sentence, place, sense.attribute, taken)
            if label is None:
                continue
            has_label = True
            ends = min(place, label), max(place, label)
            yield Finding(_PERFORMANCE, sense.attribute, sense.value, *ends, sense.is_loose)
            if label > place:
                yield from _listed_after(sentence, label, sense.value, labels, taken)
        for sense in () if has_label else term.senses:
            if sense.role == "whole" and sense.attribute in TRAITS:
                is_loose = sense.is_loose or not _is_said_of_racket(sentence, place)
                yield Finding(_PERFORMANCE, sense.attribute, sense.value, place, place, is_loose)


def _label_past_adjective(
    sentence: Sentence, place: int, trait: str, taken: set[int]
) -> int | None:
    """As in "A big central sweet spot", "a large, forgiving sweet spot"."""
    label = place + 2 + (sentence[place + 1].word == ",")
    between = sentence[label - 1]
    is_adjective = between.word.isalpha() and not between.roles - {"value", "whole"}
    is_free = label not in taken and sentence.language in ("en", "de")
    if is_adjective and is_free and sentence[label].sense(trait, "label"):
        return label
    return None


def _listed_after(
    sentence: Sentence, label: int, value: str, labels: dict[int, str], taken: set[int]
) -> Iterator[Finding]:
    """ "Great control and comfort" praises both, unless the second has a value of its own."""
    following = sentence.skip(label + 1, 1, frozenset({"and"}), 1)
    if following > label + 1 and following in labels and sentence[following + 1].has(*_ENDS):
        taken.add(following)
        yield Finding(_PERFORMANCE, labels[following], value, following, following, True)


def _is_said_of_racket(sentence: Sentence, place: int) -> bool:
    """ "A powerful racket" and "it is powerful" are. "A powerful smash" only suggests it."""
    before = sentence[sentence.skip(place - 1, -1, frozenset({"very", "link", "slightly"}), 3)]
    is_alone = before.has("edge") and sentence[place + 1].has("mark", "and", "toward")
    return before.has("copula", "hedge", "racket") or sentence[place + 1].has("racket") or is_alone


def _implied(sentence: Sentence, place: int, trait: str) -> Iterator[Finding]:
    """A trait with no value beside it: "it offers control", "power is its weak point"."""
    following = sentence[sentence.skip(place + 1, 1, LINKS | {":", "("}, 3)]
    if following.has("figure") or following.sense("balance", "value"):
        return
    start = place
    while _trait(sentence[earlier := sentence.skip(start - 1, -1, _LISTING, 3)]):
        if place - earlier > 8:
            break
        start = earlier
    near = list(sentence.clause_near(start, -1, 3))
    verdict = next((term for term in near if term.has("gives", "strength", "weakness")), None)
    # "A soft core for more comfort" gives a benefit, and compares with no other racket.
    purpose = sentence.skip(start - 2, -1, frozenset({"very", "indefinite"}), 2)
    is_benefit = sentence[start - 1].has("more") and sentence[purpose].has("for")
    if is_benefit and not any(
        term.has("than", "comparison") for term in sentence.clause_near(place, 1, 4)
    ):
        yield Finding(_PERFORMANCE, trait, "high", place, place, True, {"as_benefit"})
    if any(term.has("between", "comparative", "slightly", "value") for term in near):
        return
    last = place
    if verdict is None and sentence.skip(0, 1, frozenset({"article"}), 1) == place:
        for last in range(place + 1, min(len(sentence.terms), place + _VERDICT_REACH)):
            if _trait(sentence[last]) not in (None, trait) or sentence[last].part:
                break
            if sentence[last].has("strength", "weakness"):
                verdict = sentence[last]
                break
    if verdict is not None and not (verdict.has("gives") and trait == "sweet_spot"):
        value = "low" if verdict.has("weakness") else "high"
        yield Finding(
            _PERFORMANCE, trait, value, place, last if verdict is sentence[last] else place, True
        )


def _in_context(sentence: Sentence, finding: Finding) -> Iterator[Finding]:
    first, last = finding.first, finding.last
    value_at = last if sentence[first].has("label") and first != last else first
    after = [term for term in sentence.clause_near(last, 1, 6) if not term.has("mark")]
    is_compared = is_graded(sentence, value_at) and "as_benefit" not in finding.doubts
    if is_compared or "comparison" in _following_roles(sentence, last):
        finding.doubts.add("compared")
    if is_of_a_thing(sentence, first, last) or _is_the_players(sentence, first, last):
        finding.doubts.add("other_thing")
    # "Good power for a control racket".
    if sentence[last + 1].has("for") and sentence[last + 2].has("indefinite"):
        finding.doubts |= {"compared"} if any(term.has("racket") for term in after) else set()
    if sentence[value_at - 1].has("slightly"):
        finding.doubts.add("hedged")
    # "Powerful it is not", but "powerful and not tiring".
    for term in after:
        if term.has("and", "relative", "toward", "for"):
            break
        if term.has("negation") and not term.has("not_only"):
            finding.doubts.add("negated")
        # German may end its clause with the grade: "er verzeiht Fehler weniger".
        if term.has("comparative") and term is after[-1] and sentence.language == "de":
            finding.doubts.add("compared")
    # Praise in a sentence that sends a player elsewhere is for the racket that they should buy.
    if finding.value == "high" and "elsewhere" in sentence.roles:
        finding.doubts.add("other_racket")
    if is_excess(sentence, value_at):
        finding.doubts.add("negated")
    yield finding
    near = sentence.clause_near(value_at, -1, 4)
    is_denied = any(term.has("negation") and not term.has("not_only") for term in near)
    is_plain_denial = is_denied and not finding.doubts and not finding.is_loose
    if is_plain_denial and finding.value == "high" and "denial" not in sentence.roles:
        yield Finding(_PERFORMANCE, finding.attribute, "low", first, last, True, {"by_denial"})


def _is_the_players(sentence: Sentence, first: int, last: int) -> bool:
    """As in "it demands good control", "players with great power", "la potencia del rival"."""
    verb = sentence.skip(first - 1, -1, frozenset({"indefinite", "very", "of"}), 2)
    is_had = sentence[verb].has("with") and sentence[verb - 1].has("player")
    owner_at = sentence.skip(last + 2, 1, frozenset({"article"}), 1)
    is_owned = sentence[last + 1].has("of") and sentence[owner_at].has("opponent", "player")
    return sentence[verb].has("demand") or is_had or is_owned


def _following_roles(sentence: Sentence, last: int) -> set[str]:
    """Of the next few terms: "nimble, compared with most" is a comparison too."""
    following = sentence[label_after(sentence, last)], sentence[last + 1], sentence[last + 2]
    return set().union(*(term.roles for term in following))
