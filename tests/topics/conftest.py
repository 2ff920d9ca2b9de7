import csv

import pytest

HEADER = ["Top queries", "Clicks", "Impressions", "CTR", "Position"]


@pytest.fixture(scope="session")
def write_queries():
    """write_queries(file, {query: (impressions, position)}), as Search Console would."""

    def write(file, queries):
        with file.open("w", encoding="utf-8", newline="") as opened:
            rows = [[query, 1, seen, "1%", place] for query, (seen, place) in queries.items()]
            csv.writer(opened).writerows([HEADER, *rows])
        return file

    return write
