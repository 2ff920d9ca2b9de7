"""An analysis in a language that the prose gate cannot check: each fact in a fixed wording."""

from storefront._language import Language
from storefront.release.documents import Fact, Sentence


def fact_in_words(fact: Fact, language: Language) -> str:
    kind, attribute, value = fact.claim_type, fact.attribute, fact.value
    if kind == "player":
        return language.say("analysis.set.player", value=value)
    if not kind.endswith("_specification"):
        return language.say(f"analysis.set.{kind}.{attribute}.{value}")
    if attribute == "balance_point":
        value = language.say("analysis.centimetres", length=language.figures(value))
    else:
        value = language.value_label(attribute, value)
    label = language.say(f"analysis.attributes.{attribute}")
    return language.say(f"analysis.{kind}", attribute=label, value=value)


def sentence_in_words(sentence: Sentence, language: Language) -> str:
    if language.is_english:
        return sentence.text
    return " ".join(
        language.say(
            "analysis.set.hedged" if fact.is_hedged else "analysis.set.firm",
            claim=fact_in_words(fact, language),
            sources=language.series(fact.publishers),
        )
        for fact in sentence.facts
    )
