"""A reply's schema in the form that every service takes, and a reply read against it.

Claude refuses bounds such as `maxItems`, and Gemini refuses too many of them. So a server is told
a bound only in words, and it is applied here.
"""

import json
import re
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Reply = TypeVar("Reply", bound=BaseModel)
Schema = dict[str, Any]

_BOUNDS_IN_WORDS = {
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "exclusiveMinimum": "More than {}.",
    "exclusiveMaximum": "Less than {}.",
    "pattern": "It matches {}.",
}
_THINKING = "think|thinking|thought|reasoning"
_THINKING_ENDS = re.compile(rf"</(?:{_THINKING})>|\[/THINK]", re.IGNORECASE)
_LANDMARK = re.compile(
    rf'(?P<object>\{{\s*["}}])|(?P<opens><(?:{_THINKING})>|\[THINK])|{_THINKING_ENDS.pattern}',
    re.IGNORECASE,
)
# Local models leave raw line breaks in their strings.
_DECODER = json.JSONDecoder(strict=False)


class UnfitReplyError(ValueError):
    """The message says how the reply misses its schema."""


def plain_schema(model: type[BaseModel]) -> Schema:
    """Strict, with no references and no bounds."""
    return _plain(_bounded(model))


def read_reply(model: type[Reply], text: str) -> Reply:
    """The one object in the text that fits. What a list holds beyond its bound is left out."""
    fitting: list[Reply] = []
    fault = "Its reply holds no whole JSON object."
    for found in _objects(text):
        try:
            fitting.append(model.model_validate_json(json.dumps(_trimmed(found, _bounded(model)))))
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"])) or "the reply"
            fault = f"Its reply does not fit the schema ({where:.80}: {first['msg']:.200})."
    if not fitting:
        raise UnfitReplyError(fault)
    # One of them may be a first try, or copied from a page. Nothing tells which is meant.
    if any(one != fitting[0] for one in fitting):
        raise UnfitReplyError("Its reply holds several answers that differ.")
    return fitting[0]


def _objects(text: str) -> list[Any]:
    """The outermost JSON objects that stand outside the model's thinking."""
    found: list[Any] = []
    position = 0
    while mark := _LANDMARK.search(text, position):
        position = mark.end()
        if mark["object"]:
            try:
                value, position = _DECODER.raw_decode(text, mark.start())
                found.append(value)
            except json.JSONDecodeError as error:
                position = max(position, error.pos)
            except (RecursionError, ValueError):
                return []
        elif mark["opens"]:
            end = _THINKING_ENDS.search(text, position)
            position = end.end() if end else len(text)
        else:
            # Some chat templates open the thinking themselves, so the reply only closes it.
            found.clear()
    return found


@cache
def _bounded(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(each) for each in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inlined(each) for key, each in (target | node).items() if key != "$ref"}

    return dict(inlined(schema))


def _plain(node: Schema) -> Schema:
    plain = {key: node[key] for key in ("type", "enum") if key in node}
    if "const" in node:
        plain["enum"] = [node["const"]]
    bounds = [words.format(node[key]) for key, words in _BOUNDS_IN_WORDS.items() if key in node]
    if description := " ".join([node.get("description", ""), *bounds]).strip():
        plain["description"] = description
    if "items" in node:
        plain["items"] = _plain(node["items"])
    if choices := node.get("anyOf") or node.get("oneOf"):
        plain["anyOf"] = [_plain(choice) for choice in choices]
    if "properties" in node:
        plain["properties"] = {name: _plain(each) for name, each in node["properties"].items()}
        plain |= {"required": list(node["properties"]), "additionalProperties": False}
    return plain


def _trimmed(value: Any, node: Schema) -> Any:
    for choice in node.get("anyOf", []):
        value = _trimmed(value, choice)
    if isinstance(value, list) and "items" in node:
        return [_trimmed(each, node["items"]) for each in value[: node.get("maxItems")]]
    if isinstance(value, dict) and (fields := node.get("properties")):
        return {name: _trimmed(each, fields.get(name, {})) for name, each in value.items()}
    return value
