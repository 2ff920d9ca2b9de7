"""Weights, balance points and scores."""

from collections.abc import Iterator

from ingest._reader.findings import DECLARED, LINKS, Finding, is_of_a_thing, is_row, names
from ingest._reader.sentences import Sentence

MEASURED = "measured_specification"
TRAITS = ("power", "control", "comfort", "manoeuvrability", "sweet_spot", "spin", "ball_output")

_SCALES = (5, 10, 20, 100)
_BEFORE_FIGURE = LINKS | {"about", "between", ":", "(", ")", "unit", ",", "-", "±"}


def weights(sentence: Sentence) -> Iterator[Finding]:
    if "figure" not in sentence.roles:
        return
    is_measured = _is_measured(sentence)
    has_label = any(term.sense("weight", "label") for term in sentence.terms)
    found = []
    place = 0
    while place < len(sentence.terms):
        if not _is_grams(sentence, place):
            place += 1
            continue
        low, high, last, has_unit = _range(sentence, place)
        label = sentence.skip(place - 1, -1, _BEFORE_FIGURE, 8)
        is_labelled = names(sentence, label, "weight") is not None
        has_other_unit = sentence[last + 1].has("unit") and not has_unit
        if (has_unit or is_labelled) and not has_other_unit:
            finding = Finding(DECLARED, "weight", _span(low, high), place, last)
            finding.is_labelled = is_labelled and is_row(sentence, label)
            finding.is_loose = not (has_label or low != high or sentence.is_whole_line)
            if is_of_a_thing(sentence, label if is_labelled else place, label):
                finding.doubts.add("other_thing")
            if not is_labelled and _is_of_more_than_the_racket(sentence, place):
                finding.doubts.add("other_thing")
            if _is_bound(sentence, place, last):
                finding.doubts.add("compared")
            found.append(finding)
        place = last + 1
    own = [is_measured and _is_first_hand(sentence, finding) for finding in found]
    is_one_own = any(own)
    for finding, is_own in zip(found, own, strict=True):
        # In "declared at 360 g, ours weighed 368 g", only the first is the maker's word.
        yield from _declared_or_measured(sentence, finding, is_own, is_measured and not is_one_own)


def _is_of_more_than_the_racket(sentence: Sentence, place: int) -> bool:
    """A row that gives no bare racket's weight: "Peso con overgrip: 382 g", "Men: 365-375 g"."""
    if sentence[place - 1].word != ":":
        return False
    head = list(sentence.clause_near(place - 2, -1, 6))
    is_added = any(term.has("with") for term in head) and sentence[place - 2].has("thing")
    return is_added or sentence[place - 2].has("player")


def _is_measured(sentence: Sentence) -> bool:
    return "measurement" in sentence.roles and any(
        term.has("measurement") and "negated" not in term.doubts for term in sentence.terms
    )


def _is_first_hand(sentence: Sentence, finding: Finding) -> bool:
    start = finding.first - (sentence[finding.first - 1].word == ":") * 2
    near = [sentence[start], *sentence.clause_near(start, -1, 12)]
    near += sentence.clause_near(finding.last, 1, 6)
    is_weighed = any(term.has("measurement") for term in near) and "-" not in finding.value
    return is_weighed and not any(term.has("hearsay") for term in near)


def _declared_or_measured(
    sentence: Sentence, finding: Finding, is_own: bool, may_be_measured: bool
) -> Iterator[Finding]:
    first, last, doubts = finding.first, finding.last, finding.doubts
    if "-" not in finding.value:
        how = {"first_hand"} if is_own else set() if may_be_measured else {"unmeasured"}
        yield Finding(MEASURED, "weight", finding.value, first, last, False, doubts | how)
        finding.is_loose |= may_be_measured
    elif any(term.has("±") for term in sentence.terms[first:last]):
        nominal = _number(sentence[first].word)
        yield Finding(DECLARED, "weight", nominal, first, first, True, doubts | {"summary"})
    if not is_own:
        yield finding


def _is_grams(sentence: Sentence, place: int) -> bool:
    term = sentence[place]
    return "figure" in term.roles and len(term.word.partition(".")[0]) == 3


def _range(sentence: Sentence, first: int) -> tuple[float, float, int, bool]:
    """As in "365", "360-375 g", "de 360 g a 375 g", "355 g (+/- 10 g)"."""
    low = high = float(sentence[first].word)
    last, has_unit = _past_unit(sentence, first)
    joint = sentence.skip(last + 1, 1, frozenset({"-", "/", "to"}), 2)
    spread = last + 1 + (sentence[last + 1].word == "(")
    if joint > last + 1 and _is_grams(sentence, joint) and float(sentence[joint].word) > low:
        high = float(sentence[joint].word)
        last, has_unit_too = _past_unit(sentence, joint)
        return low, high, last, has_unit or has_unit_too
    if sentence[spread].has("±") and sentence[spread + 1].has("figure"):
        margin = float(sentence[spread + 1].word)
        if margin < 50 and sentence[spread + 2].word != "%":
            last, has_unit_too = _past_unit(sentence, spread + 1)
            return low - margin, high + margin, last, has_unit or has_unit_too
    return low, high, last, has_unit


