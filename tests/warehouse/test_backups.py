import json
import random
import subprocess
import sys
import zipfile

import pytest

from tests.small_shop import RECORD, connect_shop, fingerprints, land, select
from warehouse import _backup_writer, migrations
from warehouse.backups.manifest import MANIFEST, MARK
from warehouse.backups.rotation import keep_backup
from warehouse.workspace import Workspace


@pytest.fixture
def stocked(workspace):
    connect_shop(workspace)
    land(workspace)
    (workspace.promoted / "año.json").write_text("{}")
    (workspace.public / "site").mkdir()
    (workspace.public / "site" / "index.html").write_text("yesterday")
    return workspace


@pytest.fixture
def backup(stocked, cli, tmp_path):
    file = tmp_path / "it's a backup.zip"
    assert cli("backup", file, workspace=stocked).status == 0
    return file


def files(workspace):
    return {
        path.relative_to(workspace.root).as_posix(): path.read_bytes()
        for path in workspace.root.rglob("*")
        if path.is_file() and workspace.cache not in path.parents and path != workspace.database
    }


def rewrite(backup, change):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members[MANIFEST])
    change(members, manifest)
    with zipfile.ZipFile(backup, "w") as archive:
        for name, body in (members | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, body)


def test_the_whole_workspace_comes_back(stocked, backup, cli, tmp_path):
    restored = Workspace(tmp_path / "new place")
    assert cli("restore", backup, restored.root).status == 0
    assert fingerprints(restored) == fingerprints(stocked)
    assert fingerprints(restored)["raw.sightings"][0] == 4
    assert files(restored) == files(stocked)
    assert land(restored, price=189) == 0


def test_only_its_owner_may_read_a_backup(backup):
    assert backup.stat().st_mode & 0o077 == 0


def test_a_commit_that_is_only_in_the_wal_is_backed_up(stocked, cli, tmp_path):
    die = (
        "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); "
        "c.execute(\"insert into raw.set_aside values (1, 'late', 1, [])\"); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", die, stocked.database], check=True)
    assert (stocked.root / "warehouse.duckdb.wal").stat().st_size
    cli("backup", tmp_path / "b.zip", workspace=stocked)
    cli("restore", tmp_path / "b.zip", tmp_path / "new")
    assert select(Workspace(tmp_path / "new"), "from raw.set_aside where rule = 'late'")


def test_links_survive_and_what_lies_outside_is_copied(stocked, cli, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "logo.svg").write_text("logo")
    (tmp_path / "elsewhere" / "loop").symlink_to(tmp_path / "elsewhere")
    (stocked.root / "static").symlink_to(tmp_path / "elsewhere")
    (stocked.public / "current").symlink_to(stocked.public / "site")
    cli("backup", tmp_path / "b.zip", workspace=stocked)
    new = tmp_path / "new"
    assert cli("restore", tmp_path / "b.zip", new).status == 0
    assert (new / "public" / "current").resolve() == new / "public" / "site"
    assert not (new / "static").is_symlink()
    assert (new / "static" / "logo.svg").read_text() == "logo"


def test_backups_kept_in_the_workspace_do_not_nest(stocked, cli):
    for name in ("monday.bak", "tuesday.bak", "tuesday.bak"):
        assert cli("backup", stocked.root / name, workspace=stocked).status == 0
    names = zipfile.ZipFile(stocked.root / "tuesday.bak").namelist()
    assert not [name for name in names if ".bak" in name]


@pytest.mark.parametrize("name", ["warehouse.duckdb", "padelscout.toml", "public"])
def test_a_backup_overwrites_nothing_else(stocked, cli, name):
    before = files(stocked), fingerprints(stocked)
    result = cli("backup", stocked.root / name, workspace=stocked)
    assert result.status == 1
    assert "is not a backup" in result.err
    assert (files(stocked), fingerprints(stocked)) == before


def test_a_site_swapped_during_a_backup_is_taken_whole(stocked, cli, tmp_path, monkeypatch):
    site = stocked.public / "site"
    (site / "later.html").write_text("yesterday")
    add = _backup_writer._add

    def add_then_publish(archive, path, name):
        digest = add(archive, path, name)
        if path.name == "index.html" and path.read_text() == "yesterday":
            site.rename(tmp_path / "old site")
            site.mkdir()
            for page in ("index.html", "later.html"):
                (site / page).write_text("today")
        return digest

    monkeypatch.setattr(_backup_writer, "_add", add_then_publish)
    cli("backup", tmp_path / "b.zip", workspace=stocked)
    cli("restore", tmp_path / "b.zip", tmp_path / "new")
    pages = (tmp_path / "new" / "public" / "site").iterdir()
    assert [page.read_text() for page in pages] == ["today", "today"]


