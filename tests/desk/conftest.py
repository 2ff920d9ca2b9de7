import shutil

import pytest

from tests.desk.market import Clerk, build_market
from warehouse.workspace import Workspace

_UNUSED = shutil.ignore_patterns("compiled", "run", "logs")


@pytest.fixture
def market(made_once, new_workspace, tmp_path):
    """A built workspace with one question of each kind, which the test may change."""
    built = made_once("desk market", lambda folder: build_market(new_workspace(folder)))
    return Workspace(shutil.copytree(built, tmp_path / "market", ignore=_UNUSED))


@pytest.fixture
def clerk(market, open_desk):
    return Clerk(market, open_desk(market))
