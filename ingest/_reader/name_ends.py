"""Where a racket's name ends, once it has begun."""

from collections.abc import Container

from ingest._reader.lines import GRAMMAR, PARTS, YEAR, Line, Word

_LONGEST_NAME = 20
_BEFORE_A_YEAR = ("(", "-", "from")


def name_end(
    line: Line, start: int, *, is_heading: bool, is_headline: bool, ordinary: Container[str]
) -> int:
    """`ordinary` holds the words that the text also writes in lower case."""
    end = start + 1
    while end - start < _LONGEST_NAME and "name_end" not in line[end].everyday:
        run = line.words[start:end]
        if _starts_another(run, line[end]):
            break
        step = _joined_on(line, run, end) or _goes_on(line, start, end, is_heading, ordinary)
        if not step and is_headline:
            step = _goes_on_in_a_title(line, end, ordinary)
        if not step:
            break
        end += step
    return end


def _starts_another(run: list[Word], word: Word) -> bool:
    brands = {each.brand for each in run if each.brand}
    if word.brand and not word.line_of & (brands or run[0].line_of):
        return bool(brands - {word.brand}) or any(each.line_of for each in run if not each.brand)
    is_repeated = bool(word.line_of) and any(each.text == word.text for each in run)
    is_second_year = YEAR.fullmatch(word.text) and any(YEAR.fullmatch(each.text) for each in run)
    return is_repeated or bool(is_second_year)


def _joined_on(line: Line, run: list[Word], place: int) -> int:
    """How many words there are in "de 2025", "de Bullpadel", "by Ada Quill" or "/ Red"."""
    word, after = line[place], line[place + 1]
    if word.text in _BEFORE_A_YEAR or "of" in word.everyday:
        if YEAR.fullmatch(after.text) and not any(each.is_year for each in run):
            return 3 if word.text == "(" and line[place + 2].text == ")" else 2
        if after.brand in run[0].line_of and not line[place + 2].line_of:
            return 0 if any(each.brand for each in run) else 2
    if word.everyday & {"by", "of"} and "player" in after.roles:
        return 2
    is_joint = word.text == "/" or "and" in word.everyday
    return 2 if is_joint and "colour" in after.roles & run[-1].roles else 0


def _goes_on(line: Line, start: int, place: int, is_heading: bool, ordinary: Container[str]) -> int:
    word, after = line[place], line[place + 1]
    has_year = any(each.is_year for each in line.words[start:place])
    if word.is_number:
        is_measure = after.text in ("/", "★") or "unit" in after.everyday
        is_weight = len(word.text) == 3 and word.text.isdigit() and not word.roles
        return not (is_measure or is_weight)
    if word.text == "+":
        return not after.brand and "not_racket" not in after.roles
    if word.roles - {"noise", "not_racket"}:
        return _is_part_of_name(line, place, may_have_ended=has_year and not is_heading)
    if "noise" in word.roles:
        is_filler = word.is_capital and not word.everyday - {"model_noun"}
        return is_filler and bool(after.roles or after.is_number) and not after.everyday & GRAMMAR
    if not word.is_capital or word.everyday - {"value", "whole"} or word.roles:
        return False
    if after.is_year or after.line_of:
        return True
    if word.text in ordinary or not word.is_unknown:
        return False
    follows_brand = place == start + 1 and line[start].brand is not None
    is_introduced = line.is_introduced(start) and line.capitals_tell and not has_year
    opens_a_sentence = bool(after.everyday & {"article", "indefinite", "this", "of", "with"})
    return is_heading or follows_brand or (is_introduced and not opens_a_sentence)


def _is_part_of_name(line: Line, place: int, *, may_have_ended: bool) -> bool:
    word, after = line[place], line[place + 1]
    is_slight = bool(word.everyday & (GRAMMAR | {"link"})) or len(word.text) == 1
    if is_slight and not (word.is_capital and word.roles & {"model", "variant"}):
        return False
    if word.is_capital:
        # "Vertex 2025 Potencia y control" was a heading and the start of the next line.
        return not (may_have_ended and word.everyday)
    if word.line_of and not word.roles & PARTS:
        return not word.everyday and bool(line[place - 1].brand or line[place - 1].line_of)
    ends_here = after.is_stop or after.text == "," or "copula" in after.everyday
    return not word.everyday or after.is_number or ends_here or bool(after.roles & PARTS)


def _goes_on_in_a_title(line: Line, place: int, ordinary: Container[str]) -> int:
    """A title that is cut short could name another racket, so whatever may belong to it does."""
    word, after = line[place], line[place + 1]
    is_followed = after.is_number or (after.is_capital and not after.everyday & GRAMMAR)
    if word.text in (".", "/"):
        return is_followed and (line.is_tight(place + 1) or len(line[place - 1].text) <= 2)
    if word.text == "-":
        return line.is_tight(place) and is_followed
    if word.text == "(":
        return bool(after.roles & PARTS)
    if word.is_number:
        return after.text not in ("/", "★") and "unit" not in after.everyday
    is_possessive = word.text == "s" and line.span(word)[0] - line.span(line[place - 1])[1] == 1
    if line.is_tight(place) or is_possessive:
        return word.text[:1].isalnum()
    if "noise" in word.roles and word.is_capital:
        return is_followed and bool(after.roles or after.is_number)
    return (
        word.is_capital
        and not word.everyday & GRAMMAR
        and word.text not in ordinary
        and not word.everyday - {"value", "whole", "label", "material"}
    )