@pytest.mark.parametrize(
    ("folder", "is_shared"), [("backups", False), ("../backups", True), ("${ELSEWHERE}", True)]
)
def test_a_restore_warns_of_a_shared_backup_folder(workspace, cli, tmp_path, folder, is_shared):
    workspace.settings_file.write_text(f'[backups]\nfolder = "{folder}"')
    cli("backup", tmp_path / "b.zip", workspace=workspace)
    result = cli("restore", tmp_path / "b.zip", tmp_path / "copy")
    assert result.status == 0
    assert (f"replace the backups in {folder}" in result.err) == is_shared


def test_a_restore_needs_an_empty_folder(backup, cli, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "warehouse.duckdb.wal").write_text("stale")
    assert "is not empty" in cli("restore", backup, tmp_path / "new").err
    (tmp_path / "new" / "warehouse.duckdb.wal").unlink()
    assert cli("restore", backup, tmp_path / "new").status == 0


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda members, _: members.update({"workspace/shop.csv": "other"}), "shop.csv differs"),
        (lambda members, _: members.pop("workspace/shop.csv"), "is damaged"),
        (lambda _, manifest: manifest["row_counts"].update({"raw.runs": 2}), "rows"),
        (lambda _, manifest: manifest.pop("row_counts"), "manifest cannot be read"),
        (lambda _, manifest: manifest.update(format_version=99), "Upgrade PadelScout"),
        (lambda _, manifest: manifest["files"].update({"../../out": ""}), "outside the workspace"),
        (lambda _, manifest: manifest["links"].update(out="../.."), "outside the workspace"),
    ],
)
def test_a_backup_that_does_not_check_out_restores_nothing(backup, cli, tmp_path, change, said):
    rewrite(backup, change)
    result = cli("restore", backup, tmp_path / "new")
    assert result.status == 1
    assert said in result.err
    assert not (tmp_path / "new").exists()
    assert not (tmp_path / "out").exists()


def test_damaged_bytes_are_refused_or_harmless(stocked, backup, cli, tmp_path):
    whole, chance = backup.read_bytes(), random.Random(1)
    # The zip's directory lies at its end, and has more ways to break than the data.
    places = [*chance.sample(range(len(whole)), 6), *range(len(whole) - 700, len(whole), 34)]
    bodies = [whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :] for at in places]
    for number, body in enumerate([b"", b"sku,title", whole[:-50], *bodies]):
        backup.write_bytes(body)
        new = Workspace(tmp_path / f"new {number}")
        result = cli("restore", backup, new.root)
        if result.status:
            assert "Nothing was restored" in result.err
            assert not new.root.exists()
        else:
            assert files(new) == files(stocked)


def test_rotation_keeps_the_newest_and_touches_nothing_else(stocked, tmp_path):
    folder = tmp_path / "kept"
    folder.mkdir()
    for day in range(1, 5):
        (folder / f"padelscout-2020-01-0{day}.zip").write_bytes(MARK)
    (folder / ".padelscout-2020-01-05.zip.unfinished").write_text("half")
    (folder / "padelscout-2019-01-01.zip").write_text("somebody else's")
    (folder / "by-hand.zip").write_bytes(MARK)
    newest = keep_backup(stocked, str(folder), 3)
    assert {path.name for path in folder.iterdir()} == {
        newest.name,
        "padelscout-2020-01-04.zip",
        "padelscout-2020-01-03.zip",
        "padelscout-2019-01-01.zip",
        "by-hand.zip",
    }


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(script):
        folder = tmp_path / f"{len(migrations.MIGRATIONS) + 1:04}"
        folder.mkdir()
        (folder / "change.sql").write_text(script)
        monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, folder])

    return install


def test_a_migration_takes_a_backup_first(stocked, cli, tmp_path, next_release, monkeypatch):
    before = fingerprints(stocked, where=RECORD)
    next_release("drop table raw.sightings")
    assert cli("sql", "select 1", workspace=stocked).status == 0
    assert "raw.sightings" not in fingerprints(stocked)

    monkeypatch.undo()
    [backup] = (stocked.root / "backups").iterdir()
    assert cli("restore", backup, tmp_path / "old").status == 0
    assert fingerprints(Workspace(tmp_path / "old"), where=RECORD) == before


def test_no_backup_means_no_migration(stocked, cli, next_release):
    before = fingerprints(stocked)
    (stocked.root / "backups").write_text("in the way")
    next_release("drop table raw.sightings")
    assert cli("sql", "select 1", workspace=stocked).status == 1
    assert fingerprints(stocked) == before
