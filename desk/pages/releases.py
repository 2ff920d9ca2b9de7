"""Look at research before it is public, and activate it. Promoting is the command line's alone."""

import mimetypes
from contextlib import nullcontext

from starlette.responses import HTMLResponse, Response

from desk import _sitting
from desk.pages import photos
from desk.visit import NotFoundError, Visit, get, post
from research._failures import last_failures
from research.verdicts import one_racket
from storefront._guides.promoted import describe_changes, find_guide_changes
from storefront._guides.publishing import shown_guides
from storefront.assets import assets
from storefront.database import DATABASE_FILE
from storefront.preview import racket_page
from storefront.release import activation
from storefront.release._next_step import command
from storefront.release.difference import find_difference
from storefront.release.documents import by_racket
from storefront.release.states import ReleaseState, release_states
from storefront.release.withdrawal import _on_site
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.judged_claims import JUDGED_CLAIMS, claims_judged_once

_PREVIEW = "/preview/"
_FINISH = "/releases/finish"
_DONE = {"activate": "Activated", "rollback": "Rolled back", "clear": "Cleared"}
_REFUSED_CLAIMS = f"""
    select distinct on (claim_type, attribute, value, url, rule) *
    from {JUDGED_CLAIMS}
    where verdict != 'accepted' and not is_lapsed
    order by verdict, claim_type, attribute, claim_id
"""


def show_all(visit: Visit) -> Response:
    with visit.read() as connection:
        states = list(release_states(visit.workspace, connection).values())
        failures = last_failures(connection)
    unread = visit.desk._sitting.begin(states)
    return visit.render("releases.html", states=states, unread=unread, failures=failures)


def show_one(visit: Visit) -> Response:
    racket_id, sitting = visit.path["racket_id"], visit.desk._sitting
    with visit.read() as connection:
        with one_racket(connection, racket_id), claims_judged_once(connection):
            state = _state(visit, connection)
            drafts = rows(connection, "select * from gates.drafts order by draft_id desc")
            sentences = rows(connection, "select * from gates.sentences order by sentence_id")
            refused = rows(connection, _REFUSED_CLAIMS)
        failure = last_failures(connection).get(racket_id)
        if not sitting.knows(state):
            sitting.begin(release_states(visit.workspace, connection).values())
    following = sitting.after(racket_id)
    return visit.render(
        "release.html",
        state=state,
        drafts=drafts,
        sentences=sentences,
        refused=refused,
        failure=failure,
        left=len(following) + 1 if state.stage == "unread" else 0,
        next_page=f"/releases/{following[0]}" if following else _FINISH,
    )


def _finish(visit: Visit) -> Response:
    workspace = visit.workspace
    with visit.read() as connection, claims_judged_once(connection):
        difference = find_difference(workspace, connection)
        unread = visit.desk._sitting.begin(release_states(workspace, connection).values())
        changes = find_guide_changes(workspace, connection)
        guides = describe_changes(connection, changes, workspace.settings().currency)
    has_the_guides = shown_guides(workspace.public / DATABASE_FILE) == changes.chosen.keys()
    is_on_site = has_the_guides and _on_site(workspace.public).keys() == difference.releases.keys()
    words = "promote --publish" if difference.moves or guides else "" if is_on_site else "publish"
    return visit.render(
        "release_finish.html",
        difference=difference,
        staying=by_racket(difference.releases),
        unread=unread,
        guides=guides,
        command=words and command(workspace, words),
    )


def move(visit: Visit) -> Response:
    form = visit.form
    chosen, action = form.getlist("racket_id"), form.get("action", "")
    if not chosen:
        raise PadelScoutError("Tick at least one racket.")
    if action not in (*_DONE, "pass"):
        raise PadelScoutError("Choose to activate, pass over, roll back or clear.")
    back = form.get("back", "/releases")
    # Rolling back changes what there is to read, so the operator stays to see it.
    then = back if action == "rollback" else form.get("then", back)
    with (
        visit.write() as connection,
        one_racket(connection, chosen[0]) if len(chosen) == 1 else nullcontext(),
        claims_judged_once(connection),
    ):
        states = release_states(visit.workspace, connection)
        _sitting.require_as_shown(states, chosen, form.getlist("seen"))
        visit.desk._sitting.decided.update(chosen)
        if action == "pass":
            ticked = [states[key] for key in dict.fromkeys(chosen) if key in states]
            answer_id, summary = _sitting.pass_over(connection, ticked)
            return visit.redirect(then, f"{summary}.", undo=answer_id)
        if action == "activate":
            moves = activation.activate(connection, chosen, required=True, at=clock.now())
        elif action == "rollback":
            moves = activation.roll_back(connection, chosen, at=clock.now())
        else:
            moves = activation.clear(connection, chosen, at=clock.now())
        undo = f"/releases/activations/{activation._last_activation_id(connection)}/undo"
    if not moves:
        return visit.redirect(back, "No change.")
    told = f"{_sitting.told(_DONE[action], moves)} Buyers see no change until you promote."
    return visit.redirect(then, told, undo=undo)


def _undo(visit: Visit) -> Response:
    with visit.write() as connection:
        moves = activation._undo(connection, visit.path["activation_id"], at=clock.now())
    told = _sitting.told("Undone, for", moves) if moves else "No change."
    return visit.redirect(visit.form.get("back", "/releases"), told)


def preview(visit: Visit) -> Response:
    racket_id = visit.path["racket_id"]
    with visit.read() as connection, one_racket(connection, racket_id):
        if visit.query.get("show") == "active":
            analysis = _state(visit, connection).active
        else:
            analysis = activation.ready_analyses(connection).get(racket_id)
    if not analysis:
        raise NotFoundError("That racket has no such research to preview.")
    return HTMLResponse(racket_page(visit.workspace, racket_id, root=_PREVIEW, analysis=analysis))


def preview_file(visit: Visit) -> Response:
    path = visit.path["path"]
    if path in assets():
        return Response(assets()[path], media_type=mimetypes.guess_type(path)[0])
    if (photo := photos.show(visit)).status_code == 200:
        return photo
    raise NotFoundError("A preview holds one page. For the whole site, run padelscout serve.")


def _state(visit: Visit, connection: Connection) -> ReleaseState:
    if state := release_states(visit.workspace, connection).get(visit.path["racket_id"]):
        return state
    raise NotFoundError("That racket has no finished research.")


ROUTES = [
    get("/releases", show_all),
    post("/releases", move),
    get(_FINISH, _finish),
    post("/releases/activations/{activation_id:int}/undo", _undo),
    get("/releases/{racket_id}", show_one),
    get("/releases/{racket_id}/preview", preview),
    get(_PREVIEW + "{path:path}", preview_file),
]
