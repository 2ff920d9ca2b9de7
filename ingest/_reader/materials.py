"""What the faces, the frame and the core are made of."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ingest._reader.findings import DECLARED, LINKS, Finding, is_graded, is_row, names
from ingest._reader.sentences import Sentence, Term

_MIXED = "carbon_and_glass"
_JOINTS = LINKS | {"and", "or", "with", "+", "/", ",", "(", "mixture", "figure", "unit"}
_FILLERS = LINKS | {"figure", "unit", "weave", "", "layers", "mixture", ":", "-"}
_REACH = 12


@dataclass
class _Fibre:
    """Materials that stand together, as in "fibra de vidrio y carbono 3K"."""

    first: int
    last: int
    kinds: set[str] = field(default_factory=set)
    weaves: set[str] = field(default_factory=set)
    is_choice: bool = False
    is_loose: bool = True


def fibres(sentence: Sentence) -> Iterator[Finding]:
    if sentence.roles.isdisjoint(("material", "weave")):
        return
    by_part: dict[tuple[str, int, frozenset[str]], list[Finding]] = defaultdict(list)
    taken: set[int] = set()
    for fibre in _fibres(sentence):
        for part, label, is_loose in _parts(sentence, fibre, taken):
            for value in _values(fibre, part):
                finding = Finding(DECLARED, part, value, fibre.first, fibre.last, is_loose)
                finding.is_labelled = label is not None and is_row(sentence, label)
                finding.is_loose |= fibre.is_loose and not finding.is_labelled
                if "other" in fibre.kinds or (part == "frame" and len(fibre.kinds) > 1):
                    finding.doubts.add("one_of_two")
                if part == "face" and value != _MIXED and _is_in_a_mixture(sentence, fibre):
                    finding.doubts.add("one_of_two")
                if _is_between(sentence, fibre):
                    finding.doubts.add("compared")
                term = sentence[fibre.first]
                by_part[part, term.part, term.doubts].append(finding)
    for (part, *_), found in by_part.items():
        yield from _as_one(found) if part == "face" else found


def _is_in_a_mixture(sentence: Sentence, fibre: _Fibre) -> bool:
    """A "superficie híbrida de carbono" has something else in it too."""
    before = sentence[sentence.skip(fibre.first - 1, -1, frozenset({"of"}), 1)]
    return any(
        t.sense("shape", "value") and t.has("mixture") for t in (before, sentence[fibre.last + 1])
    )


def _is_between(sentence: Sentence, fibre: _Fibre) -> bool:
    """Something "between glass and carbon" is neither, unless it is called a blend."""
    before = list(sentence.clause_near(fibre.first, -1, 4))
    return any(t.has("between") for t in before) and not any(t.has("mixture") for t in before)


def _as_one(found: list[Finding]) -> Iterator[Finding]:
    """ "Fibrix, a blend of glass and carbon" names one face, and not three."""
    if mixed := [finding for finding in found if finding.value == _MIXED]:
        yield from mixed
        return
    yield from found
    kinds = {finding.value.partition("_")[0] for finding in found}
    if kinds == {"carbon", "fibreglass"} and not any(finding.doubts for finding in found):
        yield Finding(DECLARED, "face", _MIXED, found[0].first, found[-1].last, True, {"summary"})


def _values(fibre: _Fibre, part: str) -> list[str]:
    kinds = fibre.kinds - {"other"}
    if part == "frame":
        return sorted(kinds - {_MIXED})
    if _MIXED in kinds or (len(kinds) == 2 and not fibre.is_choice):
        return [_MIXED]
    woven = [f"carbon_{weave}" for weave in sorted(fibre.weaves)]
    if not fibre.kinds:
        return woven
    return [value for kind in sorted(kinds) for value in (kind == "carbon" and woven) or [kind]]


def _fibres(sentence: Sentence) -> Iterator[_Fibre]:
    fibre = None
    for place, term in enumerate(sentence.terms):
        if not term.has("material", "weave"):
            continue
        if fibre is None or not _stand_together(sentence, fibre, place):
            if fibre:
                yield fibre
            fibre = _Fibre(place, place)
        fibre.is_choice |= any(sentence[n].has("or") for n in range(fibre.last, place))
        fibre.last = place
        for sense in term.senses:
            if sense.role == "material":
                fibre.kinds.add(sense.value)
                fibre.is_loose &= sense.is_loose
        if term.has("weave"):
            fibre.weaves.add(term.word)
            fibre.is_loose &= bool(fibre.kinds)
    if fibre:
        yield fibre


def _stand_together(sentence: Sentence, fibre: _Fibre, place: int) -> bool:
    between = sentence.terms[fibre.last + 1 : place] if place - fibre.last <= 6 else None
    if between is None or sentence[place].doubts != sentence[fibre.last].doubts:
        return False
    if any(term.has("label", "thing", "name") for term in between):
        return False
    if sum(term.roles.isdisjoint(_JOINTS) for term in between) > 2:
        return False
    is_parted = any(term.has("and", ",", "with") for term in between)
    if not is_parted:
        return not any(
            term.has(":", ";", "toward", "for") and not term.has("of") for term in between
        )
    # In "faces of carbon and a fibreglass frame", the second has a part of its own.
    label = _label_after(sentence, place)
    return label is None or _label_before(sentence, fibre.first) is None


def _part_of(term: Term) -> str | None:
    parts = (part for part in ("face", "frame", "core") if term.sense(part, "label"))
    return next(parts, "thing" if term.has("thing") else None)


def _label_after(sentence: Sentence, last: int) -> int | None:
    """As in "A carbon frame", "carbono 12K en las caras"."""
    unknown = 0
    for place in range(last + 1, last + 8):
        term = sentence[place]
        if _part_of(term):
            is_new_row = sentence[place + 1].word == ":" and not sentence[place - 1].has("article")
            return None if is_new_row and place - last > 1 and term.is_capital else place
        is_plain = term.roles.isdisjoint(_FILLERS | {"material"}) or term.has("indefinite")
        unknown += is_plain
        if term.has("mark", "and", "with", "relative", "for", "label", "copula") or unknown > 2:
            return None
        if is_plain and not term.is_capital and sentence.language != "en" and unknown > 1:
            return None
    return None


def _label_before(sentence: Sentence, first: int) -> int | None:
    """As in "Las caras se han confeccionado con carbono", "Faces: Glaphite, a blend of carbon"."""
    for place in range(first - 1, max(-1, first - 1 - _REACH), -1):
        term = sentence[place]
        if _part_of(term) or names(sentence, place, "face"):
            return place
        is_new_thing = term.has("and", ",") and not _explains(sentence, place)
        if term.has(";", "contrast", "name") or term.sense("core", "whole") or is_new_thing:
            return None
    return None


def _explains(sentence: Sentence, place: int) -> bool:
    """Whether the words after a comma say what was named before it: ", a blend of ..."."""
    ahead = sentence.terms[place + 1 : place + 4]
    is_blend = sentence[place].word == "," and any(term.has("mixture") for term in ahead)
    # "El marco, fabricado en carbono, ...".
    is_made_of = sentence[place].word == "," and sentence[place + 1].has("link")
    is_blend |= is_made_of and _part_of(sentence[place - 1]) is not None
    return is_blend or (sentence[place + 1].has("material") and sentence[place - 1].has("material"))


def _parts(
    sentence: Sentence, fibre: _Fibre, taken: set[int]
) -> Iterator[tuple[str, int | None, bool]]:
    """Each part that is made of it, with that part's label and whether the tie is loose."""
    if any(
        term.sense("frame", "material") for term in sentence.terms[fibre.first : fibre.last + 1]
    ):
        yield "frame", None, False
        return
    before, after = _label_before(sentence, fibre.first), _label_after(sentence, fibre.last)
    is_located = after is not None and sentence[after - 1].has("article")
    if before is not None and after is not None and not is_located:
        # "Face Carbon Frame Carbon" is a table; "a soft core with carbon faces" is not.
        gap = sentence.terms[before + 1 : fibre.first]
        is_joined = all(not term.roles.isdisjoint(_FILLERS) or term.is_capital for term in gap)
        is_holder = before not in taken and is_joined and _part_of(sentence[before]) != "core"
        after = None if is_holder else after
    label = before if after is None else after
    if label is None or (label == before and _part_of(sentence[label]) == "core" and fibre.weaves):
        if _may_be_the_face(sentence, fibre):
            yield "face", None, not (fibre.kinds and (fibre.weaves or _MIXED in fibre.kinds))
        return
    taken.add(label)
    is_far = label == before and fibre.first - label > 8
    part = _part_of(sentence[label]) or "face"
    if part in ("face", "frame") and (fibre.kinds or not is_far):
        yield part, label if label == before else None, is_far
    # "Marco y caras de carbono", "carbon faces and frame".
    step = -1 if label == before else 1
    joint = sentence.skip(label + step, step, frozenset({"article", "link"}), 2)
    other = sentence.skip(joint + step, step, frozenset({"article", "link"}), 2)
    shared = _part_of(sentence[other]) if sentence[joint].has("and", "than", "/") else None
    beyond = sentence[sentence.skip(other + step, step, frozenset({"of", ":", "copula"}), 2)]
    is_bare = step == -1 or beyond.has("mark", "label", "for", "relative")
    if shared in ("face", "frame") and shared != part and other not in taken and is_bare:
        yield shared or "", None, step == 1 and not is_located


