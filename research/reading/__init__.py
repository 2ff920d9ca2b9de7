"""Turn a downloaded body into a Page."""

import hashlib
import re
from dataclasses import replace

from ingest._web.markup import decode
from research.pages import Page, normalise, normalise_lines, unwrap
from research.reading._notices import is_notice

MAX_TEXT_LENGTH = 200_000

_WALLS = {
    "cookie_wall": re.compile(
        r"cookie|consent|einwillig|privacy|privacidad|vie privée|privatsphäre|datenschutz", re.I
    ),
    "challenge": re.compile(
        r"captcha|just a moment|checking your browser|are (a )?human|not a robot|access denied"
        r"|403 forbidden|javascript|acceso denegado|accès refusé|accesso negato|zugriff verweigert"
        r"|(subscribe|log in|sign in) to (read|continue)",
        re.I,
    ),
}
_WALL_DETAILS = {
    "cookie_wall": "It showed a cookie notice in place of the page.",
    "challenge": "It asked for a browser, a login or proof of being human.",
    "notice": "It showed a waiting room, or a notice that it is down, in place of the page.",
}
_MIN_TEXT_BESIDE_WALL = 80


def read_body(url: str, final_url: str, body: bytes, content_type: str) -> Page:
    page = Page(url, "read", final_url=final_url, body_hash=hashlib.sha256(body).hexdigest())
    try:
        return _read(page, body, content_type)
    except Exception as error:  # A stranger's page can trip any parser, and must stop no job.
        return replace(page, status="unreadable", cause="fault", detail=_fault(error))


def _fault(error: Exception) -> str:
    return f"PadelScout could not read it ({type(error).__name__}: {normalise(str(error))[:120]})."


def _behind(wall: str, page: Page) -> Page:
    return replace(page, status="unreadable", cause=wall, detail=_WALL_DETAILS[wall])


def _read(page: Page, body: bytes, content_type: str) -> Page:
    media_type = content_type.partition(";")[0].strip().lower()
    if body.lstrip()[:5] == b"%PDF-":
        from research.reading.pdf import read_pdf

        page = read_pdf(page, body)
    elif media_type == "text/plain":
        lines = unwrap(decode(body, content_type).replace("\r\n", "\n"))
        page = replace(page, text=normalise_lines(lines))
    elif "html" in media_type or not media_type or not body.strip():
        from research.reading.html import read_html

        page = read_html(page, decode(body, content_type))
    else:
        detail = f"It is {media_type[:60]}, and only HTML, plain text and PDF are read."
        return replace(page, status="unreadable", cause="media_type", detail=detail)
    return _judged(page) if page.status == "read" else page


def _judged(page: Page) -> Page:
    page = replace(
        page,
        aside_text=page.aside_text[:MAX_TEXT_LENGTH],
        hidden_text=page.hidden_text[:MAX_TEXT_LENGTH],
    )
    if len(page.text) > MAX_TEXT_LENGTH:
        detail = f"Only its first {MAX_TEXT_LENGTH:,} characters were read."
        # At a full stop or a line's end: half a sentence may say the opposite of the whole.
        end = max(page.text.rfind(mark, 0, MAX_TEXT_LENGTH) for mark in ("\n", ". "))
        page = replace(page, text=page.text[: end + 1].strip(), cause="cut_short", detail=detail)
    if wall := _wall(page):
        return _behind(wall, page)
    return page if page.text else replace(page, status="empty", detail="It holds no text.")


def _wall(page: Page) -> str | None:
    """A wall is a notice with next to nothing beside it. A banner over an article is not one."""
    for cause, words in _WALLS.items():
        notice = sum(len(line) for line in page.text.split("\n") if words.search(line))
        is_bare = len(page.text) - notice < max(_MIN_TEXT_BESIDE_WALL, notice // 2)
        if is_bare and words.search(f"{page.title}\n{page.text}\n{page.aside_text}"):
            return cause
    return "notice" if is_notice(page) else None
