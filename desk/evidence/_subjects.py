"""Pages that cannot be tied to one racket, and the operator's word on whose they are."""

from dataclasses import dataclass
from typing import Any

from desk.answers import record_rows
from ingest._reader.stored import is_built
from warehouse.connections import Connection, has_rows, rows
from warehouse.errors import PadelScoutError


@dataclass(frozen=True)
class PageQuestion:
    url: str
    title: str
    publisher: str
    page_date: Any
    is_list: bool
    claim_count: int
    quotes: list[str]
    # Each with its racket_id, racket_title, image_url and claim_count.
    candidates: list[dict[str, Any]]


def page_questions(connection: Connection) -> list[PageQuestion]:
    """Those on which the most claims wait come first."""
    if not (has_rows(connection, "research.claims") and is_built(connection)):
        return []
    found = rows(connection, "from gates.page_questions order by claim_count desc, url, title")
    return [PageQuestion(**row) for row in found]


def say_whose_page(
    connection: Connection, url: str, title: str, racket_ids: list[str], *, source: str = "desk"
) -> tuple[int, str]:
    """No racket says that it is none of the candidates. Returns the answer's id and summary."""
    asked = [each for each in page_questions(connection) if (each.url, each.title) == (url, title)]
    if not asked:
        raise PadelScoutError("That page has no open question. It may have been answered already.")
    names = {each["racket_id"]: each["racket_title"] for each in asked[0].candidates}
    if set(racket_ids) - names.keys():
        raise PadelScoutError("That racket is not among the page's candidates. Reload the page.")
    if len(racket_ids) > 1 and not asked[0].is_list:
        raise PadelScoutError("This page is about one racket. Choose one.")
    chosen = " and ".join(names[each] for each in racket_ids) or "none of its candidates"
    said = [
        {"url": url, "title": title, "racket_id": each, "is_about": each in racket_ids}
        for each in names
    ]
    summary = f"“{title[:80] or url[:80]}” is about {chosen}"
    return record_rows(connection, summary, "page_subjects", "subject_id", said, source)