def _may_be_the_face(sentence: Sentence, fibre: _Fibre) -> bool:
    """With no part named, a fibre is the faces', unless the words near it speak of another part."""
    before = sentence.terms[max(0, fibre.first - _REACH) : fibre.first]
    near = [*before, *sentence.clause_near(fibre.last, 1, 6)]
    if fibre.is_loose or any(_part_of(term) in ("frame", "thing") for term in near):
        return False
    if "fibreglass" not in fibre.kinds and any(term.has("body") for term in near):
        return False
    # Nearly every racket has carbon somewhere. Only a weave or a row says that it is the faces'.
    is_bare_carbon = fibre.kinds == {"carbon"} and not fibre.weaves
    return bool(fibre.kinds) and not (is_bare_carbon and len(sentence.terms) > 3)


def cores(sentence: Sentence) -> Iterator[Finding]:
    places = [n for n, term in enumerate(sentence.terms) if term.senses and _core(term)]
    has_eva = any("eva" in _core(sentence[place]) for place in places)
    has_layers = "layers" in sentence.roles
    for place in places:
        term = sentence[place]
        value = _core(term)
        label = next((n for n in _beside(sentence, place) if names(sentence, n, "core")), None)
        if value == "foam" and (has_eva or not (term.has("whole") or label is not None)):
            continue
        finding = Finding(DECLARED, "core", value, place, place)
        finding.is_labelled = label is not None and label < place and is_row(sentence, label)
        if value == "foam" and not term.has("whole"):
            # Translators write "a soft foam core" of any rubber.
            finding.is_loose = not (finding.is_labelled or sentence[place - 1].has("of"))
        if any(sentence[n].has("thing") for n in _beside(sentence, place)) and label is None:
            finding.doubts.add("other_thing")
        holder = sentence.skip(min(place, label or place) - 1, -1, LINKS | {"with"}, 3)
        if sentence[holder].has("thing") and sentence[holder + 1].has("of", "link"):
            finding.doubts.add("other_thing")
        if value == "eva":
            _refine(sentence, finding, has_layers)
        yield finding


