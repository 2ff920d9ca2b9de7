"""The text of an HTML page, parted by whose words they are."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urldefrag, urljoin

from htmldate import find_date
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest._web import structured_data
from ingest._web.markup import base_url, parse
from research.pages import Page, normalise, unwrap
from research.reading.json_ld import _microdata_codes, _structured_subjects
from research.reading.voices import Voice, Voices, opens_aside

_UNREAD = {"script", "style", "template", "svg", "iframe", "object", "select", "textarea", "button"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "caption", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav"),
    *("ol", "p", "pre", "section", "summary", "table", "tr", "ul"),
}
# A row's cells, or a term and its definition, share a line: the label belongs with the value.
_CELLS = {"td", "th", "dd"}
_CELL_SPACE = " "
_BLOCK_BREAK = "\n\n"
_MAX_TITLE_LENGTH = 300
_TRANSLATIONS = 'link[rel~="alternate" i][hreflang][href]:not([type*="xml"])'
_MAX_TRANSLATIONS = 200
# Carries a heading's rank through the walk. It is taken out of the page's own words.
_RANK_MARK = "\0"


@dataclass
class _Level:
    """An open element, and how far the walk has got among its children."""

    child: LexborNode | None
    voice: Voice
    tag: str
    edge: str
    aside_heading: int | None = None


def read_html(page: Page, markup: str) -> Page:
    tree = parse(markup)
    lines = _lines(tree)
    products = []
    for script in structured_data.scripts(tree):
        for subject in _structured_subjects(script):
            # Its name heads what it says, so that none of it falls under the page's last heading.
            lines["own"] += [f"{_RANK_MARK}2{line}" for line in subject.own[:1]] + subject.own[1:]
            lines["aside"] += subject.customers
            products += [subject.codes] if subject.codes else []
    own, headings = _without_ranks(lines["own"])
    title = tree.css_first("head > title") or tree.css_first("h1")
    language = (tree.root.attributes.get("lang") if tree.root else None) or ""
    base = base_url(tree, page.final_url or page.url)
    return replace(
        page,
        title=normalise(title.text())[:_MAX_TITLE_LENGTH] if title else "",
        text=own,
        headings=headings,
        codes=products[0] if len(set(products)) == 1 else _microdata_codes(tree),
        aside_text=_without_ranks(lines["aside"])[0],
        hidden_text=_without_ranks(lines["hidden"])[0],
        language=language[:2].lower() or None,
        page_date=_date(markup),
        canonical_url=next(iter(_links(tree, 'link[rel="canonical" i][href]', base)), None),
        links=_links(tree, "a[href]", base),
        translations=_links(tree, _TRANSLATIONS, base)[:_MAX_TRANSLATIONS],
    )


def _own_text(markup: str) -> str:
    """The publisher's words in a piece of HTML, such as a feed carries, a block to a line."""
    return _without_ranks(_lines(LexborHTMLParser(markup))["own"])[0]


def _without_ranks(marked: list[str]) -> tuple[str, tuple[tuple[int, int], ...]]:
    """The lines as they are stored, and where the headings stand among them."""
    lines: list[str] = []
    headings: dict[int, int] = {}
    for line in marked:
        # A heading that starts with a block of its own leaves its mark on an empty line.
        if rank := re.search(f"{_RANK_MARK}(.)", line):
            headings[len(lines)] = int(rank[1])
        if line := normalise(re.sub(f"{_RANK_MARK}.", "", line)):
            lines.append(line)
    return "\n".join(lines), tuple(item for item in headings.items() if item[0] < len(lines))


def _lines(tree: LexborHTMLParser) -> dict[Voice, list[str]]:
    """Walks with a stack of its own, as a page may nest deeper than Python recurses."""
    voices = Voices(tree)
    pieces: dict[Voice, list[str]] = {"own": [], "aside": [], "hidden": []}
    stack = [_Level(tree.body.first_child if tree.body else None, "own", "body", "")]
    while stack:
        level = stack[-1]
        node = level.child
        if node is None:
            stack.pop()
            pieces[level.voice].append(_CELL_SPACE if level.tag == "dt" else level.edge)
            continue
        level.child = node.next
        tag = node.tag or ""
        if tag in _HEADINGS:
            # A heading is often wrapped alone in an element, beside what it heads.
            is_alone = len(stack) > 1 and _is_only_child(node)
            _follow_heading(stack[-2] if is_alone else level, node)
        voice = "aside" if level.aside_heading and level.voice == "own" else level.voice
        if node.is_text_node:
            words = (node.text_content or "").replace(_RANK_MARK, "")
            pieces[voice].append(re.sub(r"\s+", " ", words))
        elif tag == "br":
            pieces[voice].append("\n")
        elif node.is_element_node and tag not in _UNREAD:
            edge = _edge(tag, level)
            inner = voice if voice == "hidden" or (own := voices.of(node)) == "own" else own
            if inner != voice:
                pieces[voice].append(edge)
                edge = _BLOCK_BREAK
            pieces[inner].append(edge)
            if tag in _HEADINGS and node.text(strip=True):
                pieces[inner].append(f"{_RANK_MARK}{_HEADINGS[tag]}")
            stack.append(_Level(node.first_child, inner, tag, edge))
    return {
        voice: unwrap(re.sub("(?<! ) +\n", "\n", "".join(parts))) for voice, parts in pieces.items()
    }


def _edge(tag: str, parent: _Level) -> str:
    if tag in _CELLS or (tag in ("p", "div") and parent.edge == _CELL_SPACE):
        return _CELL_SPACE
    return _BLOCK_BREAK if tag in _BLOCKS else ""


def _is_only_child(node: LexborNode) -> bool:
    def is_blank(step: str) -> bool:
        sibling = getattr(node, step)
        return sibling is None or (sibling.is_empty_text_node and getattr(sibling, step) is None)

    return is_blank("prev") and is_blank("next")


def _follow_heading(level: _Level, heading: LexborNode) -> None:
    """What follows "Comments" is an aside, until the next heading of its rank."""
    rank = _HEADINGS[heading.tag or ""]
    if level.aside_heading and rank <= level.aside_heading:
        level.aside_heading = None
    if not level.aside_heading and opens_aside(normalise(heading.text())):
        level.aside_heading = rank


def _date(markup: str) -> date | None:
    # The extensive search would take a copyright line for the date of publication.
    with suppress(ValueError, TypeError, OverflowError):
        found = find_date(markup, extensive_search=False, original_date=True, max_date="2100-01-01")
        return date.fromisoformat(found) if found else None
    return None


def _links(tree: LexborHTMLParser, selector: str, base: str) -> tuple[str, ...]:
    links = []
    for node in tree.css(selector):
        # Inside an <svg>, the selector also finds a link that is written the old way.
        link = node.attributes.get("href") or node.attributes.get("xlink:href") or ""
        with suppress(ValueError):
            links.append(urldefrag(urljoin(base, link.strip())).url)
    return tuple(link for link in dict.fromkeys(links) if link.startswith(("http:", "https:")))
