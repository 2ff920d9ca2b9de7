"""Gather a sentence's findings, and give each what surrounds it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ingest._reader import audience, figures, materials, specifications, traits
from ingest._reader.findings import DECLARED, Finding
from ingest._reader.readings import Mention
from ingest._reader.sentences import Sentence
from ingest._reader.subjects import Subject

_LONGEST_QUOTE = 400
_QUOTE_REACH = 14
# A value with only these doubts still rivals another in its sentence.
_HARMLESS = {"hedged", "as_benefit", "one_of_two"}
_AUDIENCE = ("positioning", "suitability")
_SPECIFICATIONS = (DECLARED, figures.MEASURED)


def findings(sentence: Sentence, *, is_out_of_ten: bool, is_warning: bool) -> Iterator[Finding]:
    scores = list(figures.scores(sentence, is_out_of_ten))
    yield from scores
    yield from figures.weights(sentence)
    yield from figures.balance_points(sentence)
    yield from materials.fibres(sentence)
    yield from specifications.balances(sentence)
    if not sentence.roles.isdisjoint(("value", "whole", "label")):
        yield from specifications.shapes(sentence)
        yield from specifications.hardnesses(sentence)
        yield from specifications.surfaces(sentence)
        yield from materials.cores(sentence)
        # A score says more than the words beside it, as in "a respectable 6/10".
        scored = {score.attribute for score in scores}
        yield from (
            f for f in traits.traits(sentence) if not (f.is_loose and f.attribute in scored)
        )
        yield from audience.audiences(sentence, is_warning)


def mentions(
    sentence: Sentence,
    found: Sequence[Finding],
    subjects: Sequence[Subject],
    broader: Mapping[tuple[str, str], str],
) -> list[Mention]:
    doubts = [_doubts(sentence, finding) for finding in found]
    values: dict[tuple[str, str, Subject], set[str]] = defaultdict(set)
    for finding, doubted in zip(found, doubts, strict=True):
        if finding.claim_type in (*_SPECIFICATIONS, "performance") and doubted <= _HARMLESS:
            key = finding.claim_type, finding.attribute, subjects[finding.first]
            values[key].add(finding.value)
    finest = {key: said - {broader.get((key[1], v)) for v in said} for key, said in values.items()}
    made = []
    for finding, doubted in zip(found, doubts, strict=True):
        subject = subjects[finding.first]
        rivals = finest.get((finding.claim_type, finding.attribute, subject), set())
        if len(rivals) > 1 and "summary" not in doubted:
            doubted.add("one_of_two")
        made.append(_mention(sentence, finding, doubted, subject))
    return made


def _doubts(sentence: Sentence, finding: Finding) -> set[str]:
    doubts = finding.doubts | sentence[finding.first].doubts | sentence[finding.last].doubts
    if "by_denial" in doubts:
        doubts -= {"negated"}
    if "first_hand" in doubts:
        doubts -= {"hearsay", "first_hand"}
    if finding.claim_type in _AUDIENCE:
        # "Buy it if you are an attacker" is advice, and "for those who want control" its audience.
        is_advised = "for" in sentence.roles or finding.attribute == "not_for_level"
        doubts -= {"sought", "adjusted"} | ({"conditional", "wished"} if is_advised else set())
        doubts |= {"adjusted"} & sentence[finding.first].doubts if finding.is_loose else set()
        doubts |= {"other_racket"} if "some_racket" in doubts else set()
    elif finding.claim_type == DECLARED:
        doubts -= (
            {"hearsay"} if finding.attribute in ("balance", "weight") else {"hearsay", "adjusted"}
        )
        # "It can have a high balance" is no specification. A weight "may vary" within its range.
        if "hedged" in doubts and finding.attribute != "weight":
            doubts.add("supposed")
        # "The face is not carbon" comes before its value; "carbon is not used" after it.
        if sentence[finding.last + 1].has("copula", "negation") and _is_then_denied(
            sentence, finding
        ):
            doubts.add("negated")
    elif "sought" in doubts:
        doubts.add("wished")
    return doubts


def _is_then_denied(sentence: Sentence, finding: Finding) -> bool:
    following = sentence.terms[finding.last + 1 : finding.last + 3]
    return any(term.has("copula") for term in following) and any(
        term.has("negation") and not term.has("not_only") for term in following
    )


def _mention(sentence: Sentence, finding: Finding, doubts: set[str], subject: Subject) -> Mention:
    first, last = sentence.terms[0], sentence.terms[-1]
    if last.end - first.start > _LONGEST_QUOTE:
        first = sentence.terms[max(0, finding.first - _QUOTE_REACH)]
        last = sentence.terms[min(len(sentence.terms) - 1, finding.last + _QUOTE_REACH)]
    return Mention(
        finding.claim_type,
        finding.attribute,
        finding.value,
        *finding.span or (sentence[finding.first].start, sentence[finding.last].end),
        quote_starts_at=first.start,
        quote_ends_at=last.end,
        name_numbers=None if subject is None else list(subject),
        is_plain=not finding.is_loose and doubts.isdisjoint(("sought", "some_racket")),
        is_labelled=finding.is_labelled,
        is_negated="negated" in doubts,
        is_compared=not doubts.isdisjoint(("compared", "other_racket")),
        is_supposed=not doubts.isdisjoint(("supposed", "conditional", "wished", "adjusted")),
        is_hedged="hedged" in doubts,
        is_hearsay="hearsay" in doubts,
        is_general="general" in doubts,
        is_of_another_thing="other_thing" in doubts,
        is_one_of_two="one_of_two" in doubts,
        is_measured=finding.claim_type == figures.MEASURED and "unmeasured" not in doubts,
    )
