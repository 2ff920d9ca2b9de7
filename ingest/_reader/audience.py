"""Whom a racket is for, and whom it is not for: level, style of play, and its player."""

from collections.abc import Iterator
from itertools import takewhile

from ingest._reader.findings import LINKS, Finding, is_graded, is_row, label_before, names
from ingest._reader.sentences import Sentence, Term

_LISTING = frozenset({"and", "or", "to", ",", "/", "-", "link", "very", "of"})
_BEFORE_LEAD = 12
# With one of these near, a level that no "for" leads to may be anybody's.
_DOUBTS = ("comparative", "comparison", "negation", "against", "too", "rackets")
# A maker's word and a reviewer's advice have different vocabularies.
_STYLES = {
    "attack": ("power", "attack"),
    "power": ("power", "attack"),
    "defence": ("control", "defence"),
    "control": ("control", "defence"),
    "all_round": ("all_round", "all_round"),
}


def audiences(sentence: Sentence, is_warning: bool) -> Iterator[Finding]:
    """`is_warning` holds under a heading such as "Who should skip it"."""
    sent_away = {term.part for term in sentence.terms if term.has("elsewhere")}
    doubtful = {term.part for term in sentence.terms if term.has(*_DOUBTS)}
    for attribute in ("level", "style"):
        found: list[Finding] = []
        for places in _lists(sentence, attribute):
            anchor = _anchor(sentence, places, attribute)
            if anchor is None:
                continue
            stance, is_loose = _stance(sentence, places, anchor, sent_away, is_warning)
            # "In the attacking phase" tells of a moment in a match, and not whom it suits.
            is_unsure = is_warning or bool(sent_away) or sentence[places[0]].part in doubtful
            if stance == "unsaid" and (is_unsure or anchor == "game"):
                continue
            # "A pro-level frame" and "their beginner racket" turn nobody away.
            if stance == "against" and _describes_a_racket(sentence, places[-1]):
                continue
            is_labelled = anchor == "row"
            for place in places:
                found += _findings(sentence, place, attribute, stance, is_loose, is_labelled)
        yield from _both_ways(sentence, found) if attribute == "style" else found
    yield from _balanced_style(sentence)


def _lists(sentence: Sentence, attribute: str) -> Iterator[list[int]]:
    """Values that share their noun: "jugadores de nivel medio o avanzados"."""
    places: list[int] = []
    for place, term in enumerate(sentence.terms):
        if not term.senses or not term.sense(attribute, "value", "whole"):
            continue
        if places and sentence.skip(places[-1] + 1, 1, _LISTING, 3) < place:
            yield places
            places = []
        places.append(place)
    if places:
        yield places


def _anchor(sentence: Sentence, places: list[int], attribute: str) -> str | None:
    """What makes these words a level or a style, and not "advanced materials" or "an attack"."""
    first, last = places[0], places[-1]
    before = label_before(sentence, first)
    is_adjective_first = sentence.language in ("en", "de")
    ahead = [sentence[last + n] for n in ((1, 2) if is_adjective_first else (1,))]
    ahead = ahead[:1] if ahead[0].has("mark", "and", "toward", "label") else ahead
    if names(sentence, before, attribute) and is_row(sentence, before):
        return "row"
    senses = [sentence[place].sense(attribute, "value", "whole") for place in places]
    is_noun = any(sense and sense.role == "whole" for sense in senses)
    is_trait = attribute == "style" and any(sentence[place].has("label") for place in places)
    # "Nivel alto" is a level, and "jugador alto" a tall player.
    is_grade = all(sentence[place].sense("balance", "value") for place in places)
    # "Un nivel alto de control" is no player's level.
    if is_grade and sentence[last + 1].has("of") and sentence[last + 2].has("label"):
        return None
    beside = [sentence[before], *(ahead if is_adjective_first or not is_trait else [])]
    if any(term.sense(attribute, "label") for term in beside):
        return "label"
    if any(term.has("player") for term in beside) and not (
        is_grade and len(places) == 1 and sentence[first].word[0] == "a"
    ):
        return "player"
    if is_grade:
        return None
    if sentence[before].has("racket") or ahead[0].has("racket"):
        return "racket" if is_noun or attribute == "style" else "vague"
    if attribute == "style" and any(term.has("game") for term in beside):
        return "game"
    if is_noun:
        return "noun"
    lead = sentence[sentence.skip(first - 1, -1, frozenset({"article", "link", "of"}), 2)]
    ends_here = sentence[last + 1].has("mark", "and", "toward") and not sentence[last + 1].has("of")
    if attribute == "style" and lead.has("for") and ends_here:
        # "A hard core for power" gives a part's purpose.
        return "vague" if is_trait and sentence.roles.isdisjoint(("racket", "name")) else "lead"
    if sentence[first - 1].has("-", "edge") and sentence[last + 1].has("edge") and not is_trait:
        return "vague"
    is_sought = attribute == "style" and "sought" in sentence[first].doubts
    return "vague" if is_sought else None


