"""Where words come from: languages/, and over it the words/CODE.toml of a workspace."""

import csv
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

import tomlkit

from storefront._language import Language
from storefront._word_checks import is_plural, leaves, require_sound_words
from warehouse.dbt import PROJECT
from warehouse.errors import PadelScoutError
from warehouse.settings import Settings
from warehouse.settings._toml import read_toml
from warehouse.wording import counted

WORDS_FOLDER = "words"
_SHIPPED = Path(__file__).parent / "languages"
_MEANINGS = PROJECT / "seeds" / "analysis" / "meanings.csv"
# These have been at the root since the first release, and stay there whatever language leads.
_FIRST_ADDRESSES = ("rackets", "brands", "drops", "compare", "method")

Words = dict[str, Any]


def read_languages(root: Path | None, settings: Settings) -> list[Language]:
    """The site's languages, with the words of the workspace at `root`, if there is one."""
    site, languages = settings.site, list[Language]()
    for code in site.languages:
        own = _own_words(root, code)
        if root and not own and not shipped_words(code):
            raise PadelScoutError(
                f"The site has no words for {code}. Write `padelscout words {code}` to "
                f"{_own_file(root, code)} and translate it, or take {code} out of `languages`."
            )
        words, frame = _starting_words(code), {"banner": site.banner or ""}
        is_first = not languages
        # The operator's notice is in the first language. To want none holds for them all.
        if site.affiliate_notice == "" or (site.affiliate_notice and is_first):
            frame["affiliate_notice"] = site.affiliate_notice
        if is_first:
            words = _overlaid(words, {"addresses": {name: name for name in _FIRST_ADDRESSES}})
        words = _overlaid(_overlaid(words, {"frame": frame}), own)
        languages.append(Language(code, words, "" if is_first else f"{code.lower()}/"))
    _require_distinct_addresses(languages)
    return languages


def untranslated(root: Path, settings: Settings) -> Iterator[str]:
    """A line for each file that is not read, and each added language that English fills in."""
    read = {_own_file(root, code) for code in settings.site.languages}
    for file in sorted((root / WORDS_FOLDER).glob("[!.]*")):
        if file not in read:
            yield (
                f"{file} is not read. Its name must be CODE.toml, with a code that "
                "`languages` in [site] has."
            )
    for code in settings.site.languages:
        if not shipped_words(code):
            stated = dict(leaves(_own_words(root, code)))
            missing = [
                ".".join(key)
                for key, _ in leaves(_starting_words(code))
                if key not in stated and key != ("frame", "banner")
            ]
            if missing:
                yield (
                    f"{_own_file(root, code)} lacks {counted(len(missing), 'word')}, such as "
                    f"{missing[0]}, so English stands in. `padelscout words {code}` prints all."
                )


def as_toml(code: str, root: Path | None = None) -> str:
    """Every word that the language has now, as one file to start from."""
    known = _known_words()
    unchanged = {
        "addresses": {path: path.rpartition("/")[2] for path in known["addresses"]},
        "colours": {colour: colour.title() for colour in known["colours"]},
    }
    words = deepcopy(_overlaid(unchanged, _starting_words(code)))
    # In a copy of this file, these would hide a setting or move the first language's pages.
    del words["frame"]["banner"]
    if shipped_words(code):
        del words["frame"]["affiliate_notice"]
        for name in _FIRST_ADDRESSES:
            del words["addresses"][name]
    return tomlkit.dumps(_overlaid(words, _own_words(root, code)))


@cache
def shipped_words(code: str) -> Words:
    words: Words = {}
    language = code.partition("-")[0]
    for file in sorted((_SHIPPED / language).glob("*.toml")):
        words = _overlaid(words, tomllib.loads(file.read_text(encoding="utf-8")))
    # As words, the seed's general sentences can be changed and translated like any other.
    for row in csv.DictReader(_MEANINGS.read_text(encoding="utf-8").splitlines()):
        if sentence := row.get(language):
            words = _overlaid(words, {"general": {row["attribute"]: {row["meaning"]: sentence}}})
    return words


def _starting_words(code: str) -> Words:
    """English stands in for any word that is missing, but not for its way of writing money."""
    english = shipped_words("en")
    if code.partition("-")[0] == "en":
        return english
    formats = {key: entry for key, entry in english["formats"].items() if key != "money"}
    return _overlaid(english | {"formats": formats, "currencies": {}}, shipped_words(code))


@cache
def _known_words() -> Words:
    """Spanish adds the tables that English has no need of."""
    spanish = shipped_words("es")
    return shipped_words("en") | {name: spanish[name] for name in ("addresses", "colours")}


def _own_file(root: Path, code: str) -> Path:
    """es.toml serves es-MX too, unless that has a file of its own."""
    own, general = (root / WORDS_FOLDER / f"{name}.toml" for name in (code, code.partition("-")[0]))
    return general if general.is_file() and not own.is_file() else own


def _own_words(root: Path | None, code: str) -> Words:
    if not root or not (file := _own_file(root, code)).is_file():
        return {}
    words = read_toml(file)
    require_sound_words(file, words, _known_words(), shipped_words("es"))
    return words


def _overlaid(words: Words, changes: Words) -> Words:
    merged = dict(words)
    for key, entry in changes.items():
        if entry == {}:
            continue
        is_table = isinstance(entry, dict) and not is_plural(entry)
        merged[key] = _overlaid(words.get(key, {}), entry) if is_table else entry
    return merged


def _require_distinct_addresses(languages: list[Language]) -> None:
    """Two pages at one address would overwrite each other."""
    taken = {"assets": "assets"} | {other.prefix[:-1]: other.code for other in languages[1:]}
    for language in languages:
        for path in _known_words()["addresses"]:
            address = language.address(path)
            if taken.setdefault(address, path) != path:
                raise PadelScoutError(
                    f"{WORDS_FOLDER}/{language.code}.toml gives {taken[address]} and {path} one "
                    f"address, {address}/. Change one of them in [addresses]."
                )
