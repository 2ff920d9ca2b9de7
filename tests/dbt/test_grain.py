"""Every model's grain is tested, and holds on the demo."""

import pytest

from tests.dbt.project import models, promised_models
from tests.dbt.results import results
from warehouse import dbt

SALES = """id,date,status,commission,currency,sale_amount,reference,advertiser
1001,2026-01-19,{status},12.40,EUR,206.95,altavo-meridian-03-2026,Globo Alto
1001,2026-02-02,refunded,-4.00,EUR,-66.95,,
1002,2026-01-20,{status},9.00,EUR,150.00,,Another Shop
"""


def grain_tests(model):
    return [test["grain"] for test in model.entry.get("data_tests", []) if "grain" in test]


def test_every_model_has_one_test_of_its_grain():
    lacking = [name for name, model in models().items() if len(grain_tests(model)) != 1]
    assert not lacking, "Give each `data_tests: [grain: {arguments: {key: [its, key]}}]`"


def test_only_a_promised_models_grain_is_an_error():
    errors = {
        name
        for name, model in models().items()
        for test in grain_tests(model)
        if test.get("config", {}).get("severity") == "error"
    }
    assert errors == {model.name for model in promised_models()}


@pytest.mark.slow
def test_every_grain_holds_on_the_demo(cli, demo_copy, tmp_path):
    # The demo has no earnings, and an empty model keeps any grain.
    export = tmp_path / "sales.csv"
    for status in ("pending", "approved"):
        export.write_text(SALES.format(status=status))
        assert cli("earnings", "import", export, workspace=demo_copy).status == 0
    dbt.run(demo_copy, ["test", "--select", "tag:grain", "--warn-error"])
    statuses = [result["status"] for result in results(demo_copy, "test").values()]
    assert statuses == ["pass"] * len(models())
