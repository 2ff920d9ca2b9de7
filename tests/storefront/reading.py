"""Read a published site from its files, as a crawler would."""

import json
import re
from decimal import Decimal
from urllib.parse import unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from padelscout.demo.market.cases import CASES
from padelscout.demo.stage import racket_id

# A sub-path, so that a link which assumes the host's root is broken.
_BASE = "https://host.example/some/where/"


def read(workspace, path):
    file = workspace.public / "site" / path / "index.html"
    return LexborHTMLParser(file.read_text(encoding="utf-8"))


def text(page, selector):
    return " ".join(" ".join(node.text() for node in page.css(selector)).split())


def euros(words):
    return [Decimal(figure.replace(",", "")) for figure in re.findall(r"€([\d,]+\.\d\d)", words)]


def path_of(workspace, case):
    wanted = racket_id(workspace, CASES[case])
    with workspace.read() as connection:
        query = "select path from public.rackets where racket_id = ?"
        return connection.execute(query, [wanted]).fetchone()[0]


def english_pages(workspace):
    """Every page at the root's language, by its path."""
    site = workspace.public / "site"
    paths = (file.parent.relative_to(site) for file in site.rglob("index.html"))
    return {path: read(workspace, path) for path in paths if path.parts[:1] != ("es",)}


def shown_facts(analysis):
    """Every fact that its page quotes."""
    return [
        *analysis.verified,
        *analysis.stated,
        *analysis.scores,
        *analysis.makers_word,
        *(fact for sentence in analysis.sentences for fact in sentence.facts),
        *(side for account in analysis.disagreements for side in account.sides),
    ]


def product_on(page):
    """Its structured data for a Product, if it has any."""
    markup = (json.loads(node.text()) for node in page.css("[type='application/ld+json']"))
    return next((found for found in markup if found["@type"] == "Product"), None)


def crawl(site):
    """Follows every internal link from the home page. Returns the paths reached, and the broken."""
    waiting, ids, fragments, broken = [""], {}, set(), []
    while waiting:
        if (path := waiting.pop()) in ids:
            continue
        file = site / path / "index.html" if not path or path.endswith("/") else site / path
        ids[path] = set()
        if not file.is_file():
            broken.append(path)
        elif file.suffix == ".html":
            page = LexborHTMLParser(file.read_text(encoding="utf-8"))
            ids[path] = {node.id for node in page.css("[id]")}
            for node in page.css("[href], [src], [action]"):
                link = next(filter(None, map(node.attributes.get, ("href", "src", "action"))))
                if urlsplit(link).scheme in ("http", "https"):
                    continue
                target = urlsplit(urljoin(_BASE + path, link))
                if not target.geturl().startswith(_BASE):
                    broken.append(link)
                    continue
                waiting.append(unquote(target.path).removeprefix(urlsplit(_BASE).path))
                if target.fragment:
                    fragments.add((waiting[-1], target.fragment))
    return set(ids), broken + [
        f"{path}#{name}" for path, name in fragments if name not in ids[path]
    ]
