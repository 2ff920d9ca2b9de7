import io
import shutil
from contextlib import redirect_stderr, redirect_stdout

import pytest

from padelscout.cli import main
from research import fetcher
from tests.conftest import Result
from tests.watch.world import Watcher, build_market
from warehouse.workspace import Workspace


@pytest.fixture(scope="session")
def new_watcher(made_once, new_workspace, tmp_path_factory):
    """Each call gives a copy of the built market that no watch has run on."""

    def make():
        market = Workspace(made_once("watched", lambda path: build_market(new_workspace(path))))
        folder = tmp_path_factory.mktemp("watch")
        for file in (market.database, market.settings_file):
            shutil.copy(file, folder)

        def run(*arguments):
            with (
                pytest.MonkeyPatch.context() as patch,
                redirect_stdout(io.StringIO()) as out,
                redirect_stderr(io.StringIO()) as err,
            ):
                patch.setattr(fetcher, "Fetcher", watcher.web.fetcher)
                status = main([*map(str, arguments), "--workspace", str(folder)])
            return Result(status, out.getvalue(), err.getvalue())

        watcher = Watcher(Workspace(folder), run)
        return watcher

    return make


@pytest.fixture
def watcher(new_watcher):
    return new_watcher()
