import pytest

from tests.desk.market import Clerk, build_market, copy_of


@pytest.fixture
def market(made_once, new_workspace, tmp_path):
    """A built workspace with one question of each kind, which the test may change."""
    built = made_once("desk market", lambda folder: build_market(new_workspace(folder)))
    return copy_of(built, tmp_path)


@pytest.fixture
def clerk(market, open_desk):
    return Clerk(market, open_desk(market))
