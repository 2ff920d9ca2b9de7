"""Spend a run's budget on a shop's pages: first the new ones, then those seen longest ago."""

import re
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ingest._crawl.looking import look_at, unread
from ingest._crawl.memory import Look, Memory
from ingest._crawl.sitemap_walk import Listed, is_wanted, listed_pages
from ingest._web.addresses import FetchError
from ingest._web.fetcher import AskedToWaitError
from ingest._web.shop_fetcher import ShopFetcher
from ingest.errors import FeedError, _RefusedError
from ingest.locations import Location
from warehouse.settings.feeds import FeedSettings

REFUSALS = ("robots", "http_401", "http_403", "http_429", "http_451")

_PASSING_TROUBLE = ("timeout", "network", "http_408", "http_429", "http_5")
_MOST_FAILURES_IN_A_ROW = 20
_MOST_SLOWDOWNS = 4
_RACKET_WORDS = re.compile(r"padel|\bpal(?:et)?as?\b|ra(?:ck|qu|cch)et", re.IGNORECASE)
_NO_PRODUCT_REST = timedelta(days=7)


@dataclass
class Crawl:
    """One run's looks, and what it left for the next."""

    memory: Memory
    listed: Listed
    # Each page that counts for this run: those of the sitemap in its order, then those it dropped.
    urls: list[str]
    looks: dict[str, Look] = field(default_factory=dict)
    # How many pages were due and not reached, and why.
    waiting: int = 0
    stopped_by: str = ""
    # By cause, the pages that were never asked for.
    skipped: dict[str, int] = field(default_factory=dict)
    # How often the shop turned a request away.
    refusals: int = 0


def crawl(location: Location, feed: FeedSettings, memory: Memory, stop: threading.Event) -> Crawl:
    assert location.url
    deadline = time.monotonic() + feed.crawl_seconds
    fetcher = ShopFetcher(location, feed, stop.wait)

    def has_time() -> bool:
        return time.monotonic() < deadline and not stop.is_set()

    try:
        listed = listed_pages(fetcher, location.url, feed.only_pages, has_time)
    except FetchError as error:
        raise _no_sitemap(error) from None
    # A page that leaves the sitemap is asked for until the shop says that it is gone.
    dropped = [u for u, look in memory.pages.items() if look.items and u not in listed.pages]
    urls = [*listed.pages, *(url for url in dropped if is_wanted(url, feed.only_pages))]
    found = Crawl(memory, listed, [url for url in urls if location.hide_secrets(url) == url])
    queue = deque(_due(found, fetcher))
    budget, failures, slowdowns = feed.max_pages, 0, 0
    while queue and not found.stopped_by:
        url = queue.popleft()
        is_retry = url in found.looks
        budget -= 1
        try:
            found.looks[url], failures = look_at(url, fetcher, location, feed, memory), 0
        except FetchError as error:
            found.looks[url] = unread(url, _cause(error), memory)
            found.refusals += error.cause in REFUSALS
            is_passing = error.cause.startswith(_PASSING_TROUBLE)
            failures += is_passing or error.cause in REFUSALS
            queue += [url] if is_passing and not is_retry and not memory.sample else []
            if error.cause == "http_429" and (slowdowns := slowdowns + 1) <= _MOST_SLOWDOWNS:
                fetcher.slow_down()
            if isinstance(error, AskedToWaitError):
                found.stopped_by = str(error).rstrip(".")
            elif failures >= _MOST_FAILURES_IN_A_ROW:
                found.stopped_by = f"{failures} pages in a row failed"
        if not found.stopped_by and not (budget and has_time()):
            found.stopped_by = f"{'crawl_seconds' if budget else 'max_pages'} was reached"
    found.waiting += sum(url not in found.looks for url in queue)
    return found


def _due(found: Crawl, fetcher: ShopFetcher) -> list[str]:
    memory, due = found.memory, []
    for url in found.urls:
        before = memory.pages.get(url)
        try:
            fetcher.require_allowed(url)
        except FetchError as error:
            if before and before.items:
                found.looks[url] = unread(url, _cause(error), memory)
            else:
                found.skipped[_cause(error)] = found.skipped.get(_cause(error), 0) + 1
            found.refusals += error.cause in REFUSALS
            continue
        if not (before and _rests(before, found)):
            due.append(url)
    if memory.sample and len(due) > memory.sample:
        found.waiting = len(due) - memory.sample
        likely = dict.fromkeys(_spread(list(filter(names_a_racket, due)), memory.sample // 2))
        others = [url for url in due if url not in likely]
        return [*likely, *_spread(others, memory.sample - len(likely))]
    due.sort(key=lambda url: not names_a_racket(url))
    return sorted(due, key=lambda url: _place_in_line(memory.pages.get(url), memory))


def names_a_racket(url: str) -> bool:
    """Only a hint, so that in a large general shop the rackets are found first."""
    return bool(_RACKET_WORDS.search(url.split("/", 3)[-1]))


def _spread(urls: list[str], count: int) -> list[str]:
    count = min(count, len(urls))
    return [urls[step * len(urls) // count] for step in range(count)]


def _rests(look: Look, found: Crawl) -> bool:
    entry = found.listed.pages.get(look.url)
    has_changed = entry and entry.modified_at and entry.modified_at > look.looked_at
    is_recent = found.memory.now - look.looked_at < _NO_PRODUCT_REST
    # A run that found no product at all may have met a maintenance page.
    return look.state == "no_product" and look.is_of_good_run and is_recent and not has_changed


def _place_in_line(look: Look | None, memory: Memory) -> tuple[bool, datetime, bool]:
    """Pages that hold no racket get what is left. Of one run's pages, the failed ones come last."""
    if not look:
        return False, datetime.min, False
    is_other_goods = bool(look.items) and all(i["sku"] in memory.other_goods for i in look.items)
    return is_other_goods or look.state == "no_product", look.looked_at, look.state == "unread"


def _cause(error: FetchError) -> str:
    if error.cause.startswith("http_"):
        return f"the shop answered {error.cause.removeprefix('http_')}"
    return {
        "robots": "robots.txt forbids it",
        "other_host": "it leads to another host",
        "timeout": "no answer within timeout_seconds",
        "network": "the connection failed",
        "too_large": "it is too large",
        "redirects": "it redirects too often",
    }.get(error.cause, error.cause.replace("_", " "))


def _no_sitemap(error: FetchError) -> FeedError:
    if error.cause in REFUSALS:
        return _RefusedError.of_programs(f"Its sitemap could not be read. {error}")
    if error.cause in ("too_large", "entities", "malformed", "wrong_format"):
        trouble = "It is not a sitemap." if error.cause == "wrong_format" else str(error)
        return FeedError(
            "over_limit" if error.cause == "too_large" else "unreadable",
            f"The location could not be read as a sitemap. {trouble} `padelscout preview` finds "
            "one from the shop's front page.",
        )
    return FeedError(
        "unreachable", f"The sitemap could not be read. {error} If this lasts, check the location."
    )
