"""Keep other sites out. Loopback alone does not: any page in the browser can aim a request here."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Photos are the one thing that comes from elsewhere. No inline script or style runs.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' https:; "
    "form-action 'self'; base-uri 'none'; frame-src 'self'; frame-ancestors {}"
)
# A release's page shows its preview in a frame. No other page may be in one.
_FRAMED = re.compile(r"/releases/[^/]+/preview")
_HEADERS = {
    # With no-referrer, a browser would send `Origin: null` on the desk's own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                parent = "'self'" if _FRAMED.fullmatch(scope["path"]) else "'none'"
                policy = {"Content-Security-Policy": _POLICY.format(parent)}
                MutableHeaders(scope=message).update(_HEADERS | policy)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope))
        app = PlainTextResponse(refusal, status_code=403) if refusal else self._app
        await app(scope, receive, send_with_headers)


def _refusal(method: str, headers: Headers) -> str | None:
    host = headers.get("host", "")
    # Any port will do, so that an SSH tunnel works. Another name may be a rebound domain.
    name, _, port = host.partition(":")
    if name not in ("127.0.0.1", "localhost") or (port and not port.isdigit()):
        return "The desk answers only at 127.0.0.1 or localhost."
    if method not in ("GET", "HEAD") and headers.get("origin") != f"http://{host}":
        return "The desk takes changes only from its own pages."
    # A link from elsewhere is welcome. A hidden request could keep the warehouse busy.
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign and headers.get("sec-fetch-dest") != "document":
        return "The desk cannot be loaded into another site's page."
    return None
