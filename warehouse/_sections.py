"""The names of an analysis's sections, from the seed `analysis_sections`."""

from warehouse._rules import seed_rows


def _in_order_of(column: str) -> tuple[str, ...]:
    rows = [row for row in seed_rows("analysis_sections") if row[column]]
    return tuple(row["section"] for row in sorted(rows, key=lambda row: int(row[column])))


ON_THE_PAGE = _in_order_of("page_position")
OFFERED_TO_A_MODEL = _in_order_of("prompt_position")
RETIRED = tuple(name for name in ON_THE_PAGE if name not in OFFERED_TO_A_MODEL)
