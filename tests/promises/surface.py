"""What the code on the path offers its users, a line each. Run it to promise that much.

At a release, once the tests pass: python tests/promises/surface.py
For another checkout:              PYTHONPATH=THAT_CHECKOUT python -P tests/promises/surface.py
"""

import ast
import importlib
import inspect
import re
import typing
from pathlib import Path

import duckdb
import typer
from pydantic import BaseModel

import padelscout
from desk.app import ROUTES
from padelscout.cli import app
from warehouse.settings import Settings

RELEASED = Path(__file__).with_name("released")
ROOT = Path(padelscout.__file__).parents[1]
PACKAGES = ("padelscout", "desk", "ingest", "research", "storefront", "warehouse")


def commands(command=None, name="padelscout"):
    """Each command, flag and choice, and how many arguments may follow a command."""
    command = command or typer.main.get_command(app)
    yield name
    position = 0
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            position += 1
            words = [f"ARGUMENT{position}"] + [f"ARGUMENT{position}..."] * (parameter.nargs == -1)
        else:
            words = parameter.opts + parameter.secondary_opts
        yield from (f"{name} {word}" for word in words)
        choices = parameter.type_descriptor.choices or ()
        yield from (f"{name} {words[0]}={each}" for each in choices)
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")


def settings(kind=Settings, key=""):
    """Each key of padelscout.toml, and each choice. A * stands for a name of the operator's."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        yield from (f"{key}={choice}" for choice in arguments)
    elif origin is dict:
        yield from settings(arguments[1], f"{key}.*")
    elif origin:
        for argument in arguments:
            yield from settings(argument, key)
    elif isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            inner = f"{key}.{field.alias or name}".removeprefix(".")
            yield inner
            yield from settings(field.annotation, inner)


def routes(listed=ROUTES):
    for route in listed:
        path = re.sub(r"\{[^}]*\}", "{}", route.path)
        yield from (f"{method} {path}" for method in route.methods - {"HEAD"})


def analyses():
    return (file.stem for file in ROOT.glob("analyses/*.sql"))


def documented_columns():
    """Those that docs/tables.md lists, and every table that any page of the manual names."""
    schemas = "raw|operator|research|staging|identity|catalogue|public|eligibility|gates|watch"
    schemas += "|earnings|topics|guides|reading"
    keys = set(settings())
    for page in ROOT.glob("docs/*.md"):
        yield from set(re.findall(rf"`((?:{schemas})\.\w+)`", page.read_text())) - keys
    listed = re.findall(
        r"^\| `(\S+)` \|.*\| `(.+)` \|$", (ROOT / "docs/tables.md").read_text(), re.M
    )
    for table, names in listed:
        yield from (f"{table}.{name}" for name in names.split(", "))


def columns(connection: duckdb.DuckDBPyConnection):
    query = "select table_schema || '.' || table_name, column_name from information_schema.columns"
    for table, column in connection.execute(query).fetchall():
        yield from (table, f"{table}.{column}")


def python_names():
    """A public module's name, and under it each public name. An = marks an optional argument."""
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if "._" not in name:
            yield name
            module = importlib.import_module(name)
            for line in dict.fromkeys(_names_in(module, ast.parse(file.read_text()).body)):
                yield f"  {line}"


def _names_in(owner, statements):
    for node in statements:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) if name[0] != "_":
                yield name + _arguments(getattr(owner, name))
            case ast.ClassDef(name=name) if name[0] != "_":
                inner = getattr(owner, name)
                # A settings section has its keys in settings.txt.
                is_section = inner.__module__.startswith("warehouse.settings")
                yield name + ("" if is_section else _arguments(inner))
                members = _names_in(inner, node.body)
                yield from (f"{name}.{member}" for member in members if member != "model_config")
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                yield from (name for name in owner.__all__ if name[0] != "_")
            case ast.Assign(targets=targets):
                found = [each for target in targets for each in ast.walk(target)]
                yield from (n.id for n in found if isinstance(n, ast.Name) and n.id[0] != "_")
            # A class's fields are among its arguments.
            case ast.AnnAssign(target=ast.Name(id=name)) if inspect.ismodule(owner):
                yield from [name] * (name[0] != "_")


def _arguments(thing):
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        # A property, or a class with a built-in constructor.
        return ""
    words = []
    for each in signature.parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD) and each.name[0] != "_":
            words.append(each.name + "=" * (each.default is not each.empty))
    if unnamed := sum(each.kind is each.POSITIONAL_ONLY for each in signature.parameters.values()):
        words.insert(unnamed, "/")
    return f"({', '.join(words).removesuffix('*').removesuffix(', ')})"


def broken_python_names(lines):
    """The promised names that are gone, or can no longer be called as they were."""
    for line in lines:
        if not line.startswith(" "):
            module = line
        name, _, arguments = line.strip().removesuffix(")").partition("(")
        try:
            thing = importlib.import_module(module)
            for part in name.split(".") if line != module else ():
                thing = getattr(thing, part)
            if line.endswith(")"):
                _require_callable_as(inspect.signature(thing), re.findall(r"[\w*/]+=?", arguments))
        except (ImportError, AttributeError, TypeError, ValueError) as error:
            yield f"{module}: {line.strip()}: {error}"


def _require_callable_as(signature, words):
    """With its required arguments alone, with all of them by name, and with each in its place."""
    unnamed = words[: words.index("/")] if "/" in words else []
    named = [word for word in words if word not in ("*", "/", *unnamed)]
    signature.bind(*unnamed, **{word: None for word in named if not word.endswith("=")})
    signature.bind(*unnamed, **{word.rstrip("="): None for word in named})
    in_order = [word.rstrip("=") for word in words[: [*words, "*"].index("*")] if word != "/"]
    if list(signature.bind_partial(*in_order).arguments) != in_order:
        raise TypeError("its arguments have changed places")


if __name__ == "__main__":
    for find in (commands, settings, routes, analyses, documented_columns, python_names):
        lines = find() if find is python_names else sorted(set(find()))
        (RELEASED / f"{find.__name__}.txt").write_text("".join(f"{line}\n" for line in lines))
