"""Find the models and seeds that Python reads, from its source."""

import ast
import re
from functools import cache

from tests.dbt.project import models, read_yaml, relations
from warehouse.dbt import PROJECT

FOLDERS = ("desk", "ingest", "notebooks", "padelscout", "research", "storefront", "warehouse")
# The site adds these to its own copy of the `public` schema.
_MADE_BY_THE_SITE = {"public.analyses", "public.guides", "public.researched_on"}
# These functions take models or seeds by name, as the argument at this place.
_TAKE_NAMES = {"trial": 1, "model_sql": 0, "seed_rows": 0}
_AFTER_FROM = r"\b(?:from|join)\s+"


def exposures():
    return {entry["name"]: entry for entry in read_yaml("models/exposures.yml")["exposures"]}


@cache
def models_read():
    """By exposure, the names that its code reads. A file belongs to the nearest one above it."""
    owners = {PROJECT / each["config"]["meta"]["code"]: name for name, each in exposures().items()}
    read = {name: set() for name in exposures()}
    # It copies the whole schema, whatever that holds.
    read["site"] |= {model.name for model in models().values() if model.schema == "public"}
    for file in (file for folder in FOLDERS for file in (PROJECT / folder).rglob("*")):
        if file.suffix in (".py", ".sql") and "migrations" not in file.parts:
            owner = next(owners[folder] for folder in file.parents if folder in owners)
            find = names_in_python if file.suffix == ".py" else names_in_sql
            read[owner] |= find(file.read_text("utf-8"))
    return read


def names_in_sql(text):
    """A relation of a derived schema that is no model or seed is returned as it was written."""
    text = text.replace('"', "")
    schemas = "|".join({relation.partition(".")[0] for relation in relations()})
    written = set(re.findall(rf"(?<![\w.])(?:{schemas})\.\w+", text)) & set(relations())
    queried = set(re.findall(rf"{_AFTER_FROM}((?:{schemas})\.\w+)", text, re.IGNORECASE))
    names = {relations().get(relation, relation) for relation in written | queried}
    return names - _MADE_BY_THE_SITE | set(re.findall(r"\bref\('(\w+)'\)", text))


def names_in_python(source):
    tree = ast.parse(source)
    texts = _texts(tree)
    whole = "\n;".join(texts)
    found = names_in_sql(whole)
    # In "from watch.{}", any of the file's texts may fill the blank.
    for schema in re.findall(rf"{_AFTER_FROM}(\w+)\.\{{", whole):
        found |= {relations().get(f"{schema}.{text}") for text in texts} - {None}
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
    }
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        function = ast.unparse(call.func).rpartition(".")[2]
        if function in _TAKE_NAMES:
            names = call.args[_TAKE_NAMES[function]]
            found |= set(_texts(constants.get(ast.unparse(names), names)))
        if function == "trial":
            # On a trial's connection a model goes by its bare name.
            bare = set(re.findall(rf"{_AFTER_FROM}(?:\{{\w*\}})?(\w+)\b(?!\.)", whole))
            found |= (bare - set(re.findall(r"(\w+) as \(", whole))) & set(relations().values())
    return found


def _texts(tree):
    """Its strings but the docstrings, with {} for each value in an f-string."""
    if isinstance(tree, ast.Expr) and isinstance(tree.value, ast.Constant):
        return []
    if isinstance(tree, ast.Constant):
        return [tree.value] if isinstance(tree.value, str) else []
    inner = [text for child in ast.iter_child_nodes(tree) for text in _texts(child)]
    if isinstance(tree, ast.JoinedStr):
        parts = (part.value if isinstance(part, ast.Constant) else "{}" for part in tree.values)
        return ["".join(parts), *inner]
    return inner
