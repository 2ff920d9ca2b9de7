"""The only writer of promoted/. An import contract keeps every scheduled job away from it."""

import os

from storefront.release.difference import Difference, find_difference
from storefront.release.documents import Promoted, promoted_file
from warehouse._currency import require_recorded_currency
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


def promote(workspace: Workspace, agreed: Difference) -> None:
    """Replaces the file in one step, and only with what the operator was shown."""
    file = promoted_file(workspace)
    draft = file.with_suffix(".new")
    with workspace.lock("promote"), workspace.read() as connection:
        require_recorded_currency(connection, workspace.settings().currency)
        if find_difference(workspace, connection) != agreed:
            raise PadelScoutError(
                "The research changed while you were reading, so nothing was promoted. "
                "Run `padelscout promote` again."
            )
        file.parent.mkdir(exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as stream:
                stream.write(Promoted(releases=agreed.releases).model_dump_json(indent=1))
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
