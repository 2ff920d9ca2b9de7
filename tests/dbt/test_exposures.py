"""Python reads only the models that say so."""

import pytest

from tests.dbt.project import models
from tests.dbt.readers import exposures, models_read, names_in_python


@pytest.mark.parametrize("name", exposures())
def test_an_exposure_depends_on_exactly_what_its_code_reads(name):
    listed = set(exposures()[name]["depends_on"])
    read = {f"ref('{model}')" for model in models_read()[name]}
    assert not read - listed, f"Add these to `{name}` in models/exposures.yml"
    assert not listed - read, f"`{name}` no longer reads these: drop them from models/exposures.yml"


def test_exactly_the_models_that_python_reads_are_tagged_so():
    read = set().union(*models_read().values()) & set(models())
    tagged = {
        model.name
        for model in models().values()
        if "read_by_python" in model.entry.get("config", {}).get("tags", [])
    }
    assert not read - tagged, "Add `config: {tags: [read_by_python]}` to these models' YAML"
    assert not tagged - read, "Python no longer reads these: drop their tag"


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ('q = "select 1 from catalogue.rackets, seeds.refusals"', {"rackets", "refusals"}),
        ('q = f"select {x} from watch.alarms join raw.runs"', {"watch_alarms"}),
        ("""q = 'from "public"."offers"'""", {"public_offers"}),
        ('q = "FROM catalogue.no_such_table"', {"catalogue.no_such_table"}),
        ('q = "from watch.{}".format("bursts")', {"watch_bursts"}),
        ('M = ["rackets"]; trial(w, M); q = "from resolutions"', {"rackets", "resolutions"}),
        ('q = model_sql("stg_answers")', {"stg_answers"}),
        ('"""Like catalogue.rackets."""\ncatalogue.offers; t = "guides.html"', set()),
    ],
)
def test_each_way_of_reading_a_model_is_found(source, names):
    assert names_in_python(source) == names
