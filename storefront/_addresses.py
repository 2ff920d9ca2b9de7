"""Record the addresses that go public, and keep each answering once it is no longer a page."""

import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from storefront._editorial import Editorial
from storefront._keeping import racket_feed_writer
from storefront._weight import DETAILS
from storefront._written import Written
from storefront.catalogue import Catalogue
from storefront.pages import Pages, _in_each_language
from warehouse import clock, connections
from warehouse.connections import Connection
from warehouse.settings import Settings


class PublishedAddress(NamedTuple):
    address: str
    path: str
    language: str
    finder_query: str | None = None
    first_path: str | None = None
    second_path: str | None = None


class _Target(NamedTuple):
    path: str
    query: str = ""
    # False for a page that only stands in, such as the finder for a list.
    is_successor: bool = True


def read_addresses(connection: Connection) -> list[PublishedAddress]:
    """Each address, with the page that it last was."""
    found = connection.execute(
        f"select {', '.join(PublishedAddress._fields)} from raw.published_addresses "
        "qualify row_number() over (partition by address order by published_at desc, path) = 1"
    )
    return list(map(PublishedAddress._make, found.fetchall()))


def record_addresses(
    connection: Connection,
    written: Sequence[Written],
    catalogue: Catalogue,
    published: Sequence[PublishedAddress],
) -> None:
    known = {found[:3] for found in published}
    subjects = {row["path"]: row for table in ("lists", "pairs") for row in catalogue.rows(table)}
    subjects |= {row["path"]: {"finder_query": row["filter"]} for row in catalogue.rows("guides")}
    now = clock.now()
    new = [
        {name: subjects.get(page.path, {}).get(name) for name in PublishedAddress._fields}
        | {"address": page.address, "path": page.path, "language": page.language}
        | {"published_at": now}
        for page in written
        if (page.address, page.path, page.language) not in known
    ]
    connections.append(connection, "raw.published_addresses", new)


def english_pages(catalogue: Catalogue) -> list[Written]:
    """The pages of a site from before there were languages, which kept no list of them."""
    rackets = [racket.path for racket in catalogue.rackets.values()]
    paths = ["", "drops/", "compare/", "method/", *catalogue.brands, *rackets]
    return [Written(path, path, "en") for path in paths]


class Site:
    """A site in `folder`. `renamed` leads from rackets' other paths to those that it has."""

    def __init__(
        self,
        folder: Path,
        written: Sequence[Written],
        catalogue: Catalogue,
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        self._folder, self._catalogue = folder, catalogue
        self._taken = {page.address for page in written}
        self._addresses: dict[str, dict[str, str]] = defaultdict(dict)
        # The first language has the fewest folders in its address, and stands in for a lost one.
        for page in sorted(written, key=lambda page: page.address.count("/")):
            self._addresses[page.path][page.language] = page.address
        joined = {
            feed["own_path"]: shop["path"]
            for shop in catalogue.rows("shops")
            for feed in shop["feeds"]
        }
        self._moves = {**joined, **(renamed or {}), **catalogue.old_addresses}
        self._pairs = {
            frozenset((pair["first_path"], pair["second_path"])): pair["path"]
            for pair in catalogue.rows("pairs")
        }
        self._guides = {row["filter"]: row["path"] for row in catalogue.rows("guides")}

    def keep_answering(
        self, published: Sequence[PublishedAddress], settings: Settings, editorial: Editorial
    ) -> None:
        """Writes a redirect, or a word that the page is gone, at each address that has no file."""
        in_language = _in_each_language(self._catalogue, settings, editorial)
        for old in published:
            if old.address in self._taken:
                continue
            target, folder = self._target(old), self._folder / old.address
            address = self._address(target.path, old.language) if target else None
            if not (folder / "index.html").exists() and not folder.is_file():
                pages = in_language.get(old.language) or next(iter(in_language.values()))
                text = pages.render(
                    "moved.html" if target else "withdrawn.html",
                    old.path,
                    root="../" * old.address.count("/"),
                    translations={},
                    new_address=address,
                    query=target and target.query,
                )
                folder.mkdir(parents=True, exist_ok=True)
                (folder / "index.html").write_bytes(text.encode())
            if address is not None and target and target.is_successor:
                self._copy_feeds(target.path, address, folder)
        self._write_lost_feeds(published, in_language)

    def _write_lost_feeds(
        self, published: Sequence[PublishedAddress], in_language: Mapping[str, Pages]
    ) -> None:
        """A rollback can bring back a site from before a racket, or before its feed."""
        writers = {code: racket_feed_writer(pages) for code, pages in in_language.items()}
        rackets = {racket.path: racket for racket in self._catalogue.rackets.values()}
        for old in published:
            file = self._folder / old.address / "atom.xml"
            is_racket = old.path.startswith("rackets/") and old.path.count("/") == 2
            if is_racket and not file.exists() and file.parent.is_dir():
                write = writers.get(old.language) or next(iter(writers.values()))
                path = self._followed(old.path) or old.path
                file.write_bytes(write(path, rackets.get(path)).encode())

    def _address(self, path: str, language: str) -> str:
        versions = self._addresses[path]
        return versions.get(language, next(iter(versions.values())))

    def _followed(self, path: str) -> str | None:
        if path in self._addresses:
            return path
        moved = self._moves.get(path)
        return moved if moved in self._addresses else None

    def _target(self, old: PublishedAddress) -> _Target | None:
        if (path := self._followed(old.path)) is not None:
            return _Target(path)
        if old.path.endswith(f"/{DETAILS}") and (
            path := self._followed(old.path.removesuffix(DETAILS))
        ):
            return _Target(path, is_successor=False)
        if old.first_path and old.second_path:
            return self._after_pair(self._followed(old.first_path), self._followed(old.second_path))
        section = old.path.partition("/")[0]
        if section == "guides" and old.finder_query in self._guides:
            return _Target(self._guides[old.finder_query])
        # Only a site that has lists has a finder that knows their filters.
        if old.finder_query and "lists/" in self._addresses:
            return _Target("", old.finder_query, is_successor=False)
        index = {"versus": "lists/", "guides": "lists/", "shops": "shops/"}.get(section)
        return _Target(index, is_successor=False) if index in self._addresses else None

    def _after_pair(self, first: str | None, second: str | None) -> _Target | None:
        """With one racket gone it leads nowhere, as the other's page would answer for both."""
        if not first or not second:
            return None
        if first == second:
            return _Target(first, is_successor=False)
        if path := self._pairs.get(frozenset((first, second))):
            return _Target(path)
        query = "&".join(f"r={path.split('/')[1]}" for path in (first, second))
        return _Target("compare/", query, is_successor=False)

    def _copy_feeds(self, path: str, address: str, old_folder: Path) -> None:
        """A feed reader or a script follows no redirect in HTML, so its file stays in place."""
        for file in (self._folder / address).glob("*.xml" if path else "rackets.json"):
            if old_folder.is_dir() and not (old_folder / file.name).exists():
                shutil.copyfile(file, old_folder / file.name)
