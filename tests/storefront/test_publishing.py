"""Swapping the site in, and back."""

import json
import shutil
import signal
import subprocess
import sys
from datetime import timedelta

import httpx
import pytest

from storefront import shares, swap
from tests.storefront.browsing import serve
from tests.storefront.reading import crawl, path_of, read, text
from warehouse import clock

# Looks at the site before every change to any file. What it sees is what a kill would leave.
_WATCHED_PUBLISH = """
import json, os, signal, sys
from pathlib import Path
from padelscout.cli import main

root, kill_at = Path(sys.argv[1]), sys.argv[2]
site, states = root / "public" / "site", []

def look(event, arguments):
    is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if is_writing or event in ("os.rename", "os.remove", "os.rmdir", "ctypes.dlsym"):
        if kill_at and kill_at in str(arguments[0]):
            os.kill(os.getpid(), signal.SIGKILL)
        sizes = [os.stat(f"{at}/{n}").st_size for at, _, names in os.walk(site) for n in names]
        if [len(sizes), sum(sizes)] not in states[-1:]:
            states.append([len(sizes), sum(sizes)])

sys.addaudithook(look)
main(["publish", "--workspace", str(root)])
print(json.dumps(states))
"""


def files(workspace, folder="site"):
    site = workspace.public / folder
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


def set_site(workspace, line):
    settings = workspace.settings_file.read_text(encoding="utf-8")
    workspace.settings_file.write_text(settings.replace("[site]", f"[site]\n{line}"), "utf-8")


@pytest.mark.slow
def test_the_site_is_whole_at_every_moment_and_after_a_kill(demo_copy):
    def publish(kill_at=""):
        command = [sys.executable, "-c", _WATCHED_PUBLISH, demo_copy.root, kill_at]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    before = files(demo_copy)
    set_site(demo_copy, 'name = "Another Name Altogether"')
    assert publish(kill_at="rackets.json").returncode == -signal.SIGKILL
    assert files(demo_copy) == before

    states = json.loads(publish().stdout.splitlines()[-1])
    after = files(demo_copy)
    assert states == [[len(site), sum(map(len, site.values()))] for site in (before, after)]
    assert text(read(demo_copy, ""), ".logo") == "Another Name Altogether"
    assert files(demo_copy, "previous/site") == before
    left = sorted(path.name for path in demo_copy.public.iterdir())
    assert left == ["previous", "site", "storefront.duckdb"]


@pytest.mark.slow
@pytest.mark.parametrize("event", ["started", "failed", "partial"])
def test_only_a_passed_build_is_published(cli, demo_copy, event):
    before = files(demo_copy)
    set_site(demo_copy, 'name = "Another"')
    with demo_copy.write() as connection:
        connection.execute("insert into raw.build_events values (9999, 'b', ?, now())", [event])
    result = cli("publish", workspace=demo_copy)
    assert result.status == 1 and "Run `padelscout build`" in result.err
    assert files(demo_copy) == before


@pytest.mark.slow
def test_a_build_that_looked_back_is_not_published(cli, demo_copy):
    before = files(demo_copy)
    last_month = (clock.now() - timedelta(days=30)).isoformat()
    assert "stands as of" in cli("build", "--at", last_month, workspace=demo_copy).out
    result = cli("publish", workspace=demo_copy)
    assert result.status == 1 and "the site has newer prices" in result.err
    assert files(demo_copy) == before


@pytest.mark.slow
def test_going_back_keeps_every_address_and_can_be_undone(cli, demo_copy):
    today, yesterday = files(demo_copy), files(demo_copy, "previous/site")
    assert cli("publish", "--rollback", workspace=demo_copy).status == 0
    assert yesterday.items() < files(demo_copy).items()
    assert "withdrawn" in text(read(demo_copy, path_of(demo_copy, "day_of_history")), "h1")
    assert crawl(demo_copy.public / "site")[1] == []
    assert cli("publish", "--rollback", workspace=demo_copy).status == 0
    assert files(demo_copy) == today


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["publish"], "Nothing has been built yet"),
        (["publish", "--rollback"], "no earlier site"),
        (["serve"], "No site has been published yet"),
    ],
)
def test_a_new_workspace_is_told_what_comes_first(cli, workspace, arguments, words):
    result = cli(*arguments, workspace=workspace)
    assert result.status == 1 and words in result.err


@pytest.mark.parametrize("url", ["example.com", "javascript:alert(1)", "https://a.example/?x"])
def test_the_sites_address_must_be_whole(cli, workspace, url):
    workspace.settings_file.write_text(f'[site]\nurl = "{url}"\n')
    assert "site.url: write the site's whole address" in cli("publish", workspace=workspace).err


def test_a_file_system_with_no_exchange_recovers_from_a_kill(tmp_path, monkeypatch):
    monkeypatch.setattr(swap, "_exchange", lambda *paths: False)
    new, site = tmp_path / "new", tmp_path / "site"
    site.write_text("old")
    with pytest.raises(FileNotFoundError):
        swap.swap(new, site)
    swap.recover(site, bin_folder=tmp_path)
    assert site.read_text() == "old"
    new.write_text("new")
    swap.swap(new, site)
    assert (site.read_text(), new.read_text()) == ("new", "old")


@pytest.mark.slow
def test_serve_previews_the_site_under_its_sub_path(cli, demo_copy):
    settings = demo_copy.settings_file.read_text(encoding="utf-8")
    address = demo_copy.settings().site.url
    demo_copy.settings_file.write_text(settings.replace(address, f"{address}padel"), "utf-8")
    assert cli("publish", workspace=demo_copy).status == 0
    with (
        serve(demo_copy) as served,
        httpx.Client(base_url=served, follow_redirects=True, trust_env=False, timeout=60) as client,
    ):
        assert client.get(served.removesuffix("padel/")).url == served
        assert client.get("drops").url == f"{served}drops/"
        assert f'href="{address}padel/drops/"' in client.get("drops/").text
        missing = client.get("rackets/")
        assert missing.status_code == 404 and 'href="/padel/assets/site.css' in missing.text
        assert client.get("%2e%2e/storefront.duckdb").status_code == 404
        busy = cli("serve", "--port", httpx.URL(served).port, workspace=demo_copy)
        assert busy.status == 1 and "--port" in busy.err


@pytest.mark.slow
@pytest.mark.parametrize(
    "python", [sys.executable, shutil.which("false")], ids=["sound", "failing"]
)
def test_a_site_written_by_several_processes_is_the_same(cli, demo_copy, monkeypatch, python):
    alone, own_shares = files(demo_copy), []
    write_share = shares._write_share
    monkeypatch.setattr(shares, "_write_share", lambda *a: own_shares.append(a) or write_share(*a))
    monkeypatch.setattr(shares, "SMALLEST_SHARE", 10)
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    monkeypatch.setattr("sys.executable", python)
    assert cli("publish", workspace=demo_copy).status == 0
    assert files(demo_copy) == alone
    assert len(own_shares) == (3 if python.endswith("false") else 1)
