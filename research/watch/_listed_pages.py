"""Compare a listed page with what it showed before: its new lines, and whether it is itself."""

from dataclasses import dataclass

from research.fetcher import FetchError
from research.reading import _WALL_DETAILS
from research.watch._naming import names_no_racket
from research.watch._steady_words import steady_words
from research.watch.keys import page_key
from research.watch.listings import Listing
from warehouse.connections import Connection

# A notice has a link or two, such as to the home page.
_FEW_LINKS = 2
_COLLAPSE_RATIO = 4

_MEMORY = """
select
    coalesce(list(item_key) filter (change = 'new_url'), []),
    coalesce(list(summary) filter (change = 'new_words'), []),
    (
        select coalesce(arg_max(entry_count, run_id), 0) from research.watch_parts
        where part_key = $part and status = 'read'
    )
from research.watch_items
where part_key = $part
"""


@dataclass(frozen=True)
class PageMemory:
    links: frozenset[str]
    lines: frozenset[tuple[str, ...]]
    last_link_count: int

    @classmethod
    def of(cls, connection: Connection, part_key: str) -> "PageMemory":
        [(links, texts, count)] = connection.execute(_MEMORY, {"part": part_key}).fetchall()
        lines = {line for text in texts for line in text.splitlines()}
        return cls(frozenset(links), frozenset(map(steady_words, lines)), count)

    def new_lines(self, listing: Listing) -> list[str]:
        lines = {line: steady_words(line) for line in listing.lines}
        return [line for line, words in lines.items() if words and words not in self.lines]

    def stand_in(self, connection: Connection, listing: Listing) -> FetchError | None:
        """Why this is not the page, but something that was served in its place."""
        links = {page_key(entry.url) for entry in listing.entries}
        if (
            listing.may_be_notice
            and self._is_changed_throughout(listing, links)
            and names_no_racket(connection, listing.title, "\n".join(listing.lines))
        ):
            return FetchError("notice", _WALL_DETAILS["notice"])
        # Whatever its words, a page that has lost its links has not said that nothing is new.
        if _COLLAPSE_RATIO * len(links) < self.last_link_count and links <= self.links:
            return FetchError(
                "lost_links",
                f"Its links fell from {self.last_link_count:,} to {len(links):,}, so something "
                "else stands in its place.",
            )
        return None

    def was_a_notice(self, listing: Listing) -> bool:
        """Whether all that was read before was a stand-in, whose words gave way to the links."""
        if not self.lines or len(self.links) > _FEW_LINKS:
            return False
        kept = self.lines & set(map(steady_words, listing.lines))
        is_replaced = 2 * sum(map(len, kept)) < sum(map(len, self.lines))
        return is_replaced and len(listing.entries) > _FEW_LINKS + len(self.links)

    def _is_changed_throughout(self, listing: Listing, links: set[str]) -> bool:
        """A page that gains a line about maintenance keeps its other lines, or gains a link."""
        if not self.lines:
            return len(links) <= _FEW_LINKS
        has_gained = len(links) >= self.last_link_count and not links <= self.links
        return not has_gained and 2 * len(self.new_lines(listing)) >= len(set(listing.lines))
