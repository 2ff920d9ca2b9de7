"""One guide's page, straight from the warehouse, for the operator to look at."""

from dataclasses import replace

from storefront._editorial import read_editorial_if_sound
from storefront._guides.listing import read_guides
from storefront._guides.promoted import read_lists
from storefront._guides.writing import guide_page
from storefront.catalogue import read_catalogue
from storefront.pages import Pages, with_analyses
from storefront.release.documents import by_racket, read_promoted
from storefront.release.withdrawal import withdrawn
from warehouse.connections import Connection
from warehouse.workspace import Workspace


def guide_preview(
    workspace: Workspace, connection: Connection, guide_filter: str, *, root: str, code: str = ""
) -> str | None:
    """In the language `code`, or the site's first. None unless the filter is chosen or offered."""
    lists = read_lists(connection, [guide_filter])
    if not len(lists):
        lists = read_lists(connection, [guide_filter], "guides.previews")
    if not len(lists):
        return None
    gone = withdrawn(connection)
    analyses = by_racket({k: each for k, each in read_promoted(workspace).items() if k not in gone})
    catalogue = read_catalogue(connection, share=slice(0))
    catalogue = replace(catalogue, _tables={**catalogue._tables, "guides": lists}, _rows={})
    settings = workspace.settings()
    editorial = read_editorial_if_sound(workspace.root, settings)
    # The operator's own visit is none for their analytics, and the desk runs no foreign script.
    site = settings.site.model_copy(update={"head": None})
    pages = Pages(
        with_analyses(catalogue, analyses),
        settings.model_copy(update={"site": site}),
        editorial=editorial,
        language=next((each for each in editorial.languages if each.code == code), None),
    )
    [guide] = read_guides(pages)
    page = guide_page(guide, pages, analyses)
    return pages.render(page.template, page.path, root=root, is_indexed=False, **page.values)
