"""`dbt source freshness` judges each feed by its own limit, with no build in between."""

import re

import pytest

from tests.dbt.results import results
from tests.small_shop import add_settings, connect_shop, land, select
from warehouse import dbt

pytestmark = pytest.mark.slow


def connect(workspace, key, *, days_ago, max_silent_days=3):
    connect_shop(workspace, key)
    add_settings(workspace, f"max_silent_days = {max_silent_days}")
    if days_ago is not None:
        assert land(workspace, key, days_ago=days_ago) == 0


def freshness(workspace):
    """dbt's status for the source, and what it printed of each feed."""
    try:
        printed = dbt.run(workspace, ["source", "freshness", "--no-quiet"])
    except dbt.DbtError as error:
        printed = str(error)
    [result] = results(workspace, "source", "sources.json").values()
    return result["status"], dict(re.findall(r"Feed (\w+): ([a-z ]+)\.", printed))


def test_one_silent_feed_shows_among_fresh_ones(cli, new_workspace, tmp_path):
    workspace = new_workspace(tmp_path / "shops")
    connect(workspace, "gone", days_ago=30)
    settings = workspace.settings_file.read_text()
    workspace.settings_file.write_text(settings.partition("\n[feeds.gone]")[0])
    connect(workspace, "monthly", days_ago=20, max_silent_days=40)
    connect(workspace, "strict", days_ago=0.9, max_silent_days=1)
    connect(workspace, "usual", days_ago=0)
    fresh = {"monthly": "fresh", "strict": "fresh", "usual": "fresh"}
    assert freshness(workspace) == ("pass", fresh)

    connect(workspace, "slow", days_ago=2)
    assert freshness(workspace) == ("warn", fresh | {"slow": "late"})

    # Its only recent run is void, and the one before is past its own limit, though not the usual.
    connect(workspace, "quiet", days_ago=2.5, max_silent_days=2)
    assert land(workspace, "quiet", price=189) == 0
    [last] = select(workspace, "select max(run_id) as id from raw.runs")
    assert cli("void", last["id"], "--reason", "wrong", workspace=workspace).status == 0
    assert freshness(workspace) == ("error", fresh | {"slow": "late", "quiet": "silent"})


def test_a_feed_that_never_landed_is_an_error(new_workspace, tmp_path):
    workspace = new_workspace(tmp_path / "shops")
    connect(workspace, "new", days_ago=None)
    connect(workspace, "usual", days_ago=0)
    assert freshness(workspace) == ("error", {"new": "never landed", "usual": "fresh"})
