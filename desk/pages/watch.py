"""The morning watch: a run's digest, the week before it, and the items behind each count."""

from datetime import timedelta

from starlette.responses import Response

from desk.visit import NotFoundError, Visit, get
from research.watch.digest import RUN_ITEMS, finished_runs, read_digest, reported
from warehouse.connections import rows

_MORNINGS_SHOWN = 7
_MOST_ITEMS = 200


def show(visit: Visit) -> Response:
    with visit.read() as connection:
        runs = finished_runs(connection)
        run_id = visit.path.get("run_id")
        if not runs and run_id is None:
            return visit.render("watch.html", digest=None)
        if run_id is not None and all(run["run_id"] != run_id for run in runs):
            raise NotFoundError(f"The watch has no finished run {run_id}.")
        digest = read_digest(connection, run_id)
        run_id, week_ago = digest.run["run_id"], digest.run["started_at"] - timedelta(days=7)
        first_id = min(run["run_id"] for run in runs if run["started_at"] >= week_ago)
        earlier = reported(connection, first_id, run_id - 1)
    start = max(0, [run["run_id"] for run in runs].index(run_id) - _MORNINGS_SHOWN // 2)
    mornings = runs[start : start + _MORNINGS_SHOWN]
    return visit.render("watch.html", digest=digest, earlier=earlier, mornings=mornings)


def show_set_aside(visit: Visit) -> Response:
    run_id, rule = visit.path["run_id"], visit.path["rule"]
    with visit.read() as connection:
        is_run = any(run["run_id"] == run_id for run in finished_runs(connection))
        digest = read_digest(connection, run_id) if is_run else None
        counts = [one for one in digest.set_aside if one["rule"] == rule] if digest else []
        if not (digest and counts):
            raise NotFoundError("That run set nothing aside by that rule.")
        items = rows(
            connection,
            f"from ({RUN_ITEMS}) where rule = $rule order by item_id limit {_MOST_ITEMS}",
            {"run": run_id, "rule": rule},
        )
    return visit.render("watch_set_aside.html", run=digest.run, aside=counts[0], items=items)


ROUTES = [
    get("/watch", show),
    get("/watch/{run_id:int}", show),
    get("/watch/{run_id:int}/{rule}", show_set_aside),
]
