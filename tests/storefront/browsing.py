"""Open a published site in a real browser, and check what every page must do."""

import threading
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

from storefront.server import open_server

# Notes each control that gets the focus, and whether it then shows a ring and lies on the screen.
_WATCH_FOCUS = """() => {
    const controls = [...document.querySelectorAll("a[href], button, input, select, summary")]
        .filter((control) => control.checkVisibility() && !control.disabled);
    window.unreached = new Set(controls);
    document.addEventListener("focusin", ({ target }) => {
        const style = getComputedStyle(target), box = target.getBoundingClientRect();
        const hasRing = style.outlineStyle != "none" && parseFloat(style.outlineWidth) >= 2;
        if (hasRing && box.width > 8 && box.left >= 0 && box.right <= innerWidth) {
            unreached.delete(target);
        }
    });
    return controls.length;
}"""


@contextmanager
def serve(workspace):
    """Yields the site's address, served as `padelscout serve` serves it."""
    server, address = open_server(workspace, 0)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield address
        server.shutdown()


@contextmanager
def browse(browser, address, *, width=1280, **options):
    """A page that reaches only the site. `page.outside` lists what else it asked for."""
    size = {"width": width, "height": 800}
    context = browser.new_context(base_url=address, viewport=size, **options)
    context.set_default_timeout(60_000)
    page, errors = context.new_page(), []
    page.outside = []

    def refuse(route):
        page.outside.append(route.request.resource_type)
        route.abort()

    context.route(lambda url: not url.startswith(address), refuse)
    page.on("pageerror", lambda error: errors.append(error))
    try:
        yield page
    finally:
        context.close()
    assert not errors
    assert set(page.outside) <= {"image"}


def audit(page):
    """With all unfolded: axe finds nothing, nothing scrolls sideways, and Tab reaches all."""
    page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    found = Axe().run(page)
    assert not found.violations_count, f"{page.url}\n{found.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    # The focus may start anywhere, and leaves the page for a press or two as it wraps.
    for _ in range(page.evaluate(_WATCH_FOCUS) + 2):
        page.keyboard.press("Tab")
    assert page.evaluate("[...unreached].map((control) => control.outerHTML)") == [], page.url
