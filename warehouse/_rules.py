"""Read a rule from the dbt project, for Python that cannot wait for a build.

The rule's one home is a model, a macro or a seed. This renders it with Jinja alone, which takes
milliseconds where dbt takes seconds. It knows `source`, `ref`, `config` and the project's macros.
"""

import ast
import csv
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import jinja2

from warehouse._project import PROJECT

_DEFINITION = re.compile(r"\{%-? macro (\w+)\(")


def model_sql(name: str, **inputs: str) -> str:
    """A model as a subquery over the record. `inputs` has a relation for each of its `ref`s."""
    return f"(\n{render(_file('models', f'{name}.sql').read_text('utf-8'), inputs.__getitem__)}\n)"


def macro_sql(name: str, *arguments: str) -> str:
    """What a macro that has no `ref` gives for these arguments, each of which is SQL."""
    no_inputs: dict[str, str] = {}
    return _call(no_inputs.__getitem__, name, *arguments)


def macro_list(name: str) -> tuple[str, ...]:
    """The words of a macro whose body is a list of texts."""
    return tuple(ast.literal_eval(macro_sql(name)))


def seed_rows(name: str) -> list[dict[str, str]]:
    with _file("seeds", f"{name}.csv").open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def render(sql: str, ref: Callable[[str], str]) -> str:
    """SQL that is written as a model's is. `ref` gives the relation for a model's name."""
    return _template(sql).render(_context(ref))


def _context(ref: Callable[[str], str]) -> dict[str, object]:
    return {
        **{name: partial(_call, ref, name) for name in _macro_files()},
        "ref": ref,
        "source": lambda schema, table: f"{schema}.{table}",
        "config": lambda **_: "",
    }


def _call(ref: Callable[[str], str], name: str, /, *arguments: object, **named: object) -> str:
    module = _template(_macro_files()[name]).make_module(_context(ref))
    return str(getattr(module, name)(*arguments, **named))


@cache
def _macro_files() -> dict[str, str]:
    """By a macro's name, the text of the file that defines it."""
    texts = (file.read_text("utf-8") for file in (PROJECT / "macros").rglob("*.sql"))
    return {name: text for text in texts for name in _DEFINITION.findall(text)}


@cache
def _template(text: str) -> jinja2.Template:
    return jinja2.Environment(undefined=jinja2.StrictUndefined).from_string(text)


def _file(folder: str, name: str) -> Path:
    [file] = (PROJECT / folder).rglob(name)
    return file
