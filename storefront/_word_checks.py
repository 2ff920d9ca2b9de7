"""Check a workspace's words, so that a slip is named now and breaks no page later."""

import difflib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from warehouse.errors import PadelScoutError

_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
_BLANK = re.compile(r"{(\w+)}")
_MOST_NAMED = 20
# Tables whose keys are the catalogue's, and so may be any.
_OPEN_TABLES = {"colours": "", "currencies": "{amount} {currency}"}

Key = tuple[str, ...]


def is_plural(entry: object) -> bool:
    return isinstance(entry, dict) and bool(entry) and entry.keys() <= _PLURAL_FORMS


def leaves(words: Mapping[str, Any], above: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Each text, list of texts or set of plural forms, with its key."""
    for name, entry in words.items():
        if isinstance(entry, dict) and not is_plural(entry):
            yield from leaves(entry, (*above, name))
        else:
            yield (*above, name), entry


def blanks(entry: Any) -> set[str]:
    """The names that are filled in."""
    return {name for text in _texts(entry) for name in _BLANK.findall(text)}


def require_sound_words(
    file: Path, words: Mapping[str, Any], known: Mapping[str, Any], translated: Mapping[str, Any]
) -> None:
    """A blank is allowed where the `known` word, or its `translated` twin, has it."""
    models, twins = dict(leaves(known)), dict(leaves(translated))
    mistakes = []
    for key, entry in leaves(words):
        model = models.get(key, _OPEN_TABLES.get(key[0]) if len(key) == 2 else None)
        if model is None:
            mistakes.append(_unknown(key, models))
        elif fault := _fault(key, entry, model, blanks(model) | blanks(twins.get(key, ""))):
            mistakes.append(f"{'.'.join(key)} {fault}")
    if mistakes:
        more = ["And more."] if mistakes[_MOST_NAMED:] else []
        raise PadelScoutError(
            "\n  ".join([f"{file} needs mending:", *mistakes[:_MOST_NAMED], *more])
        )


def _unknown(key: Key, models: Mapping[Key, Any]) -> str:
    name, names = ".".join(key), [".".join(known) for known in models]
    close = [known for known in names if known.endswith(f".{name}")]
    close += difflib.get_close_matches(name.lower(), names, n=1)
    mend = f"Did you mean {close[0]}?" if close else "`padelscout words` prints them all."
    return f"{name} is not a word of the site. {mend}"


def _fault(key: Key, entry: Any, model: Any, allowed: set[str]) -> str | None:
    if isinstance(entry, list) != isinstance(model, list):
        return 'should be a list, as ["…", "…"].' if isinstance(model, list) else "should be text."
    if isinstance(entry, dict) and not is_plural(model):
        return "has no plural. Give it one text."
    if isinstance(entry, dict) and "other" not in entry:
        return 'needs the form `other`, as { one = "…", other = "…" }.'
    if not all(isinstance(text, str) for text in _texts(entry)):
        return "should be text, in quotes."
    if key[0] == "addresses" and not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", entry):
        return "should be one part of an address: lower-case letters without accents, digits and -."
    if key in (("frame", "banner"), ("frame", "affiliate_notice")):
        return None
    allowed |= {"n"} if is_plural(model) else set()
    offered = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "nothing"
    if unknown := sorted(blanks(entry) - allowed):
        return f"has {{{unknown[0]}}}, which is never filled in there. It may have {offered}."
    if any({"{", "}"} & set(_BLANK.sub("", text)) for text in _texts(entry)):
        return f"has a brace that fills nothing in. It may have {offered}."
    if (key[0] == "currencies" or key == ("formats", "money")) and "amount" not in blanks(entry):
        return "needs {amount}, or no price would show."
    return None


def _texts(entry: Any) -> list[Any]:
    if isinstance(entry, dict):
        return list(entry.values())
    return entry if isinstance(entry, list) else [entry]
