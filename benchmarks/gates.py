"""What a verdict costs once thousands of pages are stored.

Run it as `python -m benchmarks.gates [WORKSPACE]`. It adds invented pages to a built workspace, or
to a generated market, inside a transaction that it never commits.
"""

import random
import statistics
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Sized
from functools import partial
from pathlib import Path

from benchmarks.market import Market
from benchmarks.measure import machine, padelscout, table
from ingest._reader.stored import built_reader
from research import verdicts
from research._landing import read_new_pages
from storefront.release.states import release_states
from warehouse import clock
from warehouse.connections import Connection, append, rows
from warehouse.workspace import Workspace

RACKETS, PAGES_A_RACKET, SENTENCES_A_PAGE = 400, 8, 60
_HOSTS = ("testeapadel.com", "padelmagazine.fr", "padelmarket.com", "blog.example")
_PROSE = (
    "we played with it for three weeks on indoor courts and the ball came off the face cleanly "
    "while Carbon layers kept control of each volley lob and smash in long rallies"
)
_CLAIMS = [
    ("It has a round shape.", "declared_specification", "shape", "round"),
    ("On our scale it weighed 355 g.", "measured_specification", "weight", "355"),
    ("It is very manoeuvrable.", "performance", "manoeuvrability", "high"),
]
_FIRST_ID = 1_000_000


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:]:
            workspace = Workspace.find(Path(sys.argv[1]))
        else:
            workspace, _ = Market(2000).prepare(Path(scratch), 1)
            padelscout("build", "--workspace", workspace.root)
        with workspace.write() as connection:
            figures, descriptions = _measure(workspace, connection), _descriptions(connection)
            connection.rollback()
            connection.begin()
    print(machine())
    table(["Question", "Stored pages", "Rows", "CPU seconds"], figures)
    table(["Unpunctuated descriptions", "Characters each", "CPU milliseconds"], descriptions)


def _descriptions(connection: Connection) -> list[list[object]]:
    """The same words as one description, and cut into ten. The least of several tries counts."""
    reader, chance = built_reader(connection), random.Random(0)
    words = " ".join([_PROSE, *(claim[0].rstrip(".") for claim in _CLAIMS)]).split()
    text = " ".join(chance.choices(words, k=5_000))[:10_000]
    figures: list[list[object]] = []
    for size in (1_000, 10_000):
        texts = [f"Sample 2026\n{text[start : start + size]}" for start in range(0, 10_000, size)]
        tries = timeit.repeat(
            partial(lambda each: list(map(reader.read, each)), texts),
            timer=time.process_time,
            number=1,
            repeat=15,
        )
        figures.append([len(texts), size, f"{min(tries) * 1000:.1f}"])
    return figures


def _measure(workspace: Workspace, connection: Connection) -> list[list[object]]:
    plain = "from catalogue.rackets where not is_ambiguous order by racket_id limit ?"
    rackets = rows(connection, plain, [RACKETS])

    def timed(label: str, pages: int, ask: Callable[[], Sized], tries: int = 5) -> list[object]:
        seconds = []
        for _ in range(tries):
            start = time.process_time()
            count = len(ask())
            seconds.append(time.process_time() - start)
        return [label, pages * PAGES_A_RACKET, count, f"{statistics.median(seconds):.2f}"]

    def one() -> list[dict[str, object]]:
        return verdicts.claims(connection, rackets[0]["racket_id"])

    def land() -> list[dict[str, object]]:
        read_new_pages(connection)
        return rows(connection, "select reading_id from reading.page_readings")

    _store(connection, 0, rackets[0])
    read_new_pages(connection)
    figures = [timed("One racket's claims", 1, one)]
    for number, racket in enumerate(rackets[1:], start=1):
        _store(connection, number, racket)
    figures.append(timed("Reading them as they land", len(rackets), land, tries=1))
    figures.append(timed("One racket's claims", len(rackets), one))
    figures.append(
        timed("Every claim", len(rackets), lambda: rows(connection, "from gates.claims"))
    )
    figures.append(
        timed("The Releases page", len(rackets), lambda: release_states(workspace, connection))
    )
    return figures


def _store(connection: Connection, number: int, racket: dict[str, str]) -> None:
    chance, words, now = random.Random(number), _PROSE.split(), clock.now()
    run = {"run_id": _FIRST_ID + number}
    bound = {name: racket[name] for name in ("racket_id", "identity_fingerprint", "racket_title")}
    append(connection, "research.runs", [run | bound | {"origin": "runner", "started_at": now}])
    ended = {"outcome": "limited_evidence", "reason": "Invented.", "finished_at": now}
    append(connection, "research.run_ends", [run | ended])
    texts, pages, sources, claims = [], [], [], []
    for page in range(PAGES_A_RACKET):
        page_id = _FIRST_ID + number * PAGES_A_RACKET + page
        prose = [f"Then {' '.join(chance.choices(words, k=18))}." for _ in range(SENTENCES_A_PAGE)]
        text = "\n".join([*prose, f"The {racket['racket_title']}.", *(c[0] for c in _CLAIMS)])
        stored = {"text_hash": str(page_id)}
        texts.append(stored | {"text": text, "aside_text": "", "hidden_text": ""})
        url = f"https://{_HOSTS[page % len(_HOSTS)]}/{page_id}"
        seen = run | {"observation_id": page_id}
        described = {"kind": "page", "status": "read", "url": url, "final_url": url}
        pages.append(seen | stored | described | {"title": racket["racket_title"], "seen_at": now})
        for place, (quote, claim_type, attribute, value) in enumerate(_CLAIMS):
            row_id = page_id * len(_CLAIMS) + place
            cited = run | {"source_id": row_id, "recorded_at": now}
            sources.append(cited | seen | {"quote": quote})
            claim = {"claim_type": claim_type, "attribute": attribute, "value": value}
            claims.append(cited | claim | {"claim_id": row_id})
    stored_rows = {"texts": texts, "observations": pages, "sources": sources, "claims": claims}
    for name, records in stored_rows.items():
        append(connection, f"research.{name}", records)


if __name__ == "__main__":
    main()
