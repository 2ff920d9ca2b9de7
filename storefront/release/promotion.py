"""The only writer of promoted/. An import contract keeps every scheduled job away from it."""

import os
from pathlib import Path

from pydantic import BaseModel

from storefront._guides.promoted import (
    GuideChanges,
    PromotedGuides,
    find_guide_changes,
    guides_file,
)
from storefront.release.difference import Difference, find_difference
from storefront.release.documents import Promoted, promoted_file
from warehouse._currency import require_recorded_currency
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


def promote(workspace: Workspace, agreed: Difference) -> None:
    """Replaces the file in one step, and only with what the operator was shown."""
    with workspace.lock("promote"), workspace.read() as connection:
        require_recorded_currency(connection, workspace.settings().currency)
        if find_difference(workspace, connection) != agreed:
            raise PadelScoutError(
                "The research changed while you were reading, so nothing was promoted. "
                "Run `padelscout promote` again."
            )
        _replace(promoted_file(workspace), Promoted(releases=agreed.releases))


def _promote_guides(workspace: Workspace, agreed: GuideChanges) -> None:
    with workspace.lock("promote"), workspace.read() as connection:
        if find_guide_changes(workspace, connection) != agreed:
            raise PadelScoutError(
                "The guides changed while you were reading, so none was promoted. "
                "Run `padelscout promote` again."
            )
        _replace(guides_file(workspace), PromotedGuides(guides=agreed.chosen))


def _replace(file: Path, document: BaseModel) -> None:
    draft = file.with_suffix(".new")
    file.parent.mkdir(exist_ok=True)
    try:
        with draft.open("w", encoding="utf-8") as stream:
            stream.write(document.model_dump_json(indent=1))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
