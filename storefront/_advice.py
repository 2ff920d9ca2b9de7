"""The adviser."""

from collections.abc import Iterator

from storefront._files import File, Page
from storefront.pages import Pages


def files(pages: Pages) -> Iterator[Page | File]:
    yield from ()