def _stance(
    sentence: Sentence, places: list[int], anchor: str, sent_away: set[int], is_warning: bool
) -> tuple[str, bool]:
    """For, against, denied, left behind or unsaid; and whether that is only likely."""
    first, last = places[0], places[-1]
    before = list(sentence.clause_near(first, -1, _BEFORE_LEAD))
    after = list(sentence.clause_near(last, 1, 8))
    if sentence[first - len(before) - 1].word == ":" or (before and before[-1].word == ":"):
        before += sentence.clause_near(first - len(before), -1, 0)
        before += sentence.terms[max(0, first - len(before) - 5) : first - len(before)][::-1]
    lead = next((n for n, term in enumerate(before) if term.has("for")), None)
    since_lead = max(0, first - (8 if lead is None else min(lead, 8)))
    if any(term.has("leaving") for term in [*before[:5], *sentence.terms[since_lead:first]]):
        return "left", True
    # A negation stops at "que", but still holds in "no la recomiendo a quien empieza".
    is_negated = "negated" in sentence[first if lead is None else first - 1 - lead].doubts
    is_negated |= "negated" in sentence[first].doubts
    until = next((n for n, t in enumerate(after) if t.has("relative", "wish", "and")), len(after))
    near = before[: (lead or 0) + 4] + after[:until]
    is_against = any(term.has("against", "too", "elsewhere") for term in near)
    if is_against:
        is_double = is_negated and any(term.has("against", "too") for term in near)
        return ("denied", True) if is_double else ("against", lead is None)
    if is_negated or any(term.has("negation") for term in after[: min(until, 3)]):
        is_advice = lead is not None and _denies_a_fit(before[lead:])
        return ("against", not is_negated) if is_advice else ("denied", True)
    if any(term.has("not_only") for term in before):
        return "denied", True
    if sentence[first].part in sent_away or (is_warning and lead is None):
        return "against", True
    if anchor == "row":
        return "for", False
    if lead is not None:
        return "for", anchor == "vague" or lead > 6 or is_warning
    is_called = anchor == "racket" or (anchor == "noun" and _follows_copula(sentence, first))
    if is_called or ("conditional" in sentence[first].doubts and "for" in sentence.roles):
        return "for", anchor != "racket"
    return "unsaid", True


def _denies_a_fit(backwards: list[Term]) -> bool:
    """Only "not for" turns a player away. "Not a drawback for" does the opposite."""
    between = list(takewhile(lambda term: not term.has("negation", "denial"), backwards))
    is_short = sum(not term.roles for term in between) <= 2
    return is_short and not any(term.has("weakness", "fault") for term in between)


def _describes_a_racket(sentence: Sentence, place: int) -> bool:
    noun = place + 1 + sentence[place + 1].has("label")
    return sentence.language in ("en", "de") and sentence[noun].has("racket")


def _follows_copula(sentence: Sentence, place: int) -> bool:
    between = LINKS - {"copula"} | {"comparative"}
    return sentence[sentence.skip(place - 1, -1, between, 4)].has("copula", "edge")


def _findings(
    sentence: Sentence, place: int, attribute: str, stance: str, is_loose: bool, is_labelled: bool
) -> Iterator[Finding]:
    sense = sentence[place].sense(attribute, "value", "whole")
    assert sense is not None
    doubts = {"left": {"compared"}, "denied": {"negated"}}.get(stance, set())
    is_superlative = sentence[place - 2].has("article")
    if is_graded(sentence, place) and not is_superlative:
        doubts = doubts | {"compared"}
    if attribute == "style":
        # "Un equilibrio entre potencia y confort" is for neither.
        if any(term.has("between") for term in sentence.terms[max(0, place - 6) : place]):
            doubts = doubts | {"one_of_two"}
        declared, advised = _STYLES[sense.value]
    else:
        declared, advised = sense.value, sense.value.replace("professional", "advanced")
        # "El jugador profesional Ana Ruiz" is who uses it, and not whom it is for.
        if sense.value == "professional" and stance == "unsaid":
            return
    if stance == "against":
        if attribute == "level":
            yield Finding(
                "suitability", "not_for_level", advised, place, place, is_loose, {"by_denial"}
            )
        doubts = doubts | {"negated"}
    is_indirect = sense.value in ("power", "control", "professional")
    for claim_type, value, loose in (
        ("positioning", declared, is_loose),
        ("suitability", advised, is_loose or is_indirect),
    ):
        yield Finding(claim_type, attribute, value, place, place, loose, set(doubts), is_labelled)


def _both_ways(sentence: Sentence, found: list[Finding]) -> list[Finding]:
    """A racket "for attack and defence" is for neither more than the other."""
    sides = {f.value for f in found if f.claim_type == "positioning" and not f.doubts}
    parts = {sentence[finding.first].part for finding in found if not finding.doubts}
    for term in (term for term in sentence.terms if term.part in parts):
        sense = term.sense("style", "value", "whole")
        if sense and sense.value in ("attack", "defence") and term.doubts <= {"sought"}:
            sides.add(_STYLES[sense.value][0])
    if {"power", "control"} <= sides:
        for finding in found:
            if finding.value != "all_round":
                finding.doubts.add("one_of_two")
    return found


def _balanced_style(sentence: Sentence) -> Iterator[Finding]:
    """ "A balance between power and control" calls a racket an all-rounder."""
    if "between" not in sentence.roles:
        return
    for place, term in enumerate(sentence.terms):
        if not term.has("between"):
            continue
        senses = [each.sense("style", "value") for each in sentence.clause_near(place, 1, 6)]
        sides = {_STYLES[sense.value][0] for sense in senses if sense}
        is_balance = any(t.sense("balance", "label") for t in sentence.clause_near(place, -1, 2))
        if is_balance and sides == {"power", "control"}:
            yield Finding("positioning", "style", "all_round", place, place, True)
