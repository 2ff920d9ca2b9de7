"""The guides in promoted/, held against the record. Nothing here writes to promoted/."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyarrow
from pydantic import BaseModel, ConfigDict

from storefront._guides.naming import operators_titles, paths
from storefront.release.documents import _read_document
from warehouse.connections import Connection
from warehouse.workspace import Workspace


class PromotedGuides(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1
    # Each filter, with its row of `operator.guide_choices`.
    guides: dict[str, int] = {}


@dataclass(frozen=True)
class GuideChanges:
    """What promoting would change."""

    # All that the file would hold.
    chosen: dict[str, int]
    added: list[str]
    removed: list[str]
    # Filters that the file holds and the record never chose. No site has shown them.
    unrecorded: list[str]

    def __len__(self) -> int:
        return len(self.added) + len(self.removed) + len(self.unrecorded)


def guides_file(workspace: Workspace) -> Path:
    return workspace.promoted / "guides.json"


def standing_guides(workspace: Workspace, connection: Connection) -> tuple[list[str], list[str]]:
    """The filters that may be shown, and a note for any that the operator never chose."""
    promoted = _read(workspace)
    choices = "select filter, guide_choice_id from operator.guide_choices where is_chosen"
    recorded = set(connection.execute(choices).fetchall())
    standing = sorted(key for key, choice_id in promoted.items() if (key, choice_id) in recorded)
    note = (
        f"{guides_file(workspace)} holds a guide that the warehouse did not record, so it is not "
        "shown. `padelscout promote` mends the file."
    )
    return standing, [note] if len(standing) < len(promoted) else []


def find_guide_changes(workspace: Workspace, connection: Connection) -> GuideChanges:
    chosen: dict[str, int] = {}
    # A build by an earlier release lacks the view, and then nothing was ever chosen.
    if connection.execute("from operator.guide_choices limit 1").fetchall():
        query = "select filter, guide_choice_id from guides.choices where is_chosen order by 1"
        chosen = dict(connection.execute(query).fetchall())
    standing = set(standing_guides(workspace, connection)[0])
    return GuideChanges(
        chosen,
        added=sorted(chosen.keys() - standing),
        removed=sorted(standing - chosen.keys()),
        unrecorded=sorted(_read(workspace).keys() - standing - chosen.keys()),
    )


def describe_changes(
    connection: Connection, changes: GuideChanges, currency: str
) -> list[tuple[str, str]]:
    """A heading for each, and a line that starts with - or +."""
    titles = operators_titles(connection, changes.added + changes.removed, currency)
    lists = read_lists(connection, changes.added).to_pylist() if changes.added else []
    added = [
        (
            f"The guide “{titles[row['filter']]}”: add",
            f"+ The rackets that fit {row['filter']} each day, which are now "
            f"{len(row['racket_ids']):,}.",
        )
        for row in lists
    ]
    removed = [
        (f"The guide “{titles[key]}”: remove", "- Its address will lead to the finder.")
        for key in changes.removed
    ]
    strays = [("A guide that was never chosen: remove", f"- {key}") for key in changes.unrecorded]
    return added + removed + strays


def read_lists(
    connection: Connection, filters: Collection[str], view: str = "guides.choices"
) -> pyarrow.Table:
    """The table `guides` of the public database, for these filters."""
    table = connection.sql(
        f"select filter, racket_ids, min_listed, most_described, most_listed from {view} "
        "where list_contains(cast(? as varchar[]), filter) order by filter",
        params=[list(filters)],
    ).to_arrow_table()
    named = paths(table["filter"].to_pylist())
    return table.append_column("path", pyarrow.array(named.values(), pyarrow.string()))


def _read(workspace: Workspace) -> dict[str, int]:
    return _read_document(guides_file(workspace), PromotedGuides).guides