def _past_unit(sentence: Sentence, place: int) -> tuple[int, bool]:
    unit = place + 1 + (sentence[place + 1].word == "-")
    return (unit, True) if sentence[unit].sense("weight", "unit") else (place, False)


def _is_bound(sentence: Sentence, first: int, last: int) -> bool:
    """ "Under 360 g" gives no weight, and nor does a list of three."""
    before = sentence[sentence.skip(first - 1, -1, frozenset({"article"}), 1)]
    is_listed = sentence[last + 1].has("/", "-", ",", "or") and _is_grams(sentence, last + 2)
    is_listed |= sentence[first - 1].has("/", "-", ",", "or") and _is_grams(sentence, first - 2)
    return (
        is_listed or before.has("bound") or (before.has("of") and sentence[first - 2].has("bound"))
    )


def balance_points(sentence: Sentence) -> Iterator[Finding]:
    if "unit" not in sentence.roles:
        return
    label, is_measured = None, _is_measured(sentence)
    for place, term in enumerate(sentence.terms):
        if term.has("label"):
            label = term
        unit = sentence[place + 1].sense("balance_point", "unit") if term.has("figure") else None
        if unit and label and label.sense("balance", "label"):
            centimetres = float(term.word) / (10 if unit.value == "mm" else 1)
            doubts = set() if is_measured else {"unmeasured"}
            value = str(round(centimetres, 2))
            yield Finding(MEASURED, "balance_point", value, place, place + 1, False, doubts)


def scores(sentence: Sentence, is_out_of_ten: bool) -> Iterator[Finding]:
    """ "Power 9/10", "9/10 for power", and in a table of scores, "Potencia 9"."""
    if "figure" not in sentence.roles:
        return
    taken: set[int] = set()
    for place, term in enumerate(sentence.terms):
        is_scale = sentence[place - 1].has("/", "out_of")
        if not term.has("figure") or (is_scale and sentence[place - 2].has("figure", "out_of")):
            continue
        last = sentence.skip(place + 1, 1, frozenset({"/", "out_of"}), 2)
        if last > place + 1 and sentence[last].has("figure") and sentence[last + 1].word != "/":
            scale = float(sentence[last].word)
        elif is_out_of_ten and bare_score(sentence) is not None:
            scale, last = 10, place
        elif sentence[place - 1].word == "★":
            scale, last = 5, place
        else:
            continue
        if scale in _SCALES and float(term.word) <= scale:
            value = f"{_number(term.word)}/{scale:g}"
            if scored := _scored(sentence, place, last, taken):
                # "8/10 or higher" is a threshold, and nobody's score.
                is_threshold = sentence[last + 1].has("or", "+")
                doubts = {"supposed"} if is_threshold else set()
                yield Finding("rating", scored[0], value, place, last, scored[1], doubts)


def bare_score(sentence: Sentence) -> float | None:
    """The figure of a line that holds a trait and a figure, and nothing else."""
    words = [term for term in sentence.terms if term.word not in (":", "-")]
    if len(words) == 2 and words[1].has("figure") and _trait(sentence, 0):
        return float(words[1].word)
    return None


def _trait(sentence: Sentence, place: int) -> str | None:
    return next((trait for trait in (*TRAITS, "overall") if names(sentence, place, trait)), None)


def _scored(sentence: Sentence, first: int, last: int, taken: set[int]) -> tuple[str, bool] | None:
    """The trait that a score is for, and whether that is only likely."""
    before = sentence.skip(first - 1, -1, _BEFORE_FIGURE - {",", ")"} | {"toward"}, 4)
    after = sentence.skip(last + 1, 1, frozenset({"toward", "link", "of", "article", "for"}), 2)
    for label in (before, after):
        if label not in taken and (trait := _trait(sentence, label)):
            # "Control/Potencia 8/10" scores neither.
            other = sentence.skip(label - 1, -1, frozenset({"/", "and", "of", "article"}), 2)
            if other < label - 1 and _trait(sentence, other):
                return None
            taken.add(label)
            return trait, False
    # "Comfort is the honest trade-off: 4/10".
    for label in (0, 1):
        if not taken and label < first and (trait := _trait(sentence, label)):
            others = (_trait(sentence, n) for n in range(label + 1, min(first, 30)))
            return None if any(others) else (trait, True)
    is_alone = all(term.has("figure", "mark", "out_of") for term in sentence.terms[:8])
    is_stars = sentence[first - 1].word == "★"
    return ("overall", True) if (is_alone and sentence.is_whole_line) or is_stars else None


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g}-{high:g}"


def _number(figure: str) -> str:
    return f"{float(figure):g}"
