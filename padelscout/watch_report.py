"""The watch's digest and hand check as text, for the terminal and for notifications."""

import re
from collections.abc import Iterator
from pathlib import Path

from ingest.tables import read_rows
from padelscout.terminal import say
from research.watch.digest import Change, Digest
from research.watch.hand_check import REPORTED, HandCheck
from warehouse._text import decode_anyhow
from warehouse.errors import PadelScoutError
from warehouse.notifications import notify
from warehouse.settings import Settings
from warehouse.wording import counted

# A digest is read in a minute. The desk has the rest.
_LINES_A_SECTION = 5
_URL = re.compile(r"(https?://)?[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", re.IGNORECASE)


def show_digest(digest: Digest) -> None:
    run = digest.run
    when = f"{run['started_at']:%Y-%m-%d %H:%M} UTC"
    say(f"Watch {run['run_id']}, {when}: {digest.headline}.", style="bold")
    for heading, lines in _sections(digest):
        say(f"\n{heading}", style="bold")
        for line in lines:
            say(line)
    say(f"\n{digest.account}")


def send_digest(settings: Settings, digest: Digest, previous: Digest | None) -> None:
    """A quiet morning sends nothing, and a part that stays down is told once."""
    failed_before = {part["part_key"] for part in previous.failed_parts} if previous else set()
    if digest.changes or any(part["part_key"] not in failed_before for part in digest.failed_parts):
        blocks = ["\n".join([heading, *lines]) for heading, lines in _sections(digest)]
        title = f"{settings.site.name} watch: {digest.headline}"
        notify(settings.notify, title, "\n\n".join([*blocks, digest.account]))


def read_urls(file: Path) -> list[str]:
    """A URL a line, or any table with a column named url."""
    body = file.read_bytes()
    lines = decode_anyhow(body).splitlines()
    cells = [
        (number, re.sub(r'^"|"?[,;]*$', "", line.split()[0]))
        for number, line in enumerate(lines, start=1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    has_header = any(re.search(r"(?<![\w/?&=-])url(?![\w=-])", row, re.I) for row in lines[:3])
    if body.startswith(b"PK") or (has_header and cells and not _URL.fullmatch(cells[0][1])):
        table = read_rows(file, columns=["url"], required=["url"])
        cells = [(number, url) for number, row in table if (url := row["url"])]
    if wrong := [(number, cell) for number, cell in cells if not _URL.fullmatch(cell)]:
        raise PadelScoutError(
            f"Line {wrong[0][0]} of {file} is not a URL: {wrong[0][1][:80]!r}. Give one URL a "
            "line, or a table with a column named url."
        )
    if not cells:
        raise PadelScoutError(f"{file} holds no URL. Give one URL a line.")
    return [cell for _, cell in cells]


def show_hand_check(digest: Digest, check: HandCheck) -> None:
    found = sum(trace.step == REPORTED for trace in check.traces)
    run, urls = digest.run, counted(len(check.traces), "URL")
    heading = f"Watch {run['run_id']}, {run['started_at']:%Y-%m-%d}: {found:,} of your {urls}"
    say(f"{heading} had been reported.", style="bold")
    for trace in check.traces:
        say(f"- {trace.url}\n  {trace.step}: {trace.reason}")
    say(f"\nReported, and not on your list: {len(check.extra):,}", style="bold")
    for change in check.extra:
        say(f"- {change.title}" + (f"\n  {change.item['url']}" if change.item["url"] else ""))


def _sections(digest: Digest) -> Iterator[tuple[str, list[str]]]:
    for heading, changes in digest.sections:
        yield heading, _first([_entry(change) for change in changes])
    if because := digest.run["unjudged_because"]:
        yield "Why some are unjudged", [f"- {because}"]
    if digest.unseen:
        yield "Could not be seen", _first([f"- {line}" for line in digest.unseen])
    if digest.set_aside:
        counts = [f"{one['rule'].replace('_', ' ')} {one['count']:,}" for one in digest.set_aside]
        yield "Set aside", [f"- {', '.join(counts)}"]


def _entry(change: Change) -> str:
    item = change.item
    publisher = f"{item['publisher']}: " if item["publisher"] else ""
    heading = f"- {publisher}{change.title}" + " [unjudged]" * (item["matters"] is None)
    lines = [heading, change.facts, item["why"] and f"The model's view: {item['why']}", item["url"]]
    return "\n  ".join(" ".join(line.split()) for line in lines if line)


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - _LINES_A_SECTION
    rest = [f"- and {more:,} more, on the desk's Watch page"] if more > 0 else []
    return lines[:_LINES_A_SECTION] + rest
