"""Templates, and what they are given."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import jinja2
from jinja2.ext import Extension
from jinja2.runtime import Context
from markupsafe import Markup, escape

from storefront import cards, chart, history, structured_data, verdicts, words
from storefront.assets import versioned_paths
from storefront.catalogue import Catalogue, Racket, Specification
from storefront.links import web_address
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
    def __init__(self, catalogue: Catalogue, settings: Settings) -> None:
        self._catalogue, self._settings = catalogue, settings
        self._card = cache(self._render_card)
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            auto_reload=False,
            extensions=[_Unindent],
        )
        self._templates.context_class = _QuickContext
        self._templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        self._templates.globals.update(
            WORDS=words.WORDS,
            say=words.say,
            site=settings.site,
            edition=catalogue.edition,
            catalogue=catalogue,
            assets=versioned_paths(),
            card=self._card,
        )
        currency = settings.currency
        cents = cache(lambda cents, **how: words.money(Decimal(cents) / 100, currency, **how))
        day = cache(words.day)
        # Pages repeat their words, prices and days, so each is worded once.
        self._templates.filters.update(
            money=cache(lambda amount: words.money(amount, currency)),
            cents=cents,
            day=day,
            escaped=cache(escape),
            cents_to=cache(lambda low, high: words.stretch(cents(low), cents(high))),
            days_to=cache(lambda *ends: words.stretch(*map(day, map(date.fromordinal, ends)))),
            series=words.series,
            attribute_label=words.attribute_label,
            value_label=lambda value, attribute: words.value_label(attribute, value),
            web_address=web_address,
        )

    def render(self, template: str, path: str, *, root: str | None = None, **values: Any) -> str:
        """Links are relative to `path` unless a `root` is given, so any sub-path will do."""
        root = root or "../" * path.count("/") or "./"
        return self._templates.get_template(template).render(path=path, root=root, **values)

    def racket(
        self, racket: Racket, analysis: Analysis | None = None, *, root: str | None = None
    ) -> str:
        edition = self._catalogue.edition
        spans = self._catalogue.histories.of(racket.racket_id)
        order = list(dict.fromkeys([*words.WORDS["attributes"], *racket.specifications]))
        return self.render(
            "racket.html",
            racket.path,
            root=root,
            racket=racket,
            analysis=analysis,
            currency=self._settings.currency,
            photo=cards.photo(racket, self._settings),
            traits=cards.key_traits(racket),
            headline=verdicts.headline(racket, edition),
            days_spanned=racket.comparison and verdicts.days_spanned(racket.comparison, edition),
            chart=spans and chart.draw(spans, edition.as_of.date()),
            table=history.tabulate(spans),
            specifications=sorted(
                racket.specifications.values(), key=lambda stated: order.index(stated.attribute)
            ),
            product=structured_data.product(racket, self._settings),
        )

    def _render_card(self, racket_id: str, root: str) -> Markup:
        """One racket's card is on many pages, and is rendered once."""
        racket = self._catalogue.rackets[racket_id]
        brief = cards.card(racket, self._catalogue.edition, self._settings)
        return Markup(self.render("card.html", "", root=root, brief=brief))


class _QuickContext(Context):
    """Jinja inspects whatever a template calls, which takes longer than `say` itself."""

    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        if function is not words.say:
            return super().call(function, *arguments, **named)
        return function(*arguments, **named)


class _Unindent(Extension):
    """Templates are indented for their readers, which would add a tenth to every page."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"^\s+", "", source, flags=re.MULTILINE)
