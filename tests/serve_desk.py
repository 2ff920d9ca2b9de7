"""A real desk on a loopback port, for the `open_desk` and `desk_page` fixtures."""

import re
import threading
from contextlib import contextmanager

import httpx

from desk.server import DeskServer


class DeskClient(httpx.Client):
    @property
    def url(self):
        return str(self.base_url).rstrip("/")

    @property
    def token(self):
        return re.search(r'name="token" content="(.+?)"', self.get("/none").text)[1]

    def submit(self, path, **fields):
        """Posts a form as the desk's own pages do, and follows the redirect."""
        return self.post(path, data={"token": self.token, **fields}, headers={"Origin": self.url})


@contextmanager
def serve_desk(workspace):
    server = DeskServer(workspace, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        with DeskClient(
            base_url=server.url, follow_redirects=True, trust_env=False, timeout=300
        ) as client:
            yield client
    finally:
        server.stop()
        thread.join()


@contextmanager
def browse(browser, desk):
    """A page that can reach the desk and nothing else: listings name shops' photo hosts."""
    with browser.new_context(base_url=desk.url, viewport={"width": 1360, "height": 900}) as context:
        context.set_default_timeout(120_000)
        context.route(lambda url: not url.startswith(f"{desk.url}/"), lambda route: route.abort())
        yield context.new_page()
