"""A feed whose reply names its next page in a header lands whole, or not at all."""

import pytest

from tests.ingest.network_feeds import as_json, daisycon_csv
from tests.ingest.sample_feeds import CATALOGUE


def paged(header, last=None):
    def answer(request):
        number = int(request.query.get("page", 0))
        rows = CATALOGUE[number : number + 1]
        following = f"/feed?page={number + 1}" if number < 3 else last
        named = {"Link": f'<{following}>; rel="next"', "X-Next-Url": following}[header]
        return (200, as_json(rows), {header: named} if following else {}) if rows else (404, b"")

    return answer


@pytest.mark.parametrize("header", ["Link", "X-Next-Url"])
def test_each_page_lands(ingested, serve, header):
    landed = ingested(b"", format="json", location=serve(paged(header)).url)

    assert [item["sku"] for item in landed.items] == [row["sku"] for row in CATALOGUE]


@pytest.mark.parametrize("last", ["/feed?page=1", "/feed?page=4", "http://[", "elsewhere"])
def test_pages_with_no_end_land_nothing(ingested, serve, last):
    other = serve(paged("Link"))
    server = serve(paged("X-Next-Url", other.url if last == "elsewhere" else last))

    landed = ingested(b"", format="json", location=server.url)

    assert (landed.items, other.requests) == ([], [])
    assert "page 5" in landed.message.lower()


def test_daisycons_table_is_not_read_as_googles(read):
    body = daisycon_csv(CATALOGUE)

    assert read(body, format="google")[0] == read(body, format="table")[0]
