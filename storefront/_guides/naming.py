"""A guide's title and address, set from its filter. No reader's or model's text is in them."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from urllib.parse import parse_qsl

from storefront._editorial import Editorial
from storefront._language import Language
from storefront.catalogue import Catalogue
from storefront.words import ENGLISH
from warehouse.connections import Connection

INDEX = "guides/"
_NO_HEAVIEST = 999

# By the part of a filter, as ("brand", "drop-shot").
Names = Mapping[tuple[str, str], str]


def wishes(guide_filter: str) -> dict[str, str]:
    return dict(parse_qsl(guide_filter))


def title(guide_filter: str, language: Language, currency: str, names: Names) -> str:
    return _worded(guide_filter, language, names, lambda amount: money(amount, language, currency))


def money(amount: str, language: Language, currency: str) -> str:
    figure = Decimal(amount)
    return language.money(figure, currency, whole=figure == int(figure))


def name_of(key: str, slug: str, names: Names) -> str:
    """A brand or a player may leave the catalogue while its guide stays."""
    return names.get((key, slug)) or slug.replace("-", " ").title()


def operators_titles(
    connection: Connection, filters: Collection[str], currency: str
) -> dict[str, str]:
    """In English, as the desk and the commands speak."""
    names: Names = {}
    if any(wishes(each).keys() & {"brand", "player"} for each in filters):
        found = connection.execute(
            "select 'brand', split_part(brand_path, '/', 2), brand from public.rackets union "
            "select 'player', unnest(players).slug, unnest(players).name from public.search_terms "
            "order by all"
        )
        names = {(key, slug): name for key, slug, name in found.fetchall()}
    return {each: title(each, ENGLISH, currency, names) for each in filters}


def catalogue_names(catalogue: Catalogue) -> Names:
    brands = {("brand", path.split("/")[1]): own[0].brand for path, own in catalogue.brands.items()}
    players = sorted(
        (player["slug"], player["name"])
        for row in catalogue.rows("search_terms")
        for player in row["players"]
    )
    return brands | {("player", slug): name for slug, name in players}


def paths(filters: Iterable[str]) -> dict[str, str]:
    """Each filter's English path, which names its page in every language."""
    return {key: f"{INDEX}{slug}/" for key, slug in _slugs(filters, ENGLISH).items()}


def with_guide_addresses(editorial: Editorial, catalogue: Catalogue) -> Editorial:
    """Its languages learn where they have each of the catalogue's guides."""
    guides = {row["filter"]: row["path"].rstrip("/") for row in catalogue.rows("guides")}
    if not guides:
        return editorial

    def taught(language: Language) -> Language:
        own = {guides[key]: slug for key, slug in _slugs(guides, language).items()}
        addresses = {**language.words.get("addresses", {}), **own}
        return Language(language.code, {**language.words, "addresses": addresses}, language.prefix)

    return replace(editorial, languages=[taught(language) for language in editorial.languages])


def _slugs(filters: Iterable[str], language: Language) -> dict[str, str]:
    """They leave out the currency and the catalogue's spellings, which may change."""
    by_slug: dict[str, str] = {}
    for key in sorted(filters):
        slug = _slug(_worded(key, language, {}, str)) or _slug(_worded(key, ENGLISH, {}, str))
        if slug in by_slug:
            slug += "-" + hashlib.sha256(key.encode()).hexdigest()[:8]
        by_slug[slug] = key
    return {key: slug for slug, key in by_slug.items()}


def _slug(text: str) -> str:
    """Empty for a language that is not written in Latin letters."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    if sum(map(str.isalpha, plain)) < 0.8 * sum(map(str.isalpha, text)):
        return ""
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))


def _worded(
    guide_filter: str, language: Language, names: Names, in_money: Callable[[str], str]
) -> str:
    def say(key: str, **values: object) -> str:
        return language.say(f"guides.title.{key}", **values)

    if not (asked := wishes(guide_filter)):
        return say("all")
    build = [say(f"{key}.{asked[key]}") for key in ("balance", "hardness") if key in asked]
    if "weight" in asked:
        build.append(weight_in_words(asked["weight"], language))
    text = say(
        "pattern",
        audience=say(f"audience.{asked['for']}") if "for" in asked else "",
        year=say("year", year=asked["year"]) if "year" in asked else "",
        build=say("build", parts=language.series(build)) if build else "",
        price=price_in_words(asked, language, in_money),
        **{
            key: say(f"{key}.{asked[key]}") if key in asked else ""
            for key in ("shape", "style", "level")
        },
        **{
            key: say(key, name=name_of(key, asked[key], names)) if key in asked else ""
            for key in ("brand", "player")
        },
    )
    # Not split(), which would undo the space that keeps a price with its sign.
    text = re.sub(" +", " ", text).strip()
    return text[:1].upper() + text[1:]


def weight_in_words(band: str, language: Language) -> str:
    low, high = map(int, band.split("-"))
    if not low and high % 10 == 9:
        return language.say("guides.title.lighter", grams=high + 1)
    if not low:
        return language.say("guides.title.at_most", grams=high)
    if high >= _NO_HEAVIEST:
        return language.say("guides.title.heavier", grams=low)
    return language.say("guides.title.weighing", low=low, high=high)


def price_in_words(
    asked: Mapping[str, str], language: Language, in_money: Callable[[str], str]
) -> str:
    ends = {key: in_money(asked[key]) for key in ("min", "max") if key in asked}
    if not ends:
        return ""
    kind = "between" if len(ends) == 2 else "under" if "max" in ends else "from"
    return language.say(f"guides.title.{kind}", **ends)
