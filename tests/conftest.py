import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from padelscout.cli import main
from tests.find_browser import find_browser
from warehouse import dbt
from warehouse.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


def pytest_collection_modifyitems(items):
    """The demo takes minutes. One worker starts on it, and whatever needs it comes last."""
    needs_demo = {item.path for item in items if "demo" in item.fixturenames}
    starters = ["padelscout/test_demo.py", "padelscout/test_wheel.py"]

    def turn(item):
        return not any(map(item.path.match, starters)), item.path in needs_demo

    items.sort(key=turn)


@pytest.fixture(autouse=True, scope="session")
def _no_outside_workspace():
    for name in ("PADELSCOUT_WORKSPACE", "PADELSCOUT_AS_OF"):
        os.environ.pop(name, None)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: cli("build", workspace=workspace)."""

    def run(*arguments, workspace=None):
        where = ["--workspace", str(workspace.root)] if workspace else []
        capsys.readouterr()
        status = main([*map(str, arguments), *where])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """made_once(name, make) calls make(folder) once for all workers, and returns the folder."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def get(name, make):
        folder, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                make(folder)
                done.touch()
        return folder

    return get


@pytest.fixture(scope="session")
def new_workspace(made_once):
    """new_workspace(folder) makes an empty workspace that spares dbt its first, slow parse."""

    def make(folder):
        parsed = made_once("parsed", lambda path: dbt.run(Workspace.create(path), ["parse"]))
        workspace = Workspace.create(folder)
        shutil.copytree(Workspace(parsed).cache, workspace.cache, dirs_exist_ok=True)
        return workspace

    return make


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "work space")


@pytest.fixture(scope="session")
def demo(made_once):
    """The sample workspace, as `padelscout demo` makes it. Shared, so only read it."""

    def make(folder):
        # In this process a browser may hold the event loop, which the fetcher needs.
        subprocess.run([Path(sys.executable).with_name("padelscout"), "demo", folder], check=True)

    return Workspace(made_once("demo", make))


@pytest.fixture
def demo_copy(demo, tmp_path):
    """A sample workspace that the test may change."""
    return Workspace(shutil.copytree(demo.root, tmp_path / "demo copy", symlinks=True))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_browser())
        yield chromium
        chromium.close()


@pytest.fixture
def open_desk():
    """open_desk(workspace) serves its desk, and returns an httpx client that can also `submit`."""
    from tests.serve_desk import serve_desk

    with ExitStack() as stack:
        yield lambda workspace: stack.enter_context(serve_desk(workspace))


@pytest.fixture
def desk_page(browser):
    """desk_page(desk) is a browser page for that desk: page.goto("/queue")."""
    from tests.serve_desk import browse

    with ExitStack() as stack:
        yield lambda desk: stack.enter_context(browse(browser, desk))
