"""One racket's page, straight from the warehouse, for the operator to look at."""

from dataclasses import replace

from storefront._editorial import read_editorial_if_sound
from storefront._guides.publishing import read_shown
from storefront.catalogue import read_catalogue
from storefront.database import DATABASE_FILE, _is_from_an_earlier_release
from storefront.pages import Analysis, Pages, with_analyses
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

_NEIGHBOURS = """
    select other.racket_id
    from public.rackets as this, public.rackets as other
    where this.racket_id = ? and (
        other.series_id = this.series_id
        or other.racket_id in [alike.racket_id for alike in this.similar_rackets]
        or other.racket_id in (
            select other_racket_id from public.contrasts where racket_id = this.racket_id
        )
    )
"""


def racket_page(
    workspace: Workspace, racket_id: str, *, root: str, analysis: Analysis | None = None
) -> str:
    """Every link to the site, and every asset, is under `root`."""
    with workspace.read() as connection:
        if _is_from_an_earlier_release(connection):
            raise PadelScoutError("The last build is an earlier release's. Run `padelscout build`.")
        shown = [found for (found,) in connection.execute(_NEIGHBOURS, [racket_id]).fetchall()]
        if not shown:
            raise PadelScoutError(f"No racket has the id {racket_id!r} in the last build.")
        catalogue = read_catalogue(connection, only=shown)
    # The page's frame links to the guides once the live site has one.
    if guides := read_shown(workspace.public / DATABASE_FILE):
        catalogue = replace(catalogue, _tables={**catalogue._tables, "guides": guides}, _rows={})
    if analysis:
        catalogue = with_analyses(catalogue, {racket_id: analysis})
    settings = workspace.settings()
    # The operator's own visit is none for their analytics, and the desk runs no foreign script.
    site = settings.site.model_copy(update={"head": None})
    editorial = read_editorial_if_sound(workspace.root, settings)
    pages = Pages(catalogue, settings.model_copy(update={"site": site}), editorial=editorial)
    return pages.racket(catalogue.rackets[racket_id], analysis, root=root)
