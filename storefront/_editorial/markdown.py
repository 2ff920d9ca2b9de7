"""The operator's Markdown, as HTML that is safe and whose headings are in order."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_SAFE_SCHEME = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
# What Jekyll, Hugo and their kin put above a page.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n((?:#.*\n){0,5}\w+ *[:=].*\n(?:.*\n){0,50}?)\1 *(?:\n|\Z)"
)
_FIELD = re.compile(r"""^(title|description|draft) *[:=] *(["']?)([^\s>|"'].*)\2 *$""", re.M)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_DESCRIPTION_CHARACTERS = 160
# The ids of the site's frame.
_TAKEN_IDS = ("main", "old", "suggestions")


@dataclass(frozen=True)
class Document:
    title: str | None
    description: str
    # The links and pictures that lead into the site, as they were written.
    links: Sequence[str]
    pictures: Sequence[str]
    # Pictures on other sites, which are shown as links.
    outside_pictures: Sequence[str]
    is_draft: bool
    _markdown: str
    _is_page: bool

    def html(self, locate: Callable[[str], str]) -> Markup:
        """Without the title. `locate` gives the address to write for a link into the site."""
        _, tokens = _parse(self._markdown, self._is_page)
        for token in _inline(tokens):
            name = {"link_open": "href", "image": "src"}.get(token.type)
            if name and _is_inside(link := str(token.attrs[name])):
                token.attrs[name] = locate(link)
            elif name == "href" and link.startswith("#") and self._is_page:
                token.attrs[name] = f"#{slug(unquote(link))}"
            elif name == "src":
                token.type, token.tag, token.content = "html_inline", "", _as_link(token)
        html = _parser().renderer.render(tokens, _parser().options, {})
        # A wide table scrolls by itself, and a keyboard must be able to scroll it.
        html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
        html = html.replace("</table>", "</table></div>")
        return Markup(re.sub(r"<th( [^>]*)?></th>", "<td></td>", html))


def read_document(text: str, *, is_page: bool) -> Document:
    """A page's first heading is its title. A note keeps all of its own, below the site's."""
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text))
    text = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ufffe\uffff]", "", text).lstrip("\n")
    fields = {}
    if front := _FRONT_MATTER.match(text):
        fields = {name: value for name, _, value in _FIELD.findall(front[2])}
        text = text[front.end() :]
    # Other HTML stays text, but a comment was never meant for readers.
    text = _COMMENT.sub("", text)
    if is_page and "title" in fields and not re.match(r"\s*# ", text):
        text = f"# {fields['title']}\n\n{text}"
    title, tokens = _parse(text, is_page)
    links = [str(t.attrs["href"]) for t in _inline(tokens) if t.type == "link_open"]
    pictures = [str(t.attrs["src"]) for t in _inline(tokens) if t.type == "image"]
    paragraphs = (
        _plain(tokens[at + 1]) for at, t in enumerate(tokens) if t.tag == "p" and t.nesting > 0
    )
    description = fields.get("description") or next(filter(None, paragraphs), title or "")
    return Document(
        title=title,
        description=textwrap.shorten(description[:1000], _DESCRIPTION_CHARACTERS, placeholder="…"),
        links=list(filter(_is_inside, links)),
        pictures=list(filter(_is_inside, pictures)),
        outside_pictures=[picture for picture in pictures if not _is_inside(picture)],
        is_draft=fields.get("draft", "").strip().lower() == "true",
        _markdown=text,
        _is_page=is_page,
    )


def slug(text: str) -> str:
    """As the site's own addresses are spelt: "Política de privacidad" is politica-de-privacidad."""
    letters = unicodedata.normalize("NFKD", text.lower().replace("+", " plus "))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[^a-z0-9]+", "-", plain).strip("-")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class SafeMarkdown(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(_SAFE_SCHEME.match(url)) or not _SCHEME.match(url)

    return SafeMarkdown("js-default")


def _parse(text: str, is_page: bool) -> tuple[str | None, list["Token"]]:
    tokens, title = _parser().parse(text), None
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    left_out = {start for start in starts if not _plain(tokens[start + 1])}
    starts = [start for start in starts if start not in left_out]
    if is_page and starts:
        title = _plain(tokens[starts[0] + 1])
        left_out.add(starts.pop(0))
    outer: list[str] = []
    ids = Counter(_TAKEN_IDS)
    for start in starts:
        opening, words, closing = tokens[start : start + 3]
        # A heading ranks one below the last that was written larger, so that no rank is skipped.
        outer = [*(tag for tag in outer if tag < opening.tag), opening.tag]
        opening.tag = closing.tag = f"h{min(len(outer) + (1 if is_page else 2), 6)}"
        if is_page and (name := slug(_plain(words))):
            opening.attrs["id"] = f"{name}-{ids[name]}" if ids[name] else name
            ids[name] += 1
    return title, [t for at, t in enumerate(tokens) if not left_out & {at, at - 1, at - 2}]


def _inline(tokens: Sequence["Token"]) -> Iterator["Token"]:
    return (child for token in tokens for child in token.children or ())


def _plain(inline: "Token") -> str:
    words = (
        " " if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type != "image"
    )
    return " ".join("".join(words).split())


def _is_inside(link: str) -> bool:
    return not (_SCHEME.match(link) or link.startswith(("#", "//")))


def _as_link(picture: "Token") -> str:
    """A page loads nothing from elsewhere, as that would tell another site who reads it."""
    address = picture.attrs["src"]
    return str(Markup('<a href="{}">{}</a>').format(address, picture.content or address))
