"""A release as plain lines, for the operator to read and compare. All that is public is in one."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from storefront.release.documents import Analysis, Fact, Source

_GAPS = {
    "official_evidence_absent": "Nothing from the maker's own site",
    "independent_performance_evidence_absent": "No tester's word on how it plays",
}
_HEADINGS = {"glance": "At a glance", "maker": "The maker's word", "suitability": "Whom it suits"}
_SETTLED = {
    "maker": "The maker settles it",
    "majority": "The majority settles it",
    None: "It is open",
}


@dataclass(frozen=True)
class Line:
    # Empty for what is said about the research, and not about the racket.
    heading: str
    text: str
    band: str = ""
    sources: tuple[Source, ...] = ()
    # A model's sentence or a publisher's score, which is what the operator should read first.
    is_analysis: bool = False

    def __str__(self) -> str:
        publishers = ", ".join(sorted({source.publisher for source in self.sources}))
        return f"{self.text} [{self.band}: {publishers}]" if self.band else self.text

    @property
    def words(self) -> tuple[str, str]:
        """What stays the same when its pages are read again."""
        return self.heading, str(self)


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "kept"]
    line: Line


def lines(analysis: Analysis | None) -> list[Line]:
    return list(_lines(analysis)) if analysis else []


def compare(before: Analysis | None, after: Analysis | None) -> list[Change]:
    """What goes, and then every line of the later one."""
    old, new = lines(before), lines(after)
    old_words, new_words = ({line.words for line in side} for side in (old, new))
    return [Change("removed", line) for line in old if line.words not in new_words] + [
        Change("kept" if line.words in old_words else "added", line) for line in new
    ]


def quotes(analysis: Analysis | None) -> list[str]:
    """One line for each page that is quoted."""
    pages: defaultdict[str, set[str]] = defaultdict(set)
    for source in (source for line in lines(analysis) for source in line.sources):
        pages[f"{source.publisher}, {source.url}"].add(f"“{source.quote}”")
    return [f"Quotes {page}: {' '.join(sorted(said))}" for page, said in sorted(pages.items())]


def digest(analysis: Analysis | None) -> str:
    """Tells whether a page that the operator saw is still what would be frozen."""
    return _hash(analysis.model_dump_json(exclude_defaults=True)) if analysis else ""


def words_digest(analysis: Analysis) -> str:
    """The same for two readings that differ only in their dates and quotes."""
    return _hash(repr(sorted(line.words for line in _lines(analysis))))


def gap_in_words(gap: str) -> str:
    return _GAPS.get(gap, _spaced(gap).capitalize())


def _lines(analysis: Analysis) -> Iterator[Line]:
    for section, sentences in analysis.blocks.items():
        heading = _HEADINGS.get(section, _spaced(section).capitalize())
        for sentence in sentences:
            yield Line(heading, sentence.text, sentence.band, tuple(sentence.sources), True)
    for fact in analysis.scores:
        yield replace(_fact_line("Scores", "Score for ", fact), is_analysis=True)
    for fact in analysis.makers_word:
        yield _fact_line(_HEADINGS["maker"], "The maker says, ", fact)
    for account in analysis.disagreements:
        heading = (
            f"Sources disagree on {_spaced(account.attribute)}. {_SETTLED[account.settled_by]}"
        )
        for side in account.sides:
            yield _fact_line(heading, "One side, ", side)
    for fact in analysis.verified:
        measured = "measured " if fact.claim_type == "measured_specification" else ""
        yield _fact_line("Specifications", f"Verified {measured}", fact)
    for fact in analysis.stated:
        yield _fact_line("Specifications", "From one source, ", fact)
    if not analysis.sentences:
        yield Line("", "Limited evidence: no analysis." if analysis.has_run else "No analysis yet.")
    yield from (Line("", f"{gap_in_words(gap)}.") for gap in analysis.gaps)
    for attribute in analysis._unquoted_disputes:
        yield Line("", f"Sources disagree on: {_spaced(attribute)}.")


def _fact_line(heading: str, opening: str, fact: Fact) -> Line:
    stated = _spaced(f"{fact.attribute}: {fact.value}{', hedged' if fact.is_hedged else ''}")
    return Line(heading, opening + stated, fact.band, fact.sources)


def _spaced(code: str) -> str:
    return code.replace("_", " ")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