def _core(term: Term) -> str:
    sense = term.sense("core", "whole") or term.sense("core", "value")
    return sense.value if sense and (sense.role == "whole" or sense.value == "foam") else ""


def _beside(sentence: Sentence, place: int) -> tuple[int, int]:
    return sentence.skip(place - 1, -1, LINKS | {":"}, 4), place + 1


def _refine(sentence: Sentence, finding: Finding, has_layers: bool) -> None:
    """The grade in "EVA Soft" or "EVA de alta densidad". Layers of two grades are plain EVA."""
    grades: dict[int, str] = {}
    for step in (1, -1):
        place = finding.first
        for _ in range(5):
            place += step
            term = sentence[place]
            sense = term.sense("core", "value")
            if step == 1 and sentence[place - 1].sense("hardness", "label"):
                sense = term.sense("hardness", "value")
                grades |= {place: f"{sense.value}_eva"} if sense and "_" not in sense.value else {}
                break
            if sense and sense.value != "foam":
                is_anothers = step == 1 and _has_own_noun(sentence, place)
                if not is_anothers and not is_graded(sentence, place):
                    grades[place] = sense.value
            elif not _may_stand_within(sentence, place, step):
                break
    if len(set(grades.values())) != 1 or has_layers:
        return
    first, last = min(finding.first, *grades), max(finding.last, *grades)
    # "Densidad media-alta" and "medium-soft" are neither of their halves.
    is_half = any(
        sentence[n].sense("hardness", "value") and n not in grades
        for n in (first - 1, last + 1, last + 2 if sentence[last + 1].has("-", "/", "to") else -1)
    )
    if not is_half:
        finding.value, finding.first, finding.last = grades.popitem()[1], first, last


def _has_own_noun(sentence: Sentence, place: int) -> bool:
    following = sentence[place + 1]
    return (
        following.has("label") and not following.is_capital and not following.sense("core", "label")
    )


def _may_stand_within(sentence: Sentence, place: int, step: int) -> bool:
    term = sentence[place]
    if term.sense("core", "label") or (
        term.sense("hardness", "label") and sentence[place - 1].has("of")
    ):
        return step == 1
    if term.has("label", "material", "name", "thing") and not term.has("value"):
        return False
    is_trade_word = term.is_capital and sentence.language != "de" and not term.has("article")
    is_link = term.has("of", "(", "very", "copula") and step == 1
    return is_trade_word or is_link or term.has("mask", "very")
