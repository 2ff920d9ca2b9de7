"""The finder in a real browser: what it fetches before a result, and how soon it answers a key."""

import gzip
import statistics
import threading

from playwright.sync_api import Page, Response, sync_playwright

from storefront.server import open_server
from tests.find_browser import find_browser
from warehouse.workspace import Workspace

_SLOWED = 4
_WISHES = ("pala redonda principiante hasta 100 €", "round beginner racket under 150", "qwrtyp zzz")
# From each key's press until its results are in the page, and until their frame is drawn.
_TIME_KEYS = """() => {
    window.answers = [];
    let pressed;
    addEventListener("keydown", () => (pressed = performance.now()), true);
    addEventListener("input", () => {
        const answered = performance.now() - pressed;
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => answers.push([answered, performance.now() - pressed]);
            port2.postMessage(null);
        });
    });
}"""


def report(workspace: Workspace) -> str:
    with workspace.read() as connection:
        [(count,)] = connection.execute("select count(*) from public.rackets").fetchall()
        sample = "select title from public.offers order by hash(title) limit 6"
        titles = [title for (title,) in connection.execute(sample).fetchall()]
    typos = [title.lower().replace("a", "e") for title in titles[:2]]
    server, address = open_server(workspace, 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 800})
        # Shops' photos are no part of it.
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        throttle = page.context.new_cdp_session(page)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
        kilobytes = _kilobytes_to_first_result(page)
        times = _milliseconds_per_key(page, [*titles, *typos, *_WISHES])
        server.shutdown()
    answered, drawn = zip(*times, strict=True)
    return (
        f"The finder, with {count:,} rackets, needs {kilobytes:.0f} kB gzipped for a first result. "
        f"With the processor slowed {_SLOWED} times, it answered {len(times)} keys in "
        f"{_spread(answered)}, and had drawn the answer in {_spread(drawn)}."
    )


def _spread(times: tuple[float, ...]) -> str:
    return (
        f"a median of {statistics.median(times):.0f} ms (95% within "
        f"{statistics.quantiles(times, n=20)[-1]:.0f}, the slowest {max(times):.0f})"
    )


def _kilobytes_to_first_result(page: Page) -> float:
    replies: list[Response] = []
    page.on("response", lambda reply: replies.append(reply))
    page.goto("./?q=a")
    page.locator("#results h3 a").first.wait_for()
    return sum(len(gzip.compress(reply.body(), 6)) for reply in list(replies)) / 1000


def _milliseconds_per_key(page: Page, queries: list[str]) -> list[list[float]]:
    page.evaluate(_TIME_KEYS)
    box, times = page.locator("#finder [name=q]"), []
    for query in queries:
        box.select_text()
        # A letter that the keyboard lacks comes with no key press.
        box.press_sequentially(query.encode("ascii", "ignore").decode(), delay=120)
        times += page.evaluate("answers.splice(0)")
    return times
