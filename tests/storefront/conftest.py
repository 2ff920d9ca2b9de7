import pytest

from tests.storefront.browsing import browse, serve


@pytest.fixture(scope="module")
def address(demo):
    with serve(demo) as address:
        yield address


@pytest.fixture
def page(browser, address):
    with browse(browser, address) as page:
        yield page
