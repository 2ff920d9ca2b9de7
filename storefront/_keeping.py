"""What brings a buyer back: drops and their feeds, saved rackets, and the comparison."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from uuid import NAMESPACE_URL, uuid5

from storefront._files import File, Page
from storefront.catalogue import Racket
from storefront.pages import Pages


def files(pages: Pages) -> Iterator[Page | File]:
    dropped = [drop.racket_id for drop in pages.catalogue.drops]
    yield Page("drops/", "drops.html", racket_ids=dropped)
    yield Page("compare/", "compare.html", is_indexed=False)
    yield Page("saved/", "saved.html", is_indexed=False)
    yield from _for_scripts(pages)
    yield _site_feed(pages)
    yield from _withdrawn_feeds(pages)


def _for_scripts(pages: Pages) -> Iterator[File]:
    catalogue, language = pages.catalogue, pages.language
    moved = {path: target for path, target in catalogue.old_addresses.items() if target}
    rackets = list(pages._finder_entries.values())
    as_of = f"{catalogue.edition.as_of.isoformat(timespec='seconds')}Z"
    as_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    index = {"rackets": rackets, "moved": moved, "asOf": as_of}
    yield File(language.address("rackets.json"), as_json(index))
    # Any page can afford to fetch this, and so learn whether it needs rackets.json.
    slugs = [path.split("/")[1] for path in moved if path.startswith("rackets/")]
    kept = {"moved": slugs, "words": language.words["tray"]["script"]}
    yield File(language.address("kept.json"), as_json(kept))


def _site_feed(pages: Pages) -> File:
    url, language = pages.settings.site.url, pages.language

    def feed_id(name: str) -> str:
        return uuid5(NAMESPACE_URL, f"{url}{language.prefix}drops/{name}").urn

    feed = pages.render("atom.xml", "drops/", root=url, feed_id=feed_id)
    return File(language.address("drops/atom.xml"), feed)


def racket_feeds(pages: Pages) -> Iterator[File]:
    """Those of this share. A moved racket's is copied to its old addresses at publishing."""
    catalogue, feed = pages.catalogue, racket_feed_writer(pages)
    for racket in (catalogue.rackets[racket_id] for racket_id in catalogue.share):
        yield File(f"{pages.language.address(racket.path)}atom.xml", feed(racket.path, racket))


def _withdrawn_feeds(pages: Pages) -> Iterator[File]:
    feed = racket_feed_writer(pages)
    for path, target in pages.catalogue.old_addresses.items():
        if not target and path.startswith("rackets/"):
            yield File(f"{pages.language.address(path)}atom.xml", feed(path, None))


def racket_feed_writer(pages: Pages) -> Callable[[str, Racket | None], str]:
    """Gives the feed at a path, of a racket or of one that is withdrawn."""
    catalogue, language, url = pages.catalogue, pages.language, pages.settings.site.url
    rows = {row["racket_id"]: row for row in catalogue.rows("racket_feeds")}
    # A withdrawn racket has no day of its own, and today's would change at every build.
    today = catalogue.edition.as_of.date()
    first_day = min((row["updated_day"] for row in rows.values()), default=today)
    empty = {"drops": (), "updated_day": first_day}

    # A racket keeps its id when it is renamed, so no reader shows its drops twice.
    def feed_id(name: str) -> str:
        return uuid5(NAMESPACE_URL, f"{url}rackets/{language.code}/{name}").urn

    def feed(path: str, racket: Racket | None) -> str:
        name, title = (racket.racket_id, language.title(racket)) if racket else (path, None)
        values = {"name": name, "title": title, "feed": rows.get(name, empty), "feed_id": feed_id}
        return pages.render("racket/atom.xml", path, root=url, translations={}, **values)

    return feed
