"""Facts in fixed wordings: those that no model worded, and all in a language but English."""

from collections.abc import Sequence

from storefront._language import Language
from storefront.release.documents import Fact, Sentence, _Disagreement


def sentence_in_words(sentence: Sentence, language: Language) -> str:
    if language.is_english:
        return sentence.text
    # Under a heading such as "Strengths", the finding matters more than who made it.
    is_finding = sentence.section in ("strengths", "weaknesses", "not_for")
    return facts_in_words(sentence.facts, language, speaker_first=not is_finding)


def facts_in_words(facts: Sequence[Fact], language: Language, *, speaker_first: bool = True) -> str:
    """One sentence for all that the same publishers say."""
    by_speakers: dict[tuple[str, bool], list[Fact]] = {}
    sentences = []
    for fact in facts:
        if fact.claim_type == "declared_specification":
            sentences.append(_specification(fact, language, "specification"))
        else:
            speakers = language.series(fact.publishers)
            by_speakers.setdefault((speakers, fact.is_hedged), []).append(fact)
    for (speakers, is_hedged), said in by_speakers.items():
        frame = "hedged" if is_hedged else "speaker_first" if speaker_first else "speaker_last"
        # Sentences that all open alike read as a form.
        speaker_first = not speaker_first
        claims = _clauses(said, language)
        text = language.say(f"analysis.set.{frame}", sources=speakers, claims=claims)
        sentences.append(text[0].upper() + text[1:])
    return " ".join(sentences)


def disagreement_in_words(account: _Disagreement, language: Language) -> str:
    if account.sides[0].claim_type == "declared_specification":
        first, *others = (_specification(side, language, "side") for side in account.sides)
        label = language.say(f"analysis.attributes.{account.attribute}")
        rest = language.series(others)
        said = language.say("analysis.set.against", attribute=label, first=first, others=rest)
    else:
        said = " ".join(facts_in_words([side], language) for side in account.sides)
    settled = language.say(f"analysis.settled.{account.settled_by or 'none'}")
    return f"{said} {settled}"


def fact_in_words(fact: Fact, language: Language) -> str:
    """A specification, as a line of a list."""
    label = language.say(f"analysis.attributes.{fact.attribute}")
    value = language.value_label(fact.attribute, fact.value)
    return language.say("analysis.specification", attribute=label, value=value)


def grounds_in_words(facts: Sequence[Fact], language: Language) -> str:
    """Why such facts are accepted, once for each kind."""
    kinds = (f.band if f.band in ("stated", "disputed") else f.claim_type for f in facts)
    return " ".join(language.say(f"analysis.grounds.{kind}") for kind in dict.fromkeys(kinds))


def _specification(fact: Fact, language: Language, frame: str) -> str:
    return language.say(
        f"analysis.set.{frame}",
        attribute=language.say(f"analysis.attributes.{fact.attribute}"),
        value=language.value_label(fact.attribute, fact.value),
        sources=language.series(fact.publishers),
    )


def _clauses(facts: Sequence[Fact], language: Language) -> str:
    good: list[str] = []
    bad: list[str] = []
    scores: list[str] = []
    for fact in facts:
        is_against = fact.value == "low" or fact.attribute == "not_for_level"
        side = scores if fact.claim_type == "rating" else bad if is_against else good
        side.append(_clause(fact, language))
    if not (good and bad):
        return language.series(good + bad + scores)
    contrast = language.say(
        "analysis.set.but", good=language.series(good), bad=language.series(bad)
    )
    # After "but", a score would read as one more complaint.
    return (
        language.say("analysis.set.also", first=contrast, last=language.series(scores))
        if scores
        else contrast
    )


def _clause(fact: Fact, language: Language) -> str:
    kind, attribute = fact.claim_type, fact.attribute
    if kind == "player":
        return language.say("analysis.set.player", value=fact.value)
    if kind == "measured_specification" or attribute == "overall":
        return language.say(f"analysis.set.{attribute}", value=language.figures(fact.value))
    if kind == "rating":
        label = language.say(f"analysis.attributes.{attribute}").lower()
        score = language.figures(fact.value)
        return language.say("analysis.set.rating", value=score, attribute=label)
    return language.say(f"analysis.set.{kind}.{attribute}.{fact.value}")
