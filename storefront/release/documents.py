"""A racket's research as a buyer sees it, read from the record or from promoted/."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from storefront.catalogue import Specification, Statement
from warehouse._rules import macro_list
from warehouse._sections import ON_THE_PAGE
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.wording import counted
from warehouse.workspace import Workspace

SECTIONS = ON_THE_PAGE
_BANDS_BY_CAUTION = macro_list("bands")
_Document = TypeVar("_Document", bound=BaseModel)


class _Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(_Frozen):
    publisher: str
    url: str
    quote: str
    language: str | None
    page_date: date | None
    seen_on: date


class Fact(_Frozen):
    claim_type: str
    attribute: str
    value: str
    band: str
    is_hedged: bool
    sources: tuple[Source, ...]

    @property
    def publishers(self) -> list[str]:
        return sorted({source.publisher for source in self.sources})


class Sentence(_Frozen):
    section: str
    text: str
    facts: tuple[Fact, ...]

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(source for fact in self.facts for source in fact.sources))

    @property
    def band(self) -> str:
        """A sentence is as firm as its weakest fact."""
        return min((fact.band for fact in self.facts), key=_BANDS_BY_CAUTION.index)


class _Disagreement(_Frozen):
    attribute: str
    # The side that was accepted, if any, comes first.
    sides: tuple[Fact, ...]
    settled_by: Literal["maker", "majority"] | None


class Analysis(_Frozen):
    """With no sentences, it is the state of limited evidence."""

    racket_id: str
    racket_name: str
    researched_on: date
    # False where evidence was gathered or submitted, and no model's run has finished.
    has_run: bool
    sentences: tuple[Sentence, ...]
    verified: tuple[Fact, ...]
    gaps: tuple[str, ...]
    disputed: tuple[str, ...]
    # Specifications that one family of publishers alone gives.
    stated: tuple[Fact, ...] = ()
    # Each is one publisher's.
    scores: tuple[Fact, ...] = ()
    # What the maker says it is for, where no sentence does.
    makers_word: tuple[Fact, ...] = ()
    disagreements: tuple[_Disagreement, ...] = ()

    @property
    def blocks(self) -> dict[str, list[Sentence]]:
        return {name: sentences for name, sentences in self._sections.items() if sentences}

    @property
    def _sections(self) -> dict[str, list[Sentence]]:
        """The empty ones too, as the page sets some of their lines itself."""
        return {name: [s for s in self.sentences if s.section == name] for name in SECTIONS}

    def _uncited(self, claim_type: str) -> list[Fact]:
        """Verified specifications whose quotes no other line opens onto."""
        cited = {fact for sentence in self.sentences for fact in sentence.facts}
        cited.update(side for account in self.disagreements for side in account.sides)
        return [f for f in self.verified if f.claim_type == claim_type and f not in cited]

    @property
    def _scores_by_publisher(self) -> dict[str, list[Fact]]:
        found: dict[str, list[Fact]] = {}
        for score in self.scores:
            found.setdefault(score.publishers[0], []).append(score)
        return found

    @property
    def _unquoted_disputes(self) -> list[str]:
        """Attributes in dispute of which there is no account, as in a release of format 1."""
        told = {account.attribute for account in self.disagreements}
        names = (name.removeprefix("not_for_") for name in self.disputed)
        return [name for name in dict.fromkeys(names) if name not in told]

    @property
    def specifications(self) -> dict[str, Specification]:
        """These take the place of what shops say. A measured sample is shown beside them."""
        declared = [fact for fact in self.verified if fact.claim_type == "declared_specification"]
        return {fact.attribute: _specification(fact) for fact in declared}

    @property
    def _stated_specifications(self) -> dict[str, Specification]:
        """These only fill a cell that is empty."""
        return {fact.attribute: _specification(fact, is_verified=False) for fact in self.stated}

    @property
    def summary(self) -> str:
        empty = "limited evidence" if self.has_run else "no analysis yet"
        kind = counted(len(self.sentences), "sentence") if self.sentences else empty
        stated = f", {len(self.stated)} from one source" if self.stated else ""
        scores = f", {counted(len(self.scores), 'score')}" if self.scores else ""
        return f"{kind}{scores}, {counted(len(self.verified), 'verified specification')}{stated}"


class Promoted(_Frozen):
    """The research in promoted/."""

    format: Literal[1] = 1
    releases: dict[str, Analysis] = {}


def _quotes_by_page(facts: Iterable[Fact], is_brief: bool = False) -> list[list[Source]]:
    """In brief, each fact has its first quote alone."""
    pages: dict[tuple[str, str], list[Source]] = {}
    for fact in facts:
        for source in fact.sources[: 1 if is_brief else None]:
            pages.setdefault((source.publisher, source.url), []).append(source)
    return list(pages.values())


def promoted_file(workspace: Workspace) -> Path:
    return workspace.promoted / "analyses.json"


def read_promoted(workspace: Workspace) -> dict[str, Analysis]:
    """By release id. Withdrawn releases are still here, as only `promote` may write."""
    return _read_document(promoted_file(workspace), Promoted).releases


def _read_document(file: Path, shape: type[_Document]) -> _Document:
    """A file of promoted/. One that is absent holds nothing."""
    try:
        return shape.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return shape()
    except ValidationError:
        raise PadelScoutError(
            f"{file} is damaged, or from a newer release. Delete it, and run `padelscout promote`."
        ) from None


def load_releases(connection: Connection, table: str = "research.releases") -> dict[str, Analysis]:
    found = connection.execute(f"select release_id, document from {table}").fetchall()
    return {release_id: Analysis.model_validate_json(document) for release_id, document in found}


def by_racket(releases: Mapping[str, Analysis]) -> dict[str, Analysis]:
    return {analysis.racket_id: analysis for analysis in releases.values()}


def _specification(fact: Fact, *, is_verified: bool = True) -> Specification:
    ends = fact.value.split("-") if fact.attribute == "weight" else []
    grams = [round(float(end)) for end in ends]
    return Specification(
        fact.attribute,
        fact.value,
        [Statement(fact.value, fact.publishers)],
        min(grams, default=None),
        max(grams, default=None),
        is_verified=is_verified,
    )
