"""The items that a crawl of a shop's pages found. The crawl writes them, one JSON object a line."""

import json
from collections.abc import Iterator, Sequence

import polars as pl

from ingest import batches
from ingest.bodies import Body
from ingest.findings import Findings
from warehouse.settings.feeds import FeedSettings


def read(bodies: Sequence[Body], feed: FeedSettings, findings: Findings) -> Iterator[pl.DataFrame]:
    findings.layout = "schema.org data on product pages"
    for body in bodies:
        with body.open() as lines:
            yield from batches.from_records(json.loads(line)["item"] for line in lines)
