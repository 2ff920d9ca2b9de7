"""The dbt project as its files state it, for tests that cannot wait for dbt to parse it."""

import re
from dataclasses import dataclass
from functools import cache

import yaml

from warehouse.dbt import PROJECT


@dataclass(frozen=True)
class Model:
    name: str
    schema: str
    alias: str
    # Its entry in the YAML, which is empty if it has none.
    entry: dict

    @property
    def relation(self):
        return f"{self.schema}.{self.alias}"


def read_yaml(file):
    return yaml.safe_load((PROJECT / file).read_text("utf-8"))


@cache
def models():
    folders = read_yaml("dbt_project.yml")["models"]["padelscout"]
    entries = {
        entry["name"]: entry
        for file in (PROJECT / "models").rglob("*.yml")
        for entry in read_yaml(file).get("models", [])
    }
    found = {}
    for file in sorted((PROJECT / "models").rglob("*")):
        if file.suffix in (".sql", ".py"):
            schema = folders[file.relative_to(PROJECT / "models").parts[0]]["+schema"]
            alias = re.search(r"""config\([^)]*alias=['"](\w+)""", file.read_text("utf-8"))
            name = file.stem
            found[name] = Model(name, schema, alias[1] if alias else name, entries.get(name, {}))
    return found


@cache
def relations():
    """The name of each model and seed, by its `schema.relation`."""
    seeds = {f"seeds.{file.stem}": file.stem for file in (PROJECT / "seeds").rglob("*.csv")}
    return seeds | {model.relation: model.name for model in models().values()}


@cache
def documented_columns():
    """By `schema.table`, the columns that docs/tables.md promises."""
    page = (PROJECT / "docs" / "tables.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+\.\w+)` \|.*\| `(.*)` \|$", page, re.MULTILINE)
    return {table: columns.split(", ") for table, columns in rows}


def promised_models():
    """The documented ones, and those of the `public` schema."""
    return [
        model
        for model in models().values()
        if model.schema == "public" or model.relation in documented_columns()
    ]
