"""What is known of each racket, who says so, and a way to add to it."""

from itertools import groupby
from operator import itemgetter
from urllib.parse import quote

from starlette.responses import Response

from desk.evidence._subjects import page_questions, say_whose_page
from desk.evidence.publishers import ROLES, register_publisher
from desk.evidence.submissions import Submission, submit
from desk.visit import NotFoundError, Visit, get, post
from research import verdicts
from research._failures import last_failures
from research.fetcher import Fetcher
from warehouse.connections import has_rows, rows
from warehouse.errors import PadelScoutError
from warehouse.judged_claims import claims_judged_once

_VERDICTS = ("accepted", "waiting", "conflicted", "insufficient", "rejected")
_UNREGISTERED = """
    select
        pages.host,
        count(*) as quotes,
        count(distinct pages.racket_id) as rackets,
        max(pages.url) as url
    from gates.observed_pages as pages
    inner join research.sources using (observation_id)
    where (pages.family is null or pages.is_unplaced_feed) and pages.host is not null
        and pages.status = 'read' and pages.lapse is null
    group by pages.host
    order by rackets desc, quotes desc, pages.host
    limit 30
"""
_RESEARCHED = """
    select coverage.*, rackets.racket_title
    from gates.coverage inner join catalogue.rackets using (racket_id)
    order by last_run_at desc, racket_title
"""


def overview(visit: Visit) -> Response:
    researched, questions = [], []
    with visit.read() as connection:
        if has_rows(connection, "research.runs"):
            with claims_judged_once(connection):
                researched, questions = rows(connection, _RESEARCHED), page_questions(connection)
    return visit.render("evidence.html", researched=researched, questions=questions)


def _questions(visit: Visit) -> Response:
    with visit.read() as connection:
        return visit.render("evidence_pages.html", questions=page_questions(connection))


def _answer_question(visit: Visit) -> Response:
    form = visit.form
    chosen = [] if "none" in form else form.getlist("racket_id")
    if not chosen and "none" not in form:
        raise PadelScoutError("Choose the racket that the page is about, or press “None of these”.")
    with visit.write() as connection:
        answer_id, summary = say_whose_page(
            connection, form.get("url", ""), form.get("title", ""), chosen
        )
    return visit.redirect("/evidence/pages", f"{summary}. Its claims are judged.", undo=answer_id)


def racket(visit: Visit) -> Response:
    racket_id = visit.path["racket_id"]
    with visit.read() as connection:
        found = rows(connection, "from catalogue.rackets where racket_id = ?", [racket_id])
        if not found:
            raise NotFoundError("The catalogue has no such racket. It may have been merged.")
        claims, coverage = verdicts.claims_and_coverage(connection, racket_id)
        sources = verdicts.sources(connection, racket_id)
        failure = last_failures(connection).get(racket_id)
    claims.sort(key=lambda c: (_VERDICTS.index(c["verdict"]), c["claim_type"], c["attribute"]))
    cited = {claim["source_id"] for claim in claims}
    return visit.render(
        "evidence_racket.html",
        racket=found[0],
        coverage=coverage,
        failure=failure,
        groups={verdict: list(group) for verdict, group in groupby(claims, itemgetter("verdict"))},
        refused=[s for s in sources if s["verdict"] == "rejected" and s["source_id"] not in cited],
    )


def publishers(visit: Visit) -> Response:
    with visit.read() as connection:
        unregistered = rows(connection, _UNREGISTERED)
        registry = rows(connection, "from gates.publishers order by origin, role, family, host")
    return visit.render(
        "evidence_publishers.html",
        unregistered=unregistered,
        registry=registry,
        roles=ROLES,
    )


def register(visit: Visit) -> Response:
    form = visit.form
    with visit.write() as connection:
        answer_id, summary = register_publisher(
            connection,
            form.get("site", ""),
            form.get("role", ""),
            name=form.get("name", ""),
            family=form.get("family", ""),
            brands=form.get("brands", "").split(","),
        )
    notice = f"{summary}. Its stored evidence is judged accordingly."
    return visit.redirect("/evidence/publishers", notice, undo=answer_id)


def submission_form(visit: Visit) -> Response:
    with visit.read() as connection:
        titles = rows(
            connection,
            "select racket_title from catalogue.rackets where not is_ambiguous order by 1",
        )
        attributes = rows(
            connection,
            """
            select claim_type, attribute,
                coalesce(any_value(value_format), string_agg(value, ', ' order by value)) as allowed
            from gates.claim_vocabulary
            where is_from_the_web
            group by all order by all
            """,
        )
    chosen = visit.query.get("racket", "")
    return visit.render("evidence_submit.html", titles=titles, attributes=attributes, chosen=chosen)


def take_submission(visit: Visit) -> Response:
    claim_type, _, attribute = visit.form.get("claim", "").partition(" ")
    fields = {name: visit.form.get(name, "") for name in ("racket", "value", "url", "quote")}
    submission = Submission(claim_type=claim_type, attribute=attribute, **fields)
    # Fails now, and keeps what was typed, if the warehouse is busy or unbuilt.
    with visit.read():
        pass
    receipt = submit(visit.workspace, [submission], Fetcher())
    [racket_id] = receipt.racket_ids
    with visit.workspace.read() as connection:
        claims = verdicts.claims(connection, racket_id)
    [claim] = [claim for claim in claims if claim["claim_id"] in receipt.claim_ids]
    notice = f"Recorded, and {claim['verdict']}. {claim['reason']}"
    return visit.redirect(f"/evidence/rackets/{quote(racket_id)}", notice, undo=receipt.answer_id)


ROUTES = [
    get("/evidence", overview),
    get("/evidence/rackets/{racket_id}", racket),
    get("/evidence/pages", _questions),
    post("/evidence/pages", _answer_question),
    get("/evidence/publishers", publishers),
    post("/evidence/publishers", register),
    get("/evidence/submit", submission_form),
    post("/evidence/submit", take_submission),
]
