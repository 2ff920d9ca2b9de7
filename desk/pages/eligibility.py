"""Which rackets are worth researching, and why."""

from collections import Counter

from starlette.responses import Response

from desk.evidence import choices
from desk.visit import Visit, get, post
from research._failures import last_failures
from warehouse.connections import rows

_FOUND = """
    select *, count(*) over () as total
    from ranked
    where $tab in (
            '', decision, if(is_in_cohort, 'cohort', ''),
            if(list_contains($failed::varchar[], racket_id), 'failed', '')
        )
        and list_filter($words::varchar[], lambda word: word not in lower(racket_title)) = []
    order by rank
    limit 100
"""


def show(visit: Visit) -> Response:
    tab, search = visit.query.get("tab", ""), visit.query.get("q", "")
    with visit.read() as connection:
        # The view is worked out once, and only the rows that are shown reach Python.
        connection.execute("create temp table ranked as from eligibility.scores")
        failures = last_failures(connection)
        asked = {"tab": tab, "words": search.lower().split(), "failed": list(failures)}
        found = rows(connection, _FOUND, asked)
        counts = connection.execute("select decision, count(*) from ranked group by all").fetchall()
        brands = connection.execute("select distinct brand from ranked order by brand").fetchall()
        weights = rows(
            connection, "from eligibility.weights order by name not like '%weight', name"
        )
        [demand] = rows(connection, "select max(dated_at) as dated_at from raw.demand_files")
    return visit.render(
        "eligibility.html",
        scores=found,
        failures=failures,
        total=found[0]["total"] if found else 0,
        counts=Counter(dict(counts)),
        brands=[brand for (brand,) in brands],
        priorities=choices.PRIORITIES,
        weights=weights,
        demand_dated_at=demand["dated_at"],
        tab=tab,
        search=search,
    )


def steer(visit: Visit) -> Response:
    rackets, act = visit.form.getlist("racket"), visit.form.get("act", "")
    with visit.write() as connection:
        if act in ("pick", "remove"):
            answer = choices.pick_cohort(connection, rackets, is_picked=act == "pick")
        else:
            brands = visit.form.getlist("brand")
            answer = choices.set_priority(connection, act, rackets=rackets, brands=brands)
    return _saved(visit, *answer)


def weigh(visit: Visit) -> Response:
    wanted = {name: value for name, value in visit.form.items() if name not in ("token", "back")}
    with visit.write() as connection:
        answer = choices.set_weights(connection, wanted)
    return _saved(visit, *answer)


def _saved(visit: Visit, answer_id: int, summary: str) -> Response:
    return visit.redirect(visit.form.get("back", "/eligibility"), f"{summary}.", undo=answer_id)


ROUTES = [
    get("/eligibility", show),
    post("/eligibility/steer", steer),
    post("/eligibility/weights", weigh),
]
