"""The pages of the guides, and their index."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from storefront import cards
from storefront._files import Page
from storefront._guides.listing import Guide, read_guides
from storefront._guides.naming import INDEX, money, price_in_words, weight_in_words, wishes
from storefront._measured import general_sentence, racket_lines
from storefront.catalogue import Racket
from storefront.pages import Analysis, Pages
from storefront.release.documents import Sentence

# The first of these that the filter leaves open is the buyer's next choice.
_NEXT_CHOICES = ("shape", "balance")
_MOST_EXPLAINED = 3


def guide_pages(pages: Pages, analyses: Mapping[str, Analysis]) -> Iterator[Page]:
    guides = read_guides(pages)
    for guide in guides:
        yield guide_page(guide, pages, analyses, guides)
    if guides:
        is_indexed = any(guide.is_filled for guide in guides)
        yield Page(INDEX, "guides/index.html", {"guides": guides}, is_indexed=is_indexed)


def guide_page(
    guide: Guide, pages: Pages, analyses: Mapping[str, Analysis], guides: Sequence[Guide] = ()
) -> Page:
    catalogue, asked = pages.catalogue, wishes(guide.filter)
    witnessed = {
        racket.racket_id: said
        for racket in guide.rackets
        if (said := _glance(analyses.get(racket.racket_id)))
    }
    rackets = sorted(guide.rackets, key=lambda racket: racket.racket_id not in witnessed)
    attribute, counts = _next_choice(guide)
    explained = [(attribute, value) for value, count in counts[:_MOST_EXPLAINED] if count > 1]
    is_for_children = asked.get("for") == "children"
    values = {
        "guide": guide,
        "is_for_children": is_for_children,
        "on_sale_count": sum(
            racket.best is not None and (racket.audience == "children") == is_for_children
            for racket in catalogue.rackets.values()
        ),
        "rule": list(_rule(guide, pages)),
        "choice": {"attribute": attribute, "counts": counts},
        "meanings": _meanings(pages, [*asked.items(), *explained]),
        "described": [_entry(racket, guide, pages) for racket in rackets[: guide.most_described]],
        "witnessed": witnessed,
        "named": rackets[guide.most_described : guide.most_listed],
        "others": [other for other in guides if other is not guide and other.is_filled],
    }
    shown = [racket.racket_id for racket in rackets[: guide.most_listed]]
    return Page(guide.path, "guides/guide.html", values, guide.is_filled, racket_ids=shown)


def _entry(racket: Racket, guide: Guide, pages: Pages) -> dict[str, object]:
    lines = [line for line in racket_lines(pages, racket) if line.voice == "measured"]
    # Where the filter fixes the design, that line would be the same for racket after racket.
    repeated = "design" if guide.accepted.keys() & _NEXT_CHOICES else None
    return {
        "racket": racket,
        "brief": cards.card(racket, pages.catalogue.edition, pages.settings, pages.language),
        "lines": [line for line in lines if line.kind != repeated],
    }


def _next_choice(guide: Guide) -> tuple[str, list[tuple[str, int]]]:
    """An attribute in which the rackets differ, and how many state each value."""
    for name in _NEXT_CHOICES:
        stated = (racket.specifications.get(name) for racket in guide.rackets)
        counts = Counter(each.value for each in stated if each and each.value)
        if len(counts) > 1:
            return name, sorted(counts.items(), key=lambda count: (-count[1], count[0]))
    return "", []


def _meanings(pages: Pages, values: Sequence[tuple[str, str]]) -> list[str]:
    said = (general_sentence(pages, attribute, value) for attribute, value in values)
    return list(dict.fromkeys(filter(None, said)))


def _glance(analysis: Analysis | None) -> list[Sentence]:
    """The verdict, and whom it does not suit: a list by the shops' word must not hide that."""
    blocks: Mapping[str, list[Sentence]] = getattr(analysis, "blocks", {})
    verdict = blocks.get("glance") or blocks.get("suitability", [])
    told = {fact for sentence in verdict for fact in sentence.facts}
    return verdict + [each for each in blocks.get("not_for", []) if not told >= set(each.facts)]


def _rule(guide: Guide, pages: Pages) -> Iterator[tuple[str, str]]:
    """Each thing that the filter asks, as a label and a value."""
    language, asked = pages.language, wishes(guide.filter)

    def part(name: str) -> str:
        return language.say(f"guides.rule_parts.{name}")

    if "for" in asked:
        yield part("for"), part(asked["for"])
    yield from ((part(key), name) for key, name in guide.names.items())
    if "year" in asked:
        yield part("year"), asked["year"]
    for attribute in language.words["attributes"]:
        labels = [language.value_label(attribute, v) for v in guide.accepted.get(attribute, ())]
        if labels:
            yield language.attribute_label(attribute), " / ".join(labels)
    if "weight" in asked:
        band = weight_in_words(asked["weight"], language)
        yield language.attribute_label("weight"), language.say("guides.by_middle", band=band)
    in_money = partial(money, language=language, currency=pages.settings.currency)
    if price := price_in_words(asked, language, in_money):
        yield part("price"), price
