"""Shape, balance, hardness and surface: the specifications whose values are single words."""

from collections.abc import Iterator, Sequence

from ingest._reader.findings import (
    DECLARED,
    LINKS,
    Finding,
    is_excess,
    is_graded,
    is_in_trade_name,
    is_of_a_thing,
    is_on_another_part,
    is_row,
    label_before,
    names,
    owner,
    runs_of_values,
    values_of,
)
from ingest._reader.sentences import Sentence


def shapes(sentence: Sentence) -> Iterator[Finding]:
    taken: set[int] = set()
    for first, last in runs_of_values(sentence, "shape"):
        senses = values_of(sentence, first, last, "shape")
        label = owner(sentence, first, last, "shape", taken)
        beside = sentence[label_before(sentence, first)], sentence[last + 1]
        is_alone = sentence[first - 1].has("mark") and sentence[last + 1].has("mark", "figure")
        if label is not None:
            sense = names(sentence, label, "shape")
            # "Diseño geométrico" and "a hybrid design" may be the paint, or the materials.
            is_vague = senses[0].value in ("geometric", "hybrid")
            is_loose = bool(sense and sense.is_loose and is_vague)
        elif any(term.has("racket", "name") for term in beside):
            is_loose = beside[0].has("name") and label_before(sentence, first) == first - 1
        elif (
            senses[0].role == "whole"
            or is_alone
            or sentence[last + 1].has("between")
            or sentence[first - 1].has("copula")
        ):
            # "Round: low balance, for control" explains a word.
            if is_in_trade_name(sentence, first, last) or sentence[last + 1].word == ":":
                continue
            is_loose = True
        else:
            continue
        for finding in _each(sentence, "shape", [s.value for s in senses], first, last, label):
            finding.is_loose = is_loose
            if any(term.has("between") for term in sentence.clause_near(first, -1, 8)):
                finding.doubts.add("compared")
            yield finding


def balances(sentence: Sentence) -> Iterator[Finding]:
    stated = list(_on_scale(sentence, "balance", ("low", "high")))
    yield from stated
    if stated or "direction" not in sentence.roles:
        return
    directions = {s.value for term in sentence.terms for s in term.senses if s.role == "direction"}
    for place, term in enumerate(sentence.terms):
        if not (direction := term.sense("balance", "direction")):
            continue
        near = [
            each
            for each in sentence.clause_near(place, -1, 6)
            if each.sense("balance", "label") or each.sense("weight", "label")
        ]
        if near:
            is_slight = any(each.has("slightly") for each in sentence.clause_near(place, -1, 3))
            value = f"medium_{direction.value}" if is_slight else direction.value
            is_balance = names(sentence, label_before(sentence, place), "balance") is not None
            is_compared = any(
                each.has("comparative") for each in sentence.clause_near(place, -1, 4)
            )
            doubts = {"compared"} if is_compared else set()
            doubts |= {"one_of_two"} if len(directions) > 1 else set()
            yield Finding(DECLARED, "balance", value, place, place, not is_balance, doubts)


def hardnesses(sentence: Sentence) -> Iterator[Finding]:
    return _on_scale(sentence, "hardness", ("soft", "hard"))


def surfaces(sentence: Sentence) -> Iterator[Finding]:
    taken: set[int] = set()
    for first, last in runs_of_values(sentence, "surface"):
        senses = values_of(sentence, first, last, "surface")
        label = owner(sentence, first, last, "surface", taken)
        if label is None:
            label = _label_nearby(sentence, first, last)
        if label is None and senses[0].role != "whole":
            continue
        if label is None and senses[0].is_loose and is_in_trade_name(sentence, first, last):
            continue
        for finding in _each(sentence, "surface", [s.value for s in senses], first, last, label):
            # "Rough" needs its label, and "flat" a table's row.
            is_labelled = label is not None and (senses[0].role == "whole" or finding.is_labelled)
            finding.is_loose = senses[0].is_loose and not is_labelled
            yield finding


