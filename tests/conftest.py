import os
import pickle
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, replace

import pytest
from filelock import FileLock
from hypothesis import settings

from padelscout.cli import main
from tests import wheel
from tests.find_browser import find_browser
from warehouse import dbt
from warehouse.processes import reduce_garbage_collection
from warehouse.workspace import Workspace

reduce_garbage_collection()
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


def pytest_xdist_auto_num_workers():
    """One more than the cores, as at any moment one is likely to wait for a disk or a server."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """One worker starts on the demo, which takes minutes, and the others on slow files that do not
    need it. Quick files come last, so that the workers end together."""
    needs_demo = {item.path for item in items if "demo" in item.fixturenames}
    is_slow = {item.path for item in items if item.get_closest_marker("slow")}

    def turn(item):
        starts_demo = item.path.match("padelscout/test_demo.py")
        return not starts_demo, item.path not in is_slow, item.path in needs_demo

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
def built_and_empty(made_once):
    """A workspace with no feed, which dbt has built. Shared, so only read it."""
    return Workspace(made_once("built", lambda folder: dbt.build(Workspace.create(folder))))


@pytest.fixture(scope="session")
def new_workspace(built_and_empty):
    """new_workspace(folder) makes an empty workspace that has its seeds, views and compiled SQL.

    `refresh` then builds it in seconds. Keep `dbt.build` for tests of dbt and of the commands.
    """

    def make(folder):
        unused = shutil.ignore_patterns("compiled", "run", "logs")
        shutil.copytree(built_and_empty.root, folder, ignore=unused, dirs_exist_ok=True)
        return Workspace(folder.resolve())

    return make


@pytest.fixture
def workspace(made_once, tmp_path):
    """As `padelscout init` leaves it. A copy is far quicker than the migrations."""
    made = made_once("initialised", Workspace.create)
    return Workspace(shutil.copytree(made, tmp_path / "work space"))


@pytest.fixture(scope="session")
def wheel_home(made_once):
    """The folder of an operator who has installed the wheel."""
    return made_once("my things", wheel.install)


@pytest.fixture(scope="session")
def demo(made_once, request):
    """The sample workspace, as the wheel's `padelscout demo` makes it. Shared, so only read it."""

    def make(folder):
        wheel.make_demo(request.getfixturevalue("wheel_home"), folder)

    return Workspace(made_once("demo", make))


@pytest.fixture
def demo_copy(demo, tmp_path):
    """A sample workspace that the test may change."""
    return Workspace(shutil.copytree(demo.root, tmp_path / "demo copy", symlinks=True))


@pytest.fixture(scope="module")
def laid(made_once, new_workspace, tmp_path_factory):
    """The benchmark's corpus, put through the gates once. Each file of tests gets its own copy."""
    from padelscout.benchmark.evidence import lay_evidence

    def make(folder):
        evidence = lay_evidence(new_workspace(folder))
        (folder / "evidence.pickle").write_bytes(pickle.dumps(evidence))

    copy = shutil.copytree(made_once("corpus", make), tmp_path_factory.mktemp("laid") / "corpus")
    evidence = pickle.loads((copy / "evidence.pickle").read_bytes())
    return replace(evidence, workspace=Workspace(copy))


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
