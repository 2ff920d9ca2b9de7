"""The pages that are known with no search, and the copies of them that the record holds."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from research.evidence import stored_observation
from research.pages import Page, normalise
from warehouse.connections import Connection, rows

# A fault that may be gone tomorrow, unlike a 404 or a robots.txt that forbids the page.
MAY_PASS = re.compile(r"dns|network|timeout|robots_unreadable|http_(408|429|5..)")
_RETRY_AFTER = timedelta(hours=20)


@dataclass(frozen=True)
class KnownPage:
    url: str
    host: str
    origin: str


@dataclass(frozen=True)
class Look:
    """The latest look at a URL, on whichever racket's behalf."""

    run_id: int
    url: str
    seen_at: datetime
    cause: str | None

    def is_fresh(self, now: datetime, reread_days: int) -> bool:
        may_pass = MAY_PASS.fullmatch(self.cause or "")
        return now - self.seen_at < (_RETRY_AFTER if may_pass else timedelta(days=reread_days))

    def page(self, connection: Connection) -> Page:
        seen = stored_observation(connection, self.run_id, self.url)
        assert seen is not None
        return seen.page


def known_pages(connection: Connection, racket_id: str | None = None) -> dict[str, list[KnownPage]]:
    """By racket, the likeliest to tell something first."""
    found = rows(
        connection,
        "from eligibility.known_pages where coalesce(racket_id = ?, true) order by turn, url",
        [racket_id],
    )
    pages = defaultdict(list)
    for row in found:
        pages[row["racket_id"]].append(KnownPage(normalise(row["url"]), row["host"], row["origin"]))
    return pages


def latest_looks(connection: Connection) -> dict[str, Look]:
    """By URL. One that the watch has found since does not count, as its page has changed."""
    found = rows(
        connection,
        """
        select run_id, url, seen_at, cause
        from research.observations as seen
        where kind = 'page' and not exists (
            from watch.leads where leads.url = seen.url and leads.found_at > seen.seen_at
        )
        qualify row_number() over (partition by url order by seen_at desc, observation_id) = 1
        """,
    )
    return {row["url"]: Look(**row) for row in found}
