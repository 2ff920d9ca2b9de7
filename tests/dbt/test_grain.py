"""Every model's grain is tested, and holds on the demo."""

import pytest

from tests.dbt.project import models, promised_models
from tests.dbt.results import results
from warehouse import dbt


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
def test_every_grain_holds_on_the_demo(demo_copy):
    dbt.run(demo_copy, ["test", "--select", "tag:grain", "--warn-error"])
    statuses = [result["status"] for result in results(demo_copy, "test").values()]
    assert statuses == ["pass"] * len(models())
