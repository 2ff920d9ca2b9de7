"""Every released format still opens. freeze.py says how its file was made."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from markupsafe import escape

from storefront.release.documents import read_promoted
from tests.small_shop import RECORD, fingerprints, select
from warehouse.migrations import MIGRATIONS
from warehouse.workspace import Workspace

COLUMNS = f"""
select table_schema, table_name, column_name, data_type, is_nullable
from information_schema.columns join information_schema.tables using (table_schema, table_name)
where {RECORD} order by all
"""


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
def frozen(request, cli, tmp_path):
    file = Path(__file__).with_name(f"format-{request.param}.zip")
    result = cli("restore", file, tmp_path / "old")
    assert result.status == 0, result.text
    with zipfile.ZipFile(file) as archive:
        return Workspace(tmp_path / "old"), json.loads(archive.read("manifest.json"))


def test_it_ends_with_the_same_tables_as_a_new_workspace(frozen, workspace):
    """If this fails, a released migration was edited. Undo that, and add a new one."""
    old, manifest = frozen
    assert select(old, COLUMNS) == select(workspace, COLUMNS)
    now = fingerprints(old, where=RECORD)
    for table, count in manifest["row_counts"].items():
        assert now[table][0] >= count > 0, table


@pytest.mark.slow
def test_it_builds_and_keeps_its_history_and_answers(frozen, cli, built_and_empty):
    old, manifest = frozen
    # It spares dbt its first, slow parse.
    shutil.copytree(built_and_empty.cache, old.cache, dirs_exist_ok=True)
    result = cli("build", "--at", manifest["made_at"], workspace=old)
    assert result.status == 0, result.text
    [kept] = select(
        old,
        """select count(distinct day) as days, count(distinct retailer) as shops,
            (select count(*) from catalogue.listings where rung = 'operator') as answered
        from catalogue.daily_prices""",
    )
    assert (kept["days"], kept["shops"]) == (101, 7)
    assert kept["answered"] >= 1
    assert cli("publish", workspace=old).status == 0
    promoted, withdrawn = read_promoted(old), select(old, "from research.withdrawals")
    # One release was withdrawn before the workspace was frozen. Every other is still up.
    assert len(withdrawn) == 1 < len(promoted)
    site = "".join(page.read_text() for page in (old.public / "site").rglob("index.html"))
    standing = [promoted[key] for key in promoted if key != withdrawn[0]["release_id"]]
    sentences = [sentence.text for analysis in standing for sentence in analysis.sentences]
    assert sentences
    assert all(str(escape(text)) in site for text in sentences)
