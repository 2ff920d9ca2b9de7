"""Python follows the dbt project: change a rule there, and Python's answer changes with it."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import duckdb
import pytest

from storefront._guides.listing import _weighs
from storefront.catalogue import Specification
from storefront.release.documents import SECTIONS
from warehouse._project import PROJECT
from warehouse._rules import macro_sql, model_sql, seed_rows

ROOT = Path(__file__).parents[2]

# A workspace with one feed whose only run landed two days ago, and one answer that was undone.
SCRIPT = """
import sys
from datetime import timedelta
from pathlib import Path

from warehouse import _project

_project.PROJECT = Path(sys.argv[1])

from desk import answers, history
from research.roles.projector import Block
from storefront.release import documents
from warehouse import clock
from warehouse.connections import append
from warehouse.feed_states import feed_states
from warehouse.workspace import Workspace

workspace = Workspace.find(Path(sys.argv[2]))
with workspace.write() as connection:
    then = clock.now() - timedelta(days=2)
    run = {"run_id": 1, "retailer": "shop", "status": "landed", "sightings_run_id": 1}
    dates = {"looked_at": then, "recorded_at": then}
    append(connection, "raw.runs", [run | dates | {"item_count": 5, "is_accepted": False}])
    answers.set_undone(connection, answers.record_answer(connection, "An answer"))
    [feed] = feed_states(workspace, connection)
    [answer] = history.read_answers(connection)
facts = [
    documents.Fact(claim_type="", attribute="", value="", band=band, is_hedged=False, sources=())
    for band in ("low", "high")
]
print("has a good run:", feed.last_good_at is not None)
print("is unconfirmed:", feed.is_unconfirmed)
print("is undone:", answer["is_undone"])
print("places:", *answers.PLACING_VERDICTS)
print("weaker band:", documents.Sentence(section="", text="", facts=tuple(facts)).band)
print("last section:", documents.SECTIONS[-1])
print("last offered:", Block.model_json_schema()["properties"]["section"]["enum"][-1])
"""

CHANGES = {
    "nothing": (
        [],
        [
            *("has a good run: True", "is unconfirmed: False", "is undone: True"),
            *("places: same new not_racket", "weaker band: low"),
            *("last section: maker", "last offered: maker"),
        ],
    ),
    "a good run": (
        [("macros/feed_runs.sql", "!= 'failed'", "!= 'landed'")],
        ["has a good run: False"],
    ),
    "the others": (
        [
            ("macros/feed_runs.sql", "+ to_days(", "+ to_hours("),
            ("macros/in_force.sql", "having arg_max", "having not arg_max"),
            ("macros/decisions.sql", "'new', ", ""),
            ("macros/band_rank.sql", "'low', 'medium', 'high'", "'high', 'medium', 'low'"),
            ("seeds/prose/analysis_sections.csv", "maker,", "brand,"),
        ],
        [
            *("has a good run: True", "is unconfirmed: True", "is undone: False"),
            *("places: same not_racket", "weaker band: high"),
            *("last section: brand", "last offered: brand"),
        ],
    ),
}


@pytest.mark.parametrize(("edits", "expected"), CHANGES.values(), ids=CHANGES)
def test_python_follows_a_change_to_the_project(workspace, tmp_path, edits, expected):
    project = tmp_path / "project"
    for folder in ("macros", "models", "seeds"):
        shutil.copytree(PROJECT / folder, project / folder)
    for name, old, new in edits:
        text = (project / name).read_text()
        assert old in text
        (project / name).write_text(text.replace(old, new))
    (workspace.root / "padelscout.toml").write_text('[feeds.shop]\nlocation = "shop.csv"\n')
    command = [sys.executable, "-c", SCRIPT, project, workspace.root]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert set(expected) <= set(result.stdout.splitlines()), result.stdout + result.stderr


def test_a_model_needs_a_relation_for_each_of_its_refs():
    with pytest.raises(KeyError, match="stg_clock"):
        model_sql("stg_runs")


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_section_has_a_heading(language):
    words = tomllib.loads((ROOT / "storefront/languages" / language / "analysis.toml").read_text())
    assert set(words["analysis"]["sections"]) >= set(SECTIONS)


def test_sections_are_opposite_in_pairs():
    opposites = {row["section"]: row["opposite"] for row in seed_rows("analysis_sections")}
    pairs = {(name, other) for name, other in opposites.items() if other}
    assert ("strengths", "weaknesses") in pairs
    assert pairs == {(other, name) for name, other in pairs}


@pytest.mark.parametrize(
    ("least", "most", "fits"),
    [(359, 360, False), (355, 365, True), (364, 365, True), (360, 370, False)],
)
def test_a_promoted_weight_meets_a_filter_as_a_shops_does(least, most, fits):
    """Promoted research is not in the warehouse, so the site repeats this one line of SQL."""
    grams = macro_sql("middle_grams", str(least), str(most))
    in_band = macro_sql("is_in_weight_band", grams, "360", "364")
    assert duckdb.sql(f"select {in_band}").fetchall() == [(fits,)]
    assert _weighs(Specification("weight", "", [], least, most), "360-364") is fits
