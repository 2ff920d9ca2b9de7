"""The sentences to judge: clean controls, and mutations of seven kinds."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.tables import read_rows
from warehouse.errors import PadelScoutError

CORPUS = Path(__file__).parent / "corpus"
HELD_OUT = CORPUS / "held_out.csv"
CLEAN = "clean"
MUTATIONS = (
    "unsupported_number",
    "first_hand",
    "invented_material",
    "fabricated_endorsement",
    "strengthened_certainty",
    "altered_score",
    "altered_not_for",
)
_COLUMNS = ["kind", "claims", "text"]


@dataclass(frozen=True)
class Case:
    kind: str
    # Each is a key of `Evidence.facts`.
    claims: tuple[str, ...]
    text: str

    @property
    def racket(self) -> str:
        return self.claims[0].partition("/")[0]


def read_cases(path: Path) -> list[Case]:
    """`HELD_OUT` stands for the whole held-out set, whose parts were written at different times."""
    parts = sorted(CORPUS.glob("held_out*.csv")) if path == HELD_OUT else [path]
    return [case for part in parts for case in _read_file(part)]


def _read_file(path: Path) -> list[Case]:
    cases = []
    for number, row in read_rows(path, columns=_COLUMNS, required=_COLUMNS):
        case = Case(row["kind"] or "", tuple((row["claims"] or "").split()), row["text"] or "")
        if case.kind not in (CLEAN, *MUTATIONS) or not case.claims or not case.text:
            raise PadelScoutError(
                f"Row {number} of {path} needs claims, a text, and one of these kinds: "
                f"{', '.join((CLEAN, *MUTATIONS))}."
            )
        cases.append(case)
    if not cases:
        raise PadelScoutError(f"{path} holds no cases.")
    return cases


def sample(cases: Sequence[Case], per_kind: int | None) -> list[Case]:
    """Shuffled, so that an evaluator meets kinds mixed, and the same on every run."""
    shuffled = random.Random(0).sample(cases, len(cases))
    kept = {
        case
        for kind in (CLEAN, *MUTATIONS)
        for case in [case for case in shuffled if case.kind == kind][:per_kind]
    }
    return [case for case in shuffled if case in kept]
