"""Whose words an element of a page holds: the publisher's own, an aside's, or nobody's to see."""

import re
from contextlib import suppress
from typing import Literal

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Voice = Literal["own", "aside", "hidden"]

_ASIDE_TAGS = {"nav", "aside", "footer", "blockquote", "dialog", "del", "s", "strike", "noscript"}
_ASIDE_ROLES = {"navigation", "complementary", "contentinfo", "dialog", "alertdialog", "comment"}
_ASIDE_NAMES = re.compile(
    r"\b(comments?|commentlist|comentarios?|commentaires?|kommentare?|comment[io]|disqus|respond"
    r"|related|relacionad[oa]s|up ?sells?|cross ?sell(s|ing)?|recommend(ed|ations?)"
    r"|similar|recently viewed|sidebar|breadcrumbs?|sponsored|advert(isement)?|testimonials?"
    r"|(customer|user) reviews?|reviews|review (list|item)|opiniones|valoraciones|avis clients?"
    r"|bewertungen|recensioni|yotpo|jdgm|trustpilot|loox|stamped|forum|cookies?|consent|gdpr)\b"
)
_ASIDE_HEADING = re.compile(
    r"(\d+ |one )?(comments?|responses?( to .*)?|replies|thoughts? on .*|leave a (reply|comment)"
    r"|(customer|user|reader) (reviews?|comments?)|related( \w+)?|similar (products|rackets)"
    r"|you (may|might) also like|customers (also|who bought) .*|keep reading|read (next|more)"
    r"|(otras palas|otros productos) que .*|sigue leyendo"
    r"|(produtos|artigos) (semelhantes|similares)"
    r"|comentários?|avaliações d[eo]s? clientes|também (pode|poderá) .*|à lire aussi|leggi anche"
    r"|(ti )?potrebbe(ro)? (anche )?interessar\w+( anche)?|das könnte (dir|ihnen|sie|dich) auch \w+"
    r"|comentarios?( en .*)?|deja una? \w+|(opiniones|valoraciones|reseñas)( de (los )?clientes)"
    r"|\w+ relacionad[oa]s|también te \w+ \w+"
    r"|commentaires?|laisser un commentaire|avis( des)? clients?|\w+ (similaires|associés)"
    r"|vous aimerez aussi|comment[io]|lascia un commento|recensioni dei clienti|\w+ correlati"
    r"|kommentare?|kunden(bewertungen|rezensionen)|ähnliche \w+)\W*(\d+\W*)?",
    re.IGNORECASE,
)
# A review often sets its own summary beside its text.
_SUMMARY_HEADING = re.compile(
    r"pros? ?(&|and|y|e|et|und|/) ?(cons|contras?|contro)|vor-? ?(teile )?(&|und) nachteile"
    r"|avantages (&|et) inconvénients|points forts|(our |the )?verdict|veredicto|verdetto|fazit"
    r"|(key |tech )?spec(s|ifications)( at a glance)?|ficha técnica|fiche technique"
    r"|scheda tecnica|technische daten",
    re.IGNORECASE,
)
_HIDING_CLASSES = {"hidden", "hide", "d-none", "sr-only", "visually-hidden", "invisible"}
_SHOWN_WHEN_WIDE = re.compile(r"(d-)?(sm|md|lg|xl)[:-](block|flex|grid|inline|table)")
_HIDING_STYLE = re.compile(
    r"display:none|visibility:(hidden|collapse)|(^|;)color:transparent"
    r"|(opacity|font-size):(0(\.0+)?[a-z%]*|1px)(;|!|$)|(left|top|text-indent):-\d{4,}"
    r"|(^|;)(max-)?height:0(px)?(;|!).*overflow:hidden|overflow:hidden.*;(max-)?height:0(px)?(;|!|$)"
    r"|(^|;)color:(?P<ink>[^;]+);(.*;)?background(-color)?:(?P=ink)(;|$)"
)
_MAX_STYLE_RULES = 300
_MAX_HEADING_LENGTH = 200


class Voices:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._styled_away = _styled_away(tree)
        self._frame = _frame(tree)

    def of(self, node: LexborNode) -> Voice:
        if node.mem_id in self._frame:
            return "own"
        attributes = {name: value or "" for name, value in node.attributes.items()}
        if node.mem_id in self._styled_away or _is_hidden(attributes):
            return "hidden"
        if node.tag == "aside" and not _is_aside(attributes) and self._is_summary(node):
            return "own"
        return "aside" if node.tag in _ASIDE_TAGS or _is_aside(attributes) else "own"

    def _is_summary(self, aside: LexborNode) -> bool:
        """Whether it lies in the page's content, and opens with a heading such as "Pros & cons"."""
        heading = aside.css_first("h2, h3, h4, h5, h6")
        if heading is None or not _SUMMARY_HEADING.fullmatch(heading.text(strip=True)):
            return False
        node = aside.parent
        while node is not None and node.tag not in ("main", "article"):
            node = node.parent
        return node is not None


def opens_aside(heading: str) -> bool:
    return _ASIDE_HEADING.fullmatch(heading[:_MAX_HEADING_LENGTH]) is not None


def _is_hidden(attributes: dict[str, str]) -> bool:
    classes = attributes.get("class", "")
    return (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or _hides(attributes.get("style", ""))
        or (
            not _HIDING_CLASSES.isdisjoint(classes.split()) and not _SHOWN_WHEN_WIDE.search(classes)
        )
    )


def _is_aside(attributes: dict[str, str]) -> bool:
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
    # WordPress puts an article's categories and tags among its classes.
    names = re.sub(r"\b(category|tag|has|with|no)-\S+", "", names)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", " ", names).lower()
    return (
        attributes.get("role") in _ASIDE_ROLES
        or attributes.get("itemprop") in ("comment", "review", "isRelatedTo", "isSimilarTo")
        or attributes.get("itemtype", "").endswith("/Comment")
        or _ASIDE_NAMES.search(words) is not None
    )


def _hides(declarations: str) -> bool:
    return _HIDING_STYLE.search("".join(declarations[:2000].lower().split())) is not None


def _styled_away(tree: LexborHTMLParser) -> set[int]:
    """Elements that the page's own <style> hides. Linked style sheets are not fetched."""
    sheet = re.sub(r"/\*[^*]*\*/", "", " ".join(style.text() for style in tree.css("style")))
    selectors = []
    depth = 0
    previous = ""
    for text, brace in re.findall(r"([^{}]*)([{}]|$)", sheet):
        # Deeper rules are inside @media, and hide things on some screens only.
        if brace == "}" and depth == 1 and _hides(text):
            selectors.append(previous.rpartition(";")[2])
        depth = max(0, depth + (1 if brace == "{" else -1))
        previous = text
    hidden: set[int] = set()
    for selector in selectors[:_MAX_STYLE_RULES]:
        with suppress(SelectolaxError):
            hidden.update(node.mem_id for node in tree.css(selector))
    return hidden


def _frame(tree: LexborHTMLParser) -> set[int]:
    """What encloses the content. Its classes describe the layout, such as "sidebar-right"."""
    frame = {tree.body.mem_id} if tree.body else set()
    headline = tree.css_first("main") or tree.css_first("h1")
    node = headline.parent if headline and headline.tag == "h1" else headline
    while node is not None and node.is_element_node:
        attributes = {name: value or "" for name, value in node.attributes.items()}
        if not _is_hidden(attributes) and node.tag not in _ASIDE_TAGS:
            frame.add(node.mem_id)
        node = node.parent
    return frame
