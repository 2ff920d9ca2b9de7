"""The button that applies pending answers, and the page that waits for its build."""

from urllib.parse import urlencode

from starlette.responses import Response

from desk.visit import Visit, get, post


def start(visit: Visit) -> Response:
    visit.desk.builder.start()
    return visit.redirect("/apply?" + urlencode({"back": visit.form.get("back", "/")}))


def wait(visit: Visit) -> Response:
    builder = visit.desk.builder
    if builder.is_running or builder.failure:
        return visit.render("apply.html", is_running=builder.is_running, builder=builder)
    return visit.redirect(
        visit.query.get("back", "/"), "The catalogue is rebuilt. The site follows at its next run."
    )


ROUTES = [get("/apply", wait), post("/apply", start)]
