"""The only writer of promoted/guides.json. An import contract keeps scheduled jobs away from it."""

import os

from storefront._guides.promoted import (
    GuideChanges,
    PromotedGuides,
    find_guide_changes,
    guides_file,
)
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


def promote_guides(workspace: Workspace, agreed: GuideChanges) -> None:
    """Replaces the file in one step, and only with what the operator was shown."""
    file = guides_file(workspace)
    draft = file.with_suffix(".new")
    with workspace.lock("promote"), workspace.read() as connection:
        if find_guide_changes(workspace, connection) != agreed:
            raise PadelScoutError(
                "The guides changed while you were reading, so none was promoted. "
                "Run `padelscout promote` again."
            )
        file.parent.mkdir(exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as stream:
                stream.write(PromotedGuides(guides=agreed.chosen).model_dump_json(indent=1))
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
