"""Every documented and public table has a contract and described columns."""

import re

import pytest

from tests.dbt.project import documented_columns, models, promised_models, read_yaml
from warehouse.dbt import PROJECT
from warehouse.trial import trial


def column_names(model):
    return [column["name"] for column in model.entry.get("columns", [])]


def test_every_model_is_described():
    assert not [name for name, model in models().items() if not model.entry.get("description")]


def test_the_documented_columns_are_in_the_contracts():
    contracts = {model.relation: column_names(model) for model in promised_models()}
    assert "catalogue.rackets" in documented_columns()
    for table, columns in documented_columns().items():
        assert set(columns) <= set(contracts[table]), table


@pytest.mark.parametrize("model", promised_models(), ids=lambda model: model.name)
def test_a_promised_model_is_public_with_a_contract_and_described_columns(model):
    folder = read_yaml("dbt_project.yml")["models"]["padelscout"][model.schema]
    config = {key.lstrip("+"): value for key, value in folder.items()}
    config |= model.entry.get("config", {})
    assert (config.get("access"), config.get("contract")) == ("public", {"enforced": True})
    assert column_names(model)
    for column in model.entry["columns"]:
        assert column.get("data_type") and column.get("description"), column["name"]


def test_every_shared_description_is_used():
    shared = re.findall(r"{% docs (\w+) %}", (PROJECT / "models" / "columns.md").read_text("utf-8"))
    entries = str([model.entry for model in models().values()])
    assert set(shared) == set(re.findall(r'doc\("(\w+)"\)', entries))


@pytest.mark.slow
def test_a_contract_has_the_columns_in_its_querys_order(demo_copy):
    """dbt gives a table its contract's order, and a preview or a refresh gives it the query's."""
    with trial(demo_copy, [model.name for model in promised_models()]) as connection:
        queried = {
            model.name: connection.sql(f'from temp.main."{model.name}"').columns
            for model in promised_models()
        }
    assert queried == {model.name: column_names(model) for model in promised_models()}
