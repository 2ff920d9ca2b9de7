"""The test of grain and a contract on our materializations, in a small project of faulty models."""

import shutil

import pytest
import yaml

from tests.dbt.results import results
from warehouse import dbt
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

BOTH = {"key": ["a", "b"]}
NULLABLE = BOTH | {"nullable": ["b"]}
# A model's rows, the test's arguments, and how many keys it must find at fault.
GRAINS = {
    "distinct_keys": ("values (1, 1), (1, 2), (2, 1)", BOTH, 0),
    "doubled_key": ("values (1, 1), (1, 1), (2, 1)", BOTH, 1),
    "null_key": ("values (1, 1), (1, null)", BOTH, 1),
    "allowed_null": ("values (1, 1), (1, null)", NULLABLE, 0),
    "doubled_null": ("values (1, null), (1, null)", NULLABLE, 1),
    "other_null": ("values (null, 1)", NULLABLE, 1),
    "no_keys": ("select 1, 1 where false", BOTH, 0),
    "one_row": ("values (1, 1)", {"key": []}, 0),
    "two_rows": ("values (1, 1), (2, 2)", {"key": []}, 1),
    "no_row": ("select 1, 1 where false", {"key": []}, 1),
}
# A query, and why it breaks a contract of one integer named `a`.
CONTRACTS = {
    "kept": ("select 1 as a", None),
    "retyped": ("select 'one' as a", "data type mismatch"),
    "renamed": ("select 1 as b", "missing in definition"),
    "widened": ("select 1 as a, 2 as b", "missing in contract"),
}
MATERIALIZATIONS = ("quick_table", "quick_view")


def grain_model(name, rows, arguments, **config):
    test = {"name": name, "arguments": arguments, "config": config}
    return f"from ({rows}) as rows (a, b)", {"name": name, "data_tests": [{"grain": test}]}


def contract_model(name, query, materialized):
    return query, {
        "name": f"{name}_{materialized}",
        "config": {"materialized": materialized, "contract": {"enforced": True}},
        "columns": [{"name": "a", "data_type": "integer"}],
    }


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    shutil.copytree(dbt.PROJECT / "macros", project / "macros")
    (project / "dbt_project.yml").write_text("name: faulty\nprofile: padelscout")
    (project / "models").mkdir()
    models = [
        *(grain_model(name, rows, arguments) for name, (rows, arguments, _) in GRAINS.items()),
        grain_model("promised", "values (1, 1), (1, 1)", BOTH, severity="error"),
        *(
            contract_model(name, query, materialized)
            for name, (query, _) in CONTRACTS.items()
            for materialized in MATERIALIZATIONS
        ),
    ]
    for query, entry in models:
        (project / "models" / f"{entry['name']}.sql").write_text(query)
    entries = [entry for _, entry in models]
    (project / "models" / "models.yml").write_text(yaml.safe_dump({"models": entries}))
    workspace = Workspace.create(project / "workspace")
    with pytest.raises(dbt.DbtError):
        dbt.run(workspace, ["build"], environment={"DBT_PROJECT_DIR": str(project)})
    return workspace


@pytest.mark.parametrize("name", GRAINS)
def test_a_broken_grain_warns(built, name):
    result, faults = results(built, "test")[name], GRAINS[name][2]
    assert (result["status"], result["failures"]) == ("warn" if faults else "pass", faults)


def test_a_model_can_make_its_grain_an_error(built):
    assert results(built, "test")["promised"]["status"] == "fail"


@pytest.mark.parametrize("materialized", MATERIALIZATIONS)
@pytest.mark.parametrize("name", CONTRACTS)
def test_our_materializations_enforce_a_contract(built, name, materialized):
    result, reason = results(built, "model")[f"{name}_{materialized}"], CONTRACTS[name][1]
    assert result["status"] == ("error" if reason else "success")
    assert (reason or "OK") in result["message"]
