import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def words(
    language: Annotated[
        str | None,
        typer.Argument(metavar="[LANGUAGE]", help="A code, such as es. Else the site's first."),
    ] = None,
    folder: WorkspaceOption = None,
) -> None:
    """Print every word of the site, as a file to start words/LANGUAGE.toml from."""
    from pydantic import ValidationError

    from storefront._word_files import as_toml
    from warehouse.errors import PadelScoutError
    from warehouse.settings.site import SiteSettings
    from warehouse.workspace import SETTINGS_FILE, Workspace

    is_in_one = folder or os.environ.get("PADELSCOUT_WORKSPACE") or Path(SETTINGS_FILE).is_file()
    workspace = Workspace.locate(folder) if is_in_one else None
    try:
        site = SiteSettings(languages=(language,)) if language else None
    except ValidationError:
        raise PadelScoutError(f"{language!r} is no language's code. Give one such as es.") from None
    site = site or (workspace.settings().site if workspace else SiteSettings())
    text = as_toml(site.languages[0], workspace.root if workspace else None)
    # TOML is UTF-8, whatever the terminal's encoding is.
    sys.stdout.buffer.write(text.encode())
