"""Choose a guide's angle from the brief, and look at it. Promoting is the command line's alone."""

from babel import Locale
from starlette.responses import HTMLResponse, Response

from desk._guides import choose_guide, drop_guide
from desk.visit import NotFoundError, Visit, get, post
from research._topics.brief import read_brief
from storefront._guides.naming import operators_titles
from storefront._guides.preview import guide_preview
from storefront._guides.promoted import find_guide_changes, standing_guides
from storefront._guides.publishing import shown_guides
from storefront.database import DATABASE_FILE
from storefront.release._next_step import command
from warehouse.connections import rows

_MOST_ANGLES = 10
_MOST_SET_ASIDE = 25


def _show(visit: Visit) -> Response:
    workspace, settings = visit.workspace, visit.workspace.settings()
    with visit.read() as connection:
        guides = rows(connection, "from guides.choices order by guide_choice_id desc nulls last")
        promoted, _ = standing_guides(workspace, connection)
        changes = find_guide_changes(workspace, connection)
        brief = read_brief(connection, settings)
        angles = [each for each in brief.opportunities if each["verdict"] == "write"]
        set_aside = [each for each in brief.opportunities if each["verdict"] != "write"]
        most = len(angles) if "all" in visit.query else _MOST_ANGLES + len(changes.chosen)
        shown = [*guides, *angles[:most], *set_aside[:_MOST_SET_ASIDE]]
        titles = operators_titles(connection, [each["filter"] for each in shown], settings.currency)
    on_site = shown_guides(workspace.public / DATABASE_FILE)
    return visit.render(
        "guides.html",
        guides=guides,
        chosen=changes.chosen,
        promoted=promoted,
        on_site=on_site,
        finish=command(workspace, "promote --publish"),
        is_unfinished=bool(changes) or on_site != set(promoted),
        brief=brief,
        angles=angles[:most],
        angle_count=len(angles),
        set_aside=set_aside[:_MOST_SET_ASIDE],
        set_aside_count=len(set_aside),
        titles=titles,
        languages={
            code: Locale.parse(code, sep="-").english_name for code in settings.site.languages
        },
        currency=settings.currency,
    )


def _answer(visit: Visit) -> Response:
    currency = visit.workspace.settings().currency
    with visit.write() as connection:
        if "drop" in visit.form:
            answer_id, summary = drop_guide(connection, visit.form["drop"], currency)
        else:
            answer_id, summary = choose_guide(connection, visit.form.get("choose", ""), currency)
    return visit.redirect("/guides", f"{summary}.", undo=answer_id)


def _preview(visit: Visit) -> Response:
    guide_filter, code = visit.query.get("filter", ""), visit.query.get("language", "")
    with visit.read() as connection:
        page = guide_preview(visit.workspace, connection, guide_filter, root="/preview/", code=code)
    if page is None:
        raise NotFoundError("Neither the brief nor your guides have that angle.")
    return HTMLResponse(page)


ROUTES = [get("/guides", _show), post("/guides", _answer), get("/guides/preview", _preview)]
