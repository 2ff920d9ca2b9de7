"""A guide's title and address come from its filter alone."""

import csv
from itertools import product

import pytest

from storefront._guides.naming import _slugs, paths, title
from storefront._language import Language
from storefront._word_files import read_languages
from warehouse.dbt import PROJECT
from warehouse.settings import Settings

ENGLISH, SPANISH = read_languages(None, Settings(site={"languages": ["en", "es"]}))
NAMES = {("player", "agustin-tapia"): "Agustín Tapia"}


@pytest.mark.parametrize(
    ("asked", "english", "spanish"),
    [
        (
            "level=beginner&max=100&shape=round",
            "Round rackets for beginners under €100",
            "Palas redondas para principiantes por menos de 100\xa0€",
        ),
        (
            "balance=low&for=women&hardness=soft&weight=0-349",
            "Women's rackets with a low balance, a soft feel and a weight under 350 g",
            "Palas de mujer con balance bajo, tacto blando y un peso de menos de 350 g",
        ),
        (
            "brand=drop-shot&max=250&min=150&style=control",
            "Drop Shot control rackets from €150 to €250",
            "Palas Drop Shot de control de 150\xa0€ a 250\xa0€",
        ),
        (
            "player=agustin-tapia&year=2025",
            "2025 Agustín Tapia rackets",
            "Palas de Agustín Tapia de 2025",
        ),
    ],
)
def test_a_title_is_natural_in_each_language(asked, english, spanish):
    assert [title(asked, each, "EUR", NAMES) for each in (ENGLISH, SPANISH)] == [english, spanish]


def test_every_value_that_the_finder_takes_has_words_and_its_own_address():
    with (PROJECT / "seeds/specifications/specification_values.csv").open() as file:
        values = list(csv.DictReader(file))
    parts = [
        ["", *(f"{name}={row['value']}" for row in values if row["attribute"] == name)]
        for name in ("balance", "hardness", "level", "shape", "style")
    ]
    filters = ["&".join(filter(None, chosen)) for chosen in product(*parts)]
    for language in (ENGLISH, SPANISH):
        assert len({title(each, language, "EUR", {}) for each in filters}) == len(filters)


def test_two_filters_that_read_alike_get_two_addresses():
    first, second = sorted(paths(["brand=power", "style=power"]).values(), key=len)
    assert first == "guides/power-rackets/"
    assert second.startswith("guides/power-rackets-")


def test_a_language_in_another_script_borrows_the_english_address():
    titles = ENGLISH.words["guides"]["title"] | {"pattern": "Ракетки {price}", "under": "до {max}"}
    russian = Language("ru", {**ENGLISH.words, "guides": {"title": titles}})
    assert _slugs(["max=100"], russian) == {"max=100": "rackets-under-100"}
