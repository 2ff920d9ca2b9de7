"""What the record remembers of each of a shop's pages."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

import duckdb

from ingest._crawl.page_items import Item
from ingest.documents import content_hash
from warehouse import connections
from warehouse.connections import Connection
from warehouse.feed_runs import RUNS

State = Literal["read", "no_product", "unread", "gone"]

_STORED = (
    "url",
    "state",
    "cause",
    "final_url",
    "etag",
    "last_modified",
    "settings_hash",
    "language",
)
_MEMORY = f"""
with looks as (
    select page_looks.*, runs.looked_at, runs.is_good
    from raw.page_looks inner join {RUNS} as runs using (run_id)
    where runs.retailer = $retailer and runs.looked_at <= $at
        -- A run that was refused or voided still shows which pages have had their turn.
        and (runs.is_good or page_looks.state in ('no_product', 'unread'))
),
pages as (
    select
        url,
        arg_max(state, (looked_at, run_id)) as state,
        max(looked_at) as looked_at,
        arg_max(is_good, (looked_at, run_id)) as is_of_good_run,
        arg_max(looks, (looked_at, run_id)) filter (state in ('read', 'gone')) as last
    from looks group by url
)
select
    url, state, looked_at, is_of_good_run, last.run_id, last.final_url, last.etag,
    last.last_modified, last.settings_hash, last.language, page_items.items
from pages left join raw.page_items on last.items_hash = page_items.items_hash
order by url
"""


@dataclass(frozen=True)
class Look:
    """A page as it was last seen. One that could not be read keeps what it had before."""

    url: str
    state: State
    looked_at: datetime
    # Why it could not be read.
    cause: str | None = None
    # The run that read its items. None for the run that is under way.
    run_id: int | None = None
    final_url: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    settings_hash: str | None = None
    language: str | None = None
    items: Sequence[Item] = ()
    is_of_good_run: bool = False


@dataclass(frozen=True)
class Memory:
    """What a crawl starts from."""

    now: datetime
    settings_hash: str = ""
    pages: dict[str, Look] = field(default_factory=dict)
    # The SKUs that the catalogue takes for shoes, bags and the like.
    other_goods: frozenset[str] = frozenset()
    # A preview reads so many pages, from all over the sitemap.
    sample: int | None = None


def recall(connection: Connection, retailer: str, at: datetime, settings_hash: str) -> Memory:
    rows = connections.rows(connection, _MEMORY, {"retailer": retailer, "at": at})
    pages = {row["url"]: Look(**row | {"items": json.loads(row["items"] or "[]")}) for row in rows}
    return Memory(at, settings_hash, pages, _other_goods(connection, retailer))


def remember(connection: Connection, looks: Sequence[tuple[int, Look]]) -> None:
    """Each look comes with its run. A page's items are stored once for as long as they stay."""
    rows, texts = [], {}
    for run_id, look in looks:
        text = json.dumps(look.items, ensure_ascii=False, sort_keys=True)
        items_hash = content_hash(text.encode()) if look.state == "read" else None
        texts[items_hash] = text
        stored = {name: getattr(look, name) for name in _STORED}
        rows.append(stored | {"run_id": run_id, "items_hash": items_hash})
    if not rows:
        return
    connections.append(connection, "raw.page_looks", rows)
    known = connection.execute("select items_hash from raw.page_items").fetchall()
    new = sorted(filter(None, texts.keys() - {items_hash for (items_hash,) in known}))
    connections.append(
        connection, "raw.page_items", [{"items_hash": each, "items": texts[each]} for each in new]
    )


def _other_goods(connection: Connection, retailer: str) -> frozenset[str]:
    query = "select sku from catalogue.listings where retailer = ? and kind != 'racket'"
    try:
        return frozenset(sku for (sku,) in connection.execute(query, [retailer]).fetchall())
    except duckdb.CatalogException:
        # Nothing has been built yet.
        return frozenset()
