"""What surrounds each term: whether it is negated, compared, supposed, hedged or hearsay.

A cue reaches to the end of its clause. Each pass is linear, as a description may be one sentence.
"""

from collections.abc import Iterator

from ingest._reader.figures import TRAITS
from ingest._reader.sentences import Sentence, Term

_CLAUSE_MARKS = frozenset({",", ";", ":", "(", ")", "-", "."})
_STARTS_A_THING = frozenset({"article", "indefinite", "name", "toward", "rackets", "other_model"})
_POINTS_AT_ONE = ("name", "this", "racket", "relative")
_NEGATION_REACH = 10
_COMPARATIVE_REACH = 10
_NOUN_REACH = 5
_BEFORE_A_YARDSTICK = ("article", "joined_article", "of", "with", "toward", "racket", "and", "or")


def mark_clauses(sentence: Sentence) -> None:
    """A part of a sentence ends at a semicolon or a "but", and a clause at a comma too."""
    clause = part = 0
    for place, term in enumerate(sentence.terms):
        is_range = term.word == "-" and sentence[place + 1].has("figure", "value")
        is_contrast = "contrast" in term.roles
        if is_contrast or (term.word in _CLAUSE_MARKS and not is_range):
            clause += 1
            part += is_contrast or term.word == ";"
        term.clause, term.part = clause, part


def mark_doubts(sentence: Sentence) -> None:
    everywhere = _sentence_doubts(sentence)
    onward: set[str] = set()
    in_clause: set[str] = set()
    clause = part = 0
    negated_until = denied_until = compares_until = -1
    has_lead = False
    for place, term in enumerate(sentence.terms):
        if term.clause != clause or _starts_a_row(sentence, place):
            clause, in_clause = term.clause, set()
            negated_until = denied_until = compares_until = -1
        # A colon starts afresh, unless it ends a row's head such as "Shipping weight".
        if term.part != part or (term.word == ":" and not _is_in_head(sentence, place)):
            part, onward = term.part, set()
        # What a player seeks ends where the sentence turns to the racket: ", su forma ...".
        if term.word == "," and sentence[place + 1].has("article", "this", "name", "pronoun"):
            onward.discard("sought")
        if term.has("relative") or (term.has("and") and _opens_statement(sentence[place + 1])):
            negated_until = denied_until = -1
        is_negated = place <= max(negated_until, denied_until)
        term.doubts = frozenset(
            everywhere | onward | in_clause | ({"negated"} if is_negated else set())
        )
        roles = term.roles
        if not roles or "mask" in roles:
            continue
        if "negation" in roles and "not_only" not in roles:
            negated_until = place + _NEGATION_REACH
        if "denial" in roles and not _lacks_a_trait(sentence, place):
            denied_until = place + _NOUN_REACH + 1
        if "comparison" in roles or _completes_comparison(sentence, place, compares_until):
            in_clause.add("compared")
        if "comparative" in roles:
            compares_until = place + _COMPARATIVE_REACH
        if "condition" in roles:
            in_clause.add("conditional")
        if "supposition" in roles and not _is_polite_advice(sentence, place):
            onward.add("supposed")
        if "adjust" in roles and "label" not in roles:
            onward.add("adjusted")
        if term.word == ":" and sentence[place - 1].has("colour"):
            in_clause.add("other_thing")
        # German puts the verb last: "Wer maximale Power sucht, ...".
        is_verb_last = "seeker" in sentence.roles and sentence.language == "de"
        if "wish" in roles and is_verb_last:
            onward -= {"sought", "wished"}
        elif "wish" in roles or ("seeker" in roles and is_verb_last and "wish" in sentence.roles):
            onward.add("sought" if has_lead else "wished")
        if "hedge" in roles:
            (onward if place == 0 else in_clause).add("hedged")
        # "A soft core suits older players" may be anybody's core.
        if "indefinite" in roles and place == 0 and _is_advice(sentence):
            in_clause.add("some_racket")
        if "indefinite" in roles and (doubt := _some_racket(sentence, place)):
            in_clause.add(doubt)
        has_lead = has_lead or "for" in roles
    _mark_general(sentence)


def compared_names(sentence: Sentence) -> Iterator[int]:
    """The names in "softer than the Luna or the Nova". "Luna vs Nova" is about both."""
    is_heading = sentence.is_whole_line and not sentence.terms[-1].has(".", "!")
    if "name" not in sentence.roles or (is_heading and "comparative" not in sentence.roles):
        return
    compared: set[int | None] = set()
    for place, term in enumerate(sentence.terms):
        if term.name is not None and _follows_comparison(sentence, place, compared):
            compared.add(term.name)
            yield term.name


def _follows_comparison(sentence: Sentence, place: int, compared: set[int | None]) -> bool:
    is_doubted = "compared" in sentence[place].doubts
    # In "lo mejor es que la Luna es blanda", the name opens a clause of its own.
    is_subject = sentence[place + 1].has("copula", "gives")
    other_words = 0
    for step, term in enumerate(sentence.clause_near(place, -1, _NOUN_REACH), start=1):
        if term.name is not None:
            return term.name in compared and not is_subject
        if term.has("comparison") or (term.has("like") and is_doubted):
            return term.word not in ("vs", "versus")
        # A German comparative is any adjective with -er: "handlicher als der Luna".
        is_graded = term.word == "als" and sentence[place - step - 1].word.endswith("er")
        if term.has("than") and (is_doubted or is_graded):
            return is_graded or not is_subject
        other_words += not term.has(*_BEFORE_A_YARDSTICK)
        if other_words > 1:
            break
    return False


