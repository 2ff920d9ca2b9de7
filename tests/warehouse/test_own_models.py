"""A workspace's own dbt models: built after ours, and never in the site's way."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.small_shop import RECORD, connect_shop, fingerprints, land, select
from warehouse import _own_models, dbt
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs/analysts.md").read_text()
EXAMPLE = dict(re.findall(r"```(?:sql|yaml)\n(?:--|#) (\S+)\n(.*?)```", MANUAL, re.S))
OURS = "table_schema = 'catalogue' and table_type = 'BASE TABLE'"


def write(workspace, files):
    for name, text in files.items():
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace.root / name).write_text(text)


def builds(workspace):
    return select(workspace, "from raw.build_events order by event_id")


@pytest.fixture(scope="module")
def built(made_once, new_workspace):
    def make(folder):
        workspace = new_workspace(folder)
        connect_shop(workspace)
        assert land(workspace) == 0
        refresh(workspace)

    return made_once("for own models", make)


@pytest.fixture
def shop(built, tmp_path):
    return Workspace(shutil.copytree(built, tmp_path / "my shop"))


def test_daily_publishes_whatever_becomes_of_them_and_a_backup_keeps_them(shop, cli, tmp_path):
    table = "{{ config(materialized='table', schema='%s', alias='%s') }} select 7 as mine"
    write(
        shop,
        EXAMPLE
        | {
            "models/offers.sql": table % ("catalogue", "offers"),
            "models/into_record.sql": table % ("raw", "runs"),
            "models/onto_site.sql": table % ("public", "rackets"),
            "models/both.sql": "{{ config(materialized='quick_table', alias='paired') }} "
            "select mine, sku from {{ ref('offers') }}, {{ ref('padelscout', 'offers') }}",
            "models/counted.py": "def model(dbt, session):\n"
            "    return dbt.ref('rackets').aggregate('count(*) as rackets')\n",
            "models/over_seed.sql": "select * from {{ ref('targets') }}",
            "seeds/targets.csv": "brand,target\nBullpadel,150\n",
            "models/deep/broken.sql": "select no_such_column from {{ ref('rackets') }}",
            "tests/too_few.sql": "select * from {{ ref('best_prices') }} where price < 0",
            "tests/too_dear.sql": "select * from {{ ref('daily_prices') }} where price > 100",
        },
    )
    daily = cli("daily", workspace=shop)
    assert daily.status == 0, daily.text
    assert len(list((shop.public / "site/rackets").glob("bullpadel-vertex-*"))) == 4
    for told in (daily.text, cli("status", workspace=shop).text):
        assert "models/deep/broken.sql" in told and "no_such_column" in told
        assert "tests/too_dear.sql" in told and "too_few" not in told
    assert builds(shop)[-1]["event"] == "passed"
    assert select(shop, "from own_raw.runs") == select(shop, "from own_public.rackets")
    assert select(shop, "select sum(mine) as n from own.paired") == [{"n": 28}]
    assert select(shop, "from own.counted") == [{"rackets": 4}]
    assert 'package_name": "own"' not in (shop.cache / "target/manifest.json").read_text()

    with shop.write() as connection:
        connection.execute("update own.brand_prices set day = '2020-01-01'")
        connection.execute("drop table own.targets")
    assert cli("backup", tmp_path / "b.zip", workspace=shop).status == 0
    assert cli("restore", tmp_path / "b.zip", tmp_path / "back").status == 0
    restored = Workspace(tmp_path / "back")
    again = cli("build", "--select", "brand_prices", workspace=restored)
    assert (again.status, again.out) == (0, "Your own models: 1 built, 2 tests passed.\n")
    assert [row["rackets"] for row in select(restored, "from own.brand_prices")] == [4, 4]


def test_a_file_that_does_not_parse_holds_nothing_back(shop, cli):
    write(shop, {"models/typo.sql": "select * from {{ ref('racket') }}"})
    build = cli("build", workspace=shop)
    assert build.status == 0
    assert "models/typo.sql" in build.err and "ref('rackets')" in build.err
    assert cli("publish", workspace=shop).status == 0

    (shop.root / "models/typo.sql").write_text("select 'pádel'", encoding="utf-16")
    [failure] = _own_models.build_own_models(shop).failures
    assert "models/typo.sql" in failure and "UTF-8" in failure

    shutil.rmtree(shop.root / "models")
    assert _own_models.build_own_models(shop).lines == []
    assert not (shop.cache / "own").exists()
    assert "typo" not in cli("status", workspace=shop).text


def test_running_one_is_no_build_of_ours(shop, cli, tmp_path):
    write(shop, {"models/rackets.sql": "select 1 as one", "models/mine.sql": "select 2 as two"})
    before = builds(shop), fingerprints(shop, where=OURS)

    assert cli("dbt", "run", "-s", "rackets", "--full-refresh", workspace=shop).status == 0
    assert list(fingerprints(shop, where="table_schema = 'own'")) == ["own.rackets"]
    unknown = cli("build", "--select", "best_prices", workspace=shop)
    assert unknown.status == 1 and "matches best_prices" in unknown.err

    scratch = {"DBT_TARGET_PATH": str(shop.cache / "own/target"), "DBT_LOG_PATH": str(tmp_path)}
    subprocess.run(
        [Path(sys.executable).with_name("dbt"), "build", "-s", "mine"],
        cwd=dbt.PROJECT,
        env=os.environ | scratch | {"PADELSCOUT_WORKSPACE": str(shop.root)},
        check=True,
    )
    assert select(shop, "from own.mine") == [{"two": 2}]
    assert (shop.root / "models/mine.sql").read_text() == "select 2 as two"
    assert (builds(shop), fingerprints(shop, where=OURS)) == before

    # A macro that was copied from another project must not lead into the record.
    macro = "{% macro generate_schema_name(name, node) %}{{ name or 'own' }}{% endmacro %}"
    write(shop, {"macros/a.sql": macro, "models/runs.sql": "{{ config(schema='raw') }} select 1"})
    record = fingerprints(shop, where=RECORD)
    refused = cli("build", "--select", "runs", workspace=shop)
    assert refused.status == 1 and "Remove generate_schema_name" in refused.err
    assert fingerprints(shop, where=RECORD) == record


def test_one_that_takes_too_long_is_stopped(shop, monkeypatch):
    monkeypatch.setattr(_own_models, "_TIME_LIMIT_SECONDS", 0)
    write(shop, {"models/mine.sql": "select 1 as one"})
    assert "were stopped" in _own_models.build_own_models(shop).trouble
    with shop.lock("build"), shop.write(patience=0):
        pass
