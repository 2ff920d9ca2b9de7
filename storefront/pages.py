"""Templates, and what they are given."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from storefront import _templating, cards, chart, history, structured_data, verdicts
from storefront._editorial import Editorial, read_editorial
from storefront._language import Language
from storefront._set_sentences import (
    disagreement_in_words,
    fact_in_words,
    facts_in_words,
    grounds_in_words,
    sentence_in_words,
)
from storefront.assets import versioned_paths
from storefront.catalogue import Catalogue, Histories, Racket, Specification
from storefront.links import web_address
from storefront.release.documents import _quotes_by_page
from warehouse.settings import Settings


class Analysis(Protocol):
    """What research adds to a racket's page. The template analysis.html shows the rest of it."""

    @property
    def specifications(self) -> Mapping[str, Specification]: ...


def with_analyses(catalogue: Catalogue, analyses: Mapping[str, Analysis]) -> Catalogue:
    """The catalogue, with researched specifications in place of what shops say.

    One source's word only fills an empty cell, and the operator's word stays.
    """
    rackets = dict(catalogue.rackets)
    for racket_id in analyses.keys() & rackets.keys():
        racket, analysis = rackets[racket_id], analyses[racket_id]
        stated = racket.specifications
        merged = {
            **getattr(analysis, "_stated_specifications", {}),
            **stated,
            **analysis.specifications,
            **{name: stated[name] for name in racket.operators_facts if name in stated},
        }
        rackets[racket_id] = replace(racket, specifications=merged)
    return replace(catalogue, rackets=rackets)


class Pages:
    """The site in one language: by default its first, without what a workspace adds."""

    def __init__(
        self,
        catalogue: Catalogue,
        settings: Settings,
        *,
        editorial: Editorial | None = None,
        language: Language | None = None,
        _cache_folder: Path | None = None,
    ) -> None:
        self.catalogue, self.settings = catalogue, settings
        self.editorial = editorial or read_editorial(None, settings)
        self.language = language = language or self.editorial.languages[0]
        self._templates = _templating.environment(_filters(language, settings), _cache_folder)
        self._templates.globals.update(
            WORDS=language.words,
            say=language.say,
            language=language,
            editorial=self.editorial,
            for_scripts=htmlsafe_json_dumps(self._for_scripts(), **_templating.COMPACT_JSON),
            site=settings.site,
            edition=catalogue.edition,
            catalogue=catalogue,
            assets=versioned_paths(),
            has_guides=bool(catalogue.rows("guides")),
            card=cache(self._render_card),
            repeated=cache(self._render_part),
        )

    def render(self, template: str, path: str, *, root: str | None = None, **values: Any) -> str:
        """Links are relative to `path` unless a `root` is given, so any sub-path will do."""
        root = root or "../" * self.language.address(path).count("/") or "./"
        values.setdefault("is_indexed", True)
        values.setdefault(
            "translations", {other.code: other.address(path) for other in self.editorial.languages}
        )
        return self._templates.get_template(template).render(path=path, root=root, **values)

    def racket(
        self, racket: Racket, analysis: Analysis | None = None, *, root: str | None = None
    ) -> str:
        values = self.racket_values(racket, analysis)
        return self.render("racket.html", racket.path, root=root, moved=(), **values)

    def racket_values(self, racket: Racket, analysis: Analysis | None) -> dict[str, Any]:
        edition = self.catalogue.edition
        drawn, table = _history(self.catalogue.histories, racket.racket_id, edition.as_of.date())
        order = list(dict.fromkeys([*self.language.words["attributes"], *racket.specifications]))
        return {
            "racket": racket,
            "analysis": analysis,
            "currency": self.settings.currency,
            "photo": cards.photo(racket, self.settings),
            "traits": cards.key_traits(racket, self.language),
            "headline": verdicts.headline(racket, edition, self.language),
            "days_spanned": racket.comparison and verdicts.days_spanned(racket.comparison, edition),
            "chart": drawn,
            "table": table,
            "specifications": sorted(
                racket.specifications.values(), key=lambda stated: order.index(stated.attribute)
            ),
            "product": structured_data.product(racket, self.settings),
        }

    @cached_property
    def _finder_entries(self) -> dict[str, dict[str, Any]]:
        """By racket's id. Both the search index and rackets.json are made of them."""
        return {
            key: cards.finder_entry(racket, self.catalogue.edition, self.settings, self.language)
            for key, racket in self.catalogue.rackets.items()
        }

    def _for_scripts(self) -> dict[str, Any]:
        """What site/base.js needs to write prices, days and links in this language."""
        language = self.language
        return {
            "prefix": language.prefix,
            "addresses": {
                name: word
                for name, word in language.words.get("addresses", {}).items()
                if "/" not in name and name != word
            },
            "money": language.money_pattern(self.settings.currency),
            "day": language.words["formats"]["day"],
            "months": language.months,
        }

    def _render_card(self, racket_id: str, root: str) -> Markup:
        """One racket's card is on many pages, and is rendered once."""
        racket = self.catalogue.rackets[racket_id]
        brief = cards.card(racket, self.catalogue.edition, self.settings, self.language)
        return self._render_part("card.html", root=root, brief=brief)

    def _render_part(self, template: str, **values: Any) -> Markup:
        """It sees `values` and nothing of the page, so the same values give the same text."""
        return Markup(self._templates.get_template(template).render(values))


@lru_cache(maxsize=1)
def _history(
    histories: Histories, racket_id: str, today: date
) -> tuple[chart.Chart | None, history.HistoryTable]:
    """They hold no words, so a racket's pages in each language share them."""
    spans = histories.of(racket_id)
    return chart.draw(spans, today) if spans else None, history.tabulate(spans)


def _in_each_language(
    catalogue: Catalogue,
    settings: Settings,
    editorial: Editorial | None,
    cache_folder: Path | None = None,
) -> dict[str, Pages]:
    """By language's code, the first language first."""
    editorial = editorial or read_editorial(None, settings)
    return {
        language.code: Pages(
            catalogue, settings, editorial=editorial, language=language, _cache_folder=cache_folder
        )
        for language in editorial.languages
    }


def _filters(language: Language, settings: Settings) -> dict[str, Callable[..., Any]]:
    """Pages repeat their words, prices and days, so each is worded once."""
    currency = settings.currency
    cents = cache(lambda cents, **how: language.money(Decimal(cents) / 100, currency, **how))
    day = cache(language.day)

    @cache
    def in_words(*attributes: str) -> str:
        return language.series([language.attribute_label(name).lower() for name in attributes])

    return {
        "money": cache(lambda amount: language.money(amount, currency)),
        "cents": cents,
        "day": day,
        "escaped": cache(escape),
        "cents_to": cache(lambda low, high: language.stretch(cents(low), cents(high))),
        "days_to": cache(lambda *ends: language.stretch(*map(day, map(date.fromordinal, ends)))),
        "series": language.series,
        "attribute_label": language.attribute_label,
        "attributes_in_words": lambda attributes: in_words(*attributes),
        "value_label": cache(lambda value, attribute: language.value_label(attribute, value)),
        "web_address": web_address,
        "number": language.number,
        "address": language.address,
        "name": language.name,
        "title": language.title,
        "fact_in_words": lambda fact: fact_in_words(fact, language),
        "facts_in_words": lambda facts: facts_in_words(facts, language),
        "disagreement_in_words": lambda account: disagreement_in_words(account, language),
        "grounds_in_words": lambda facts: grounds_in_words(facts, language),
        "quotes_by_page": _quotes_by_page,
        "sentence_in_words": lambda sentence: sentence_in_words(sentence, language),
    }