def _sentence_doubts(sentence: Sentence) -> set[str]:
    doubts = {"supposed"} if not sentence.roles.isdisjoint(("?", "¿")) else set()
    words = [term for term in sentence.terms[-4:] if not term.has("mark")]
    # "Light and nimble, it is not", "Handlich ist er leider nicht".
    if words and words[-1].has("negation") and not (len(words) > 1 and words[-2].has("or")):
        doubts.add("negated")
    return doubts | ({"hearsay"} & sentence.roles)


def _starts_a_row(sentence: Sentence, place: int) -> bool:
    """In a table that lost its lines, only a label's capital shows where a row begins."""
    term, previous = sentence[place], sentence[place - 1]
    is_label = term.is_capital and "label" in term.roles and sentence.language != "de"
    return is_label and previous.is_capital and not previous.has("negation", "denial", "comparison")


def _is_in_head(sentence: Sentence, colon: int) -> bool:
    head = sentence.terms[max(0, colon - 3) : colon]
    return any(term.has("supposition") for term in head) and (
        colon <= 3 or any(t.has("label") for t in head)
    )


def _opens_statement(term: Term) -> bool:
    return term.has("copula", "with", "pronoun", "gives", "article", "indefinite")


def _is_advice(sentence: Sentence) -> bool:
    return {"for", "player"} <= sentence.roles and sentence.roles.isdisjoint(_POINTS_AT_ONE)


def _is_polite_advice(sentence: Sentence, place: int) -> bool:
    """In "we would recommend it", nothing is supposed."""
    verb = sentence[place + 1 + sentence[place + 1].has("negation")]
    return sentence[place].word == "would" and verb.has("for") and not verb.has("toward")


def _lacks_a_trait(sentence: Sentence, place: int) -> bool:
    """ "It lacks power" is a finding of its own, and denies nothing else."""
    following = sentence[sentence.skip(place + 1, 1, frozenset({"of", "slightly"}))]
    return "value" in sentence[place].roles and "label" in following.roles


def _completes_comparison(sentence: Sentence, place: int, compares_until: int) -> bool:
    term, following = sentence[place], sentence[place + 1]
    if "like" in term.roles and sentence[place - 1].has("mark", "and", "copula"):
        return True
    # "La potencia de una forma de diamante" lends it another shape's power.
    is_lent = "of" in term.roles and following.has("indefinite")
    if is_lent and any(sentence[place - 1].sense(trait, "label") for trait in TRAITS):
        return True
    is_than = "than" in term.roles and place <= compares_until
    return is_than and not following.roles.isdisjoint(_STARTS_A_THING)


def _some_racket(sentence: Sentence, place: int) -> str | None:
    """ "It is a round racket" is this one. "Look at a round racket" is another."""
    for near in range(place + 1, place + 1 + _NOUN_REACH):
        term = sentence[near]
        is_bare_shape = term.sense("shape", "whole") and not sentence[near + 1].has("label")
        if _is_a_racket(sentence, near) or (is_bare_shape and near == place + 1):
            break
        if term.has("mark", "toward", "relative", "and", "label", "name") and term.word != "-":
            return None
    else:
        return None
    before = sentence[sentence.skip(place - 1, -1, frozenset({"very", "mask"}), 2)]
    if before.has("copula", "mark", "name", "contrast", "and"):
        return None
    if before.has("toward", "comparison", "than", "like", "or"):
        return "other_racket"
    return None if sentence[place - 2].has("copula") else "some_racket"


def _is_a_racket(sentence: Sentence, place: int) -> bool:
    """Players call the whole racket a frame, but "a carbon frame" is a part of this one."""
    term = sentence[place]
    is_part = term.has("label") and any(sentence[place - n].has("material") for n in (1, 2))
    return term.has("racket") and not is_part


def _mark_general(sentence: Sentence) -> None:
    """ "Round rackets are nimble" speaks of a class. "One of the lightest rackets" does not."""
    if sentence.language == "de" and "racket" in sentence.roles:
        _mark_german_plurals(sentence)
    if sentence.roles.isdisjoint(("rackets", "usually")):
        return
    for place, term in enumerate(sentence.terms):
        if not term.has("rackets", "usually") or term.has("both") or "general" in term.doubts:
            continue
        before = list(sentence.clause_near(place, -1, _NOUN_REACH))
        if any(each.has("one_of") for each in before) or _starts_a_row(sentence, place + 1):
            continue
        first = place
        while place - first < len(before) and not before[place - first].has(*_STARTS_A_THING):
            if before[place - first].has("copula", "with", "and", "relative", "comparison"):
                break
            first -= 1
        is_subject = sentence[first - 1].has("edge") or sentence[first - 2].has("edge")
        for last in range(first, len(sentence.terms)):
            each = sentence[last]
            if each.part != term.part or not (is_subject or each.clause == term.clause):
                break
            each.doubts |= {"general"}


def _mark_german_plurals(sentence: Sentence) -> None:
    """One "Schläger" looks like many. With no article, "runde Schläger" is many."""
    for place, term in enumerate(sentence.terms):
        adjective = sentence[place - 1]
        if term.has("racket") and adjective.has("value", "whole") and adjective.word.endswith("e"):
            before = sentence.clause_near(place, -1, 4)
            if not any(each.has("article", "indefinite", "this") for each in before):
                term.roles.add("rackets")
                sentence.roles.add("rackets")
