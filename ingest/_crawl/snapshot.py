"""The whole shop after a crawl: what this run read, and what earlier runs read of the rest."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import polars as pl

from ingest._crawl.crawling import Crawl
from ingest._crawl.memory import Look
from ingest._crawl.page_items import Item
from ingest.batches import ROW, tidy
from ingest.bodies import Body
from ingest.documents import content_hash
from ingest.errors import FeedError, _RefusedError
from ingest.findings import EXAMPLES
from ingest.items import Reading
from warehouse.wording import counted

MARKS = {"read_in_run_id": pl.Int32, "is_page_unread": pl.Boolean}


def write_snapshot(crawl: Crawl, file: Path) -> Body:
    with file.open("w", encoding="utf-8") as lines:
        for look, item in _items(crawl):
            marks = {"read_in_run_id": look.run_id, "is_page_unread": look.state == "unread"}
            lines.write(json.dumps({"item": item} | marks, sort_keys=True) + "\n")
    return Body.of(file)


def with_marks(reading: Reading, snapshot: Body) -> Reading:
    """Says of each item whether this run saw it, or only remembers it."""
    with snapshot.open() as lines:
        rows = [[row[name] for name in MARKS] for row in map(json.loads, lines)]
    marks = pl.DataFrame(rows, MARKS, orient="row").with_row_index(ROW, 1).cast({ROW: pl.Int64})
    return replace(reading, items=reading.items.join(marks, ROW, "left", maintain_order="left"))


def require_a_sighting(crawl: Crawl) -> None:
    """A run that saw no product must not pass for a look at the shop."""
    looks = crawl.looks.values()
    if any(
        look.state == "read" or (look.state == "gone" and _had_items(look, crawl)) for look in looks
    ):
        return
    is_left_for_later = crawl.waiting and any(look.items for look in crawl.memory.pages.values())
    if is_left_for_later and any(look.state != "unread" for look in looks):
        return
    account = "".join(f" {remark}." for remark in remarks(crawl))
    if crawl.refusals and all(look.state == "unread" for look in looks):
        raise _RefusedError.of_programs(f"No product page could be read.{account}")
    if not crawl.urls:
        raise FeedError(
            "unreadable", f"The sitemap lists no page. Check the location and only_pages.{account}"
        )
    tried = f"Of {counted(len(looks), 'page')} tried, none"
    if any(look.state == "unread" for look in looks):
        raise FeedError("unreadable", f"{tried} gave a price that can be relied on.{account}")
    raise FeedError(
        "unreadable",
        f"{tried} has schema.org data with a product's price.{account} If the shop was down, try "
        "again. If it adds its prices by script, ask it for a feed.",
    )


def lost_items(crawl: Crawl, before: pl.DataFrame) -> list[int]:
    """Of the last good run's items, those whose page this crawl found gone or could not read."""
    lost = [look.url for look in crawl.looks.values() if look.state != "read"]
    pages = (crawl.memory.pages[url] for url in lost if url in crawl.memory.pages)
    skus = [tidy(item["sku"]) for page in pages for item in page.items]
    is_lost = pl.col("sku").is_in(skus) | pl.col("sku").str.replace("#[^#]*$", "").is_in(skus)
    return before.filter(is_lost)["item_id"].to_list() if skus else []


def remarks(crawl: Crawl) -> list[str]:
    unread: dict[str | None, list[str]] = defaultdict(list)
    for look in crawl.looks.values():
        if look.state == "unread":
            unread[look.cause].append(urlsplit(look.url).path[:80])
    found = [
        f"{counted(len(paths), 'page')} not read: {cause} ({'; '.join(paths[:EXAMPLES])})"
        for cause, paths in sorted(unread.items(), key=lambda pair: -len(pair[1]))
    ]
    found += [f"{counted(n, 'page')} not asked for: {cause}" for cause, n in crawl.skipped.items()]
    if gone := sum(
        look.state == "gone" and _had_items(look, crawl) for look in crawl.looks.values()
    ):
        found.append(f"{counted(gone, 'page')} gone")
    if troubles := crawl.listed.troubles:
        found.append(
            f"{counted(len(troubles), 'sitemap file')} not read: {troubles[0].rstrip('.')}"
        )
    if crawl.waiting and crawl.stopped_by:
        found.append(f"{counted(crawl.waiting, 'page')} left for the next run: {crawl.stopped_by}")
    return found


def _had_items(look: Look, crawl: Crawl) -> bool:
    return look.url in crawl.memory.pages and bool(crawl.memory.pages[look.url].items)


def _items(crawl: Crawl) -> Iterator[tuple[Look, Item]]:
    """One product may stand on several pages, as after a redirect or in each language."""
    pages = [crawl.looks.get(url) or crawl.memory.pages.get(url) for url in crawl.urls]
    stated = [(look, item) for look in pages if look for item in look.items]
    languages: dict[object, str | None] = {}
    speakers: dict[object, Look] = {}
    for look, item in stated:
        # Use the sitemap's first language, so that a product keeps its title from run to run.
        if languages.setdefault(_product(item)[:2], look.language) == look.language:
            other = speakers.setdefault(_product(item), look)
            speakers[_product(item)] = max(other, look, key=_authority)
    for look, item in stated:
        if speakers.get(_product(item)) is look:
            # Things that share a SKU, and differ, are landed as SKU#id.
            variant = content_hash(repr(_product(item)[2:]).encode())[:8]
            yield look, item | {"variant_id": variant}


def _product(item: Item) -> tuple[str, ...]:
    return tuple(item.get(name, "").lower() for name in ("sku", "currency", "title", "condition"))


def _authority(look: Look) -> tuple[bool, int, bool]:
    """The latest reading, and of those the product's own address before one that leads to it."""
    return look.run_id is None, look.run_id or 0, look.url == look.final_url
