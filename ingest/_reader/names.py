"""Find the runs of words that name a racket. The title rules, in SQL, say which racket it is.

A run that is taken for a name in error reads as another racket, which can only cost a claim.
"""

from dataclasses import dataclass

from ingest._reader.lexicon import CONTENT
from ingest._reader.lines import GRAMMAR, PARTS, Line, Word
from ingest._reader.name_ends import name_end

_NOUNS = frozenset({"label", "material", "thing", "technology"})


@dataclass(frozen=True)
class Run:
    """Tokens from `first` to before `end`. One that is not certain may be a technology's name."""

    first: int
    end: int
    title: str
    brands: list[str]
    is_certain: bool


@dataclass(frozen=True)
class Setting:
    """What a line is, and what the rest of its text has said."""

    text: str
    ordinary_words: frozenset[str]
    page_brands: frozenset[str]
    title_brands: frozenset[str] = frozenset()
    title_words: frozenset[str] = frozenset()
    is_heading: bool = True
    is_headline: bool = True


def runs(line: Line, setting: Setting) -> list[Run]:
    found, end = [], 0
    for start, word in enumerate(line.words):
        if start >= end and (word.roles or word.text[:1].isdigit()) and _may_start(line, start):
            end = name_end(
                line,
                start,
                is_heading=setting.is_heading,
                is_headline=setting.is_headline,
                ordinary=setting.ordinary_words,
            )
            if run := _judged(line, start, end, setting):
                found.append(run)
    return found


def _may_start(line: Line, place: int) -> bool:
    word = line[place]
    if word.brand or word.line_of:
        return word.is_capital or not word.everyday
    is_part = word.is_year or word.text.endswith("k") or not word.roles.isdisjoint(PARTS)
    return is_part and (word.is_capital or word.is_number or _is_a_version(line, place, place + 1))


def _is_a_version(line: Line, start: int, end: int) -> bool:
    # "El modelo de 2024".
    is_dated = line[start].is_year and "of" in line[start - 1].everyday
    return "model_noun" in line[start - 1 - is_dated].everyday | line[end].everyday


def _judged(line: Line, start: int, end: int, setting: Setting) -> Run | None:
    run = line.words[start:end]
    brand = next((word.brand for word in run if word.brand), None)
    lines = [word for word in run if word.line_of and brand in word.line_of and word.brand != brand]
    if not lines and (not brand or run[0].everyday or run[0].brand != brand):
        lines = [word for word in run if word.line_of]
    if lines:
        owners = frozenset.intersection(*(word.line_of for word in lines)) or lines[0].line_of
        brands = {brand} if brand and brand in owners else owners & setting.page_brands or owners
        is_certain = brand in owners or _is_bare_line(line, start, end, lines, owners, setting)
        if not (
            is_certain and any(word.is_capital or word.is_number or word.brand for word in run)
        ):
            return None
    elif brand:
        is_bare = all(w.brand or w.is_year or not (w.is_capital or w.is_number) for w in run)
        is_titled = setting.is_headline and not any(word.everyday & CONTENT for word in run[1:2])
        if is_bare or (run[0].everyday and run[0].brand and not is_titled):
            return None
        brands, is_certain = {brand}, _is_brands_model(line, start, end, brand, setting)
    elif _is_variant(line, start, end):
        brands, is_certain = setting.title_brands or setting.page_brands, True
    else:
        return None
    title = _title(line, start, end, setting)
    return Run(run[0].first, run[-1].end, title, sorted(brands), is_certain)


def _is_technology(line: Line, start: int, end: int) -> bool:
    """As are "Dynamic Air Flow", "the Elite Core" and "el sistema Dual Spin"."""
    before, after = line[start - 1], line[end]
    is_inside = before.is_unknown and before.is_capital and not line[start - 2].is_stop
    ends_in_noun = after.is_capital and bool(after.everyday & _NOUNS)
    return (
        (line.capitals_tell and (is_inside or ends_in_noun))
        or "technology" in before.everyday | after.everyday
        or bool(before.everyday & {"material", "whole"})
    )


def _is_bare_line(
    line: Line, start: int, end: int, lines: list[Word], owners: frozenset[str], setting: Setting
) -> bool:
    """With no brand before it. "Match" and "Flow" are lines, and more often plain words."""
    run = line.words[start:end]
    is_everyday = all(word.everyday for word in lines)
    is_on_page = bool(owners & setting.page_brands)
    has_number = any(word.is_number for word in run)
    if any(word.is_year for word in run) or (setting.is_headline and has_number):
        return is_on_page or not is_everyday
    if is_everyday or _is_technology(line, start, end):
        return False
    is_worded = len(run) > 1 and not any(word.is_unknown for word in run)
    is_alone = setting.is_heading and line[start - 1].is_stop and line[end].is_stop
    if is_on_page:
        capital_tells = line.capitals_tell or lines[0].text in setting.title_words
        return is_worded or is_alone or (capital_tells and line.is_introduced(start))
    if any(word.is_unknown or word.everyday & _NOUNS for word in run[:2]):
        return False
    follows_article = "article" in line[start - 1].everyday
    return (
        has_number
        or (follows_article and line.capitals_tell)
        or (is_worded and (is_alone or follows_article))
    )


def _is_brands_model(line: Line, start: int, end: int, brand: str, setting: Setting) -> bool:
    """A brand, and words that are none of its known lines."""
    if setting.is_headline or any(word.is_year for word in line.words[start:end]):
        return True
    is_rival = bool(setting.title_brands) and brand not in setting.title_brands
    is_set_apart = setting.is_heading or "article" in line[start - 1].everyday
    return (is_rival or is_set_apart) and not _is_technology(line, start, end)


def _is_variant(line: Line, start: int, end: int) -> bool:
    """As in "the Hybrid", "the 2025" and "the light version"."""
    run, after = line.words[start:end], line[end]
    if any("material" in word.everyday or word.is_unknown for word in run):
        return False
    if _is_a_version(line, start, end):
        # "Esta edición limitada" and "un modelo híbrido" describe the racket in hand.
        is_described = any(line[start - n].everyday & {"this", "indefinite"} for n in (1, 2))
        is_plain = "comparative" in run[0].everyday or (is_described and not run[0].is_year)
        is_plain |= "edition" in run[0].roles and not run[0].is_capital
        return not (is_plain or after.everyday & CONTENT)
    is_telling = line.capitals_tell or any(word.everyday == {"value"} for word in run)
    if "article" not in line[start - 1].everyday or not is_telling:
        return False
    if after.is_stop or after.text == "," or after.everyday & {"copula", "with", "gives"}:
        return True
    is_verb = after.is_unknown and not after.is_capital and not run[0].is_year
    return is_verb and not line[end + 1].everyday & CONTENT


def _title(line: Line, start: int, end: int, setting: Setting) -> str:
    """As it is written, less the joining words that a title would not have."""
    pieces = []
    for place in range(start, end):
        word = line[place]
        is_joint = word.text in ("(", ")", "from") or (word.everyday & GRAMMAR and not word.roles)
        first, last = line.span(word)
        gap = setting.text[line.span(line[place - 1])[1] : first] if place > start else ""
        pieces.append(" " if is_joint and not word.is_capital else gap + setting.text[first:last])
    # "Paletero Vertex 2025" heads a bag's page, and the title rules must see that.
    beside = [line[place] for place in (start - 3, start - 2, start - 1, end, end + 1)]
    goods = [w.text for w in beside if "not_racket" in w.roles and "name_end" not in w.everyday]
    return " ".join(["".join(pieces), *goods * setting.is_headline]).replace("  ", " ").strip()
