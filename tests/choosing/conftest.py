import pytest

from storefront.catalogue import read_catalogue
from tests.choosing.market import build_market
from warehouse.workspace import Workspace


@pytest.fixture(scope="session")
def market(made_once, new_workspace):
    """The market of market.py, built and published. Shared, so only read it."""
    return Workspace(made_once("choosing", lambda folder: build_market(new_workspace(folder))))


@pytest.fixture(scope="session")
def skus(market):
    """By racket id."""
    with market.read() as connection:
        return dict(connection.execute("select racket_id, sku from catalogue.offers").fetchall())


@pytest.fixture(scope="session")
def rackets(market, skus):
    """By SKU."""
    with market.read() as connection:
        return {skus[key]: racket for key, racket in read_catalogue(connection).rackets.items()}