def _label_nearby(sentence: Sentence, first: int, last: int) -> int | None:
    """As in "A rough 3K carbon surface", "acabado mate y liso"."""
    for step, start in ((1, last), (-1, first)):
        for distance, term in enumerate(sentence.clause_near(start, step, 4), 1):
            if term.sense("surface", "label"):
                return start + step * distance
            is_modifier = term.has("material", "weave", "") or term.is_capital
            if not (is_modifier or (step == -1 and term.has("with") and distance == 1)):
                break
    return None


def _on_scale(sentence: Sentence, attribute: str, ends: tuple[str, str]) -> Iterator[Finding]:
    taken: set[int] = set()
    for first, last in runs_of_values(sentence, attribute):
        senses = values_of(sentence, first, last, attribute)
        label = owner(sentence, first, last, attribute, taken)
        if label is None and all(sense.role != "whole" for sense in senses):
            continue
        # "Un alto equilibrio entre potencia y control" is no balance point.
        if label is not None and sentence[max(label, last) + 1].has("between") and label > last:
            continue
        values = list(dict.fromkeys(sense.value for sense in senses))
        is_choice = any(term.has("or") for term in sentence.terms[first:last])
        is_slight = sentence[sentence.skip(first - 1, -1, frozenset({"link"}), 2)].has("slightly")
        steps = set(values) - {"medium"}
        if len(steps) == 1 and steps <= set(ends) and not is_choice and (values[1:] or is_slight):
            values = [f"medium_{steps.pop()}"]
        if values == ["medium"] and (lean := _lean(sentence, last, attribute)):
            # With no "slightly", the sentence gives two balances.
            is_slight = any(term.has("slightly") for term in sentence.terms[last : last + 6])
            values = [f"medium_{lean}"] if is_slight else ["medium", lean]
        sense = None if label is None else names(sentence, label, attribute)
        is_trade_name = label == last + 1 and is_in_trade_name(sentence, first, label)
        if is_trade_name and sense and sense.is_loose:
            continue
        for finding in _each(sentence, attribute, values, first, last, label):
            is_vague = all(s.is_loose for s in senses) or bool(sense and sense.is_loose)
            finding.is_loose = is_vague and not finding.is_labelled
            if attribute == "hardness" and label is not None and _is_of_a_part(sentence, label):
                finding.doubts.add("other_thing")
            yield finding


def _lean(sentence: Sentence, last: int, attribute: str) -> str | None:
    """The end named in "balance medio, ligeramente hacia la cabeza"."""
    for term in sentence.terms[last + 1 : last + 6]:
        if direction := term.sense(attribute, "direction"):
            return direction.value
        if term.has("label", "and", "whole", "relative"):
            break
    return None


def _is_of_a_part(sentence: Sentence, label: int) -> bool:
    """ "EVA de dureza media" describes the core, and not how the whole racket feels."""
    before = sentence[sentence.skip(label - 1, -1, LINKS, 2)]
    return sentence[label - 1].has("of") and before.has("whole", "material", "label")


def _each(
    sentence: Sentence,
    attribute: str,
    values: Sequence[str],
    first: int,
    last: int,
    label: int | None,
) -> Iterator[Finding]:
    ends = [first, last] if label is None else [min(first, label), max(last, label)]
    doubts = {
        "compared": is_graded(sentence, first),
        "negated": is_excess(sentence, first),
        "one_of_two": sentence[first - 1].has("nearly"),
        "other_thing": is_of_a_thing(sentence, *ends)
        or (attribute in ("surface", "hardness") and is_on_another_part(sentence, *ends)),
    }
    is_labelled = label is not None and label < first and is_row(sentence, label)
    for value in dict.fromkeys(values):
        found = {doubt for doubt, holds in doubts.items() if holds}
        yield Finding(DECLARED, attribute, value, first, last, False, found, is_labelled)
