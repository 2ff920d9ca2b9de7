"""Which format a feed is in, by its first bytes."""

import re
from typing import Literal

from ingest.bodies import Body
from ingest.decoding import opening
from ingest.formats import google, table
from ingest.headers import Header, match_header
from warehouse.feed_choices import FeedFormat
from warehouse.settings.feeds import Columns

_ROOT = re.compile(r"<([a-z_][\w:.-]*)")
_FIRST_TAG = re.compile(r"(?><\?[^>]*>|<!--.*?-->|\s)*<(?:\w+:)?(!doctype html|\w+)", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_GOOGLES_OWN = "image link, google product category, structured title, item group id"
# Awin's and CJ's.
_NETWORKS_OWN = "aw deep link, catalog name, impression url"


def syntax(body: Body) -> Literal["XML", "JSON", "a table"]:
    text = opening(body)
    if text.startswith("<"):
        return "XML"
    # A title above a table's header may stand in brackets.
    return "JSON" if re.match(r"\{|\[\s*(?:[\[\]{]|$)", text) else "a table"


def is_web_page(body: Body) -> bool:
    return _root_of(body) in ("!doctype html", "html", "head", "body")


def is_sitemap(body: Body) -> bool:
    return _root_of(body) in ("urlset", "sitemapindex")


def _root_of(body: Body) -> str:
    found = _FIRST_TAG.match(opening(body).lower())
    return found[1] if found else ""


def is_rss_or_atom(body: Body) -> bool:
    root = _ROOT.search(_COMMENT.sub("", opening(body).lower()))
    return not root or root[1] in ("rss", "channel", "feed", "rdf:rdf")


def of_xml(body: Body) -> FeedFormat:
    text = opening(body).lower()
    has_own_names = re.search(r"<(?:\w+:)?(?:products?|offers?|sku)[\s>]", text)
    has_googles = re.search(r"<g:|base\.google\.com|<program_name>", text)
    has_items = re.search(r"<(?:item|entry)[\s>]", text)
    is_google = (has_googles and has_items) or not (
        has_own_names or (has_items and not re.search("<id>", text))
    )
    return "google" if is_google and is_rss_or_atom(body) else "xml"


def of_json(body: Body) -> FeedFormat:
    text = opening(body)
    start = re.match(r'\{\s*"products"\s*:\s*\[\s*(\])?', text)
    is_shopifys = '"handle"' in text and re.search('"variants"|"body_html"', text)
    return "shopify" if start and (start[1] or is_shopifys) else "json"


def is_awins_json(body: Body) -> bool:
    """Its products, or the error that it sends in their place."""
    return bool(re.search(r'(?i)"product_basic"|"aw_deep_link"|^\{\s*"error"', opening(body)))


def of_a_table(body: Body) -> FeedFormat:
    if is_a_networks_google_table(body):
        return "google"
    if re.search(r"search.?price|aw.?deep.?link", opening(body).lower()):
        return "awin"
    if not (header := _google_header(body)):
        return "table"
    if header._named(_GOOGLES_OWN) or any("(" in n for n in _names_of(header, "shipping")):
        return "google"
    # Any table may have an id, a title and a link. It is Google's if that loses none of its fields.
    as_a_table = match_header(header.names, table._DIALECT, Columns())
    return (
        "google"
        if "url" in header.positions and _fields(as_a_table) <= _fields(header)
        else "table"
    )


def is_a_networks_google_table(body: Body) -> bool:
    return bool((header := _google_header(body)) and header._named(_NETWORKS_OWN))


def _google_header(body: Body) -> Header | None:
    for line in opening(body).splitlines()[:30]:
        cells = [cell.strip('" ') for cell in re.split(r"[,;\t|]", line)]
        if not (header := match_header(cells, google._DIALECT, Columns())).missing:
            return header
    return None


def _names_of(header: Header, field: str) -> list[str]:
    return [header.names[at] for at in header._positions_of(field)]


def _fields(header: Header) -> set[int]:
    return set(header._positions_of(*(f for f in header.positions if f in Columns.model_fields)))
