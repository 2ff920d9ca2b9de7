import pytest

from tests.analysis.market import build_market
from warehouse.workspace import Workspace


@pytest.fixture(scope="session")
def measured_market(made_once, new_workspace):
    """The market of market.py, built and published. Shared, so only read it."""
    return Workspace(made_once("measured", lambda folder: build_market(new_workspace(folder))))
