import shutil

import pytest

from tests.names.market import build_market
from warehouse.workspace import Workspace


@pytest.fixture(scope="session")
def named(made_once, new_workspace):
    """The market of market.py, built and published. Shared, so only read it."""
    return Workspace(made_once("named", lambda folder: build_market(new_workspace(folder))))


@pytest.fixture
def own_copy(named, tmp_path):
    unused = shutil.ignore_patterns("compiled", "run", "logs")
    return Workspace(shutil.copytree(named.root, tmp_path / "copy", ignore=unused))
