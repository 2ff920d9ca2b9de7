"""An invented March: two shops' feeds, and publishers whose pages a test changes day by day."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from email.utils import format_datetime
from xml.sax.saxutils import escape

from desk.answers import Word, record_answer
from desk.evidence.publishers import register_publisher
from ingest.runs import ingest_files
from padelscout.demo.web import Web
from tests.small_shop import add_settings, select
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

MAKER, LAB, MAGAZINE = (f"https://{name}.example" for name in ("altavo", "lab", "magazine"))
LINES = {"Altavo": ["Meridian", "Solano"], "Brontia": ["Tormenta"], "Corvane": ["Halcyon"]}
RACKETS = [
    *("Altavo Meridian 03 2025", "Altavo Meridian 03 2024", "Altavo Meridian 03 Hybrid 2025"),
    *("Altavo Solano 2025", "Altavo Solano Light 2025", "Altavo Solano Junior 2025"),
    *("Brontia Tormenta Pro 2025", "Brontia Tormenta Control 2025", "Brontia Tormenta Team 2025"),
    *("Corvane Halcyon 2025", "Corvane Halcyon Woman 2025", "Corvane Halcyon Hybrid 2025"),
    *("Head Speed Pro 2025", "Bullpadel Vertex 04 2025", "Nox AT10 Genius 18K 2025"),
]
# The catalogue is quiet but for these days.
DROP_DAY, BUSY_DAY, LAST_DAY = 5, 40, 41

_FEEDS = """
[feeds.globo]
name = "Globo Alto"
location = "globo.csv"
may_create = true
max_unchanged_days = 90

[feeds.dejada]
name = "Dejada Outlet"
location = "dejada.csv"
max_unchanged_days = 90

[feeds.late]
name = "Late Arrival"
location = "late.csv"
may_create = true
"""


def day(number):
    return date(2025, 3, 2) + timedelta(days=number)


def morning(number):
    return datetime.combine(day(number), datetime.min.time()) + timedelta(hours=7)


def _stock(shop, number):
    prices = dict.fromkeys(RACKETS, 200)
    if shop == "late":
        return {"Corvane Halcyon Light 2025": 150} if number >= BUSY_DAY else {}
    if shop == "globo" and number >= BUSY_DAY:
        prices |= {"Brontia Tormenta Junior 2025": 80, "Brontia Tormenta Woman 2025": 190}
        prices["Altavo Solano 2025"] = 170 if number == BUSY_DAY else 200
    if shop == "dejada" and number >= DROP_DAY:
        prices["Brontia Tormenta Pro 2025"] = 160
    if shop == "dejada" and number >= BUSY_DAY:
        prices = {title: price for title, price in prices.items() if "Corvane" not in title}
    return prices


def build_market(workspace):
    workspace.settings_file.write_text(_FEEDS)
    for shop in ("globo", "dejada", "late"):
        folder = workspace.root / shop
        folder.mkdir()
        for number in (-3, 0, DROP_DAY - 1, DROP_DAY, BUSY_DAY - 1, BUSY_DAY, LAST_DAY):
            lines = [
                f"{title},{title},{price},in_stock,https://{shop}.example/{sku}\n"
                for sku, (title, price) in enumerate(_stock(shop, number).items())
            ]
            if lines:
                header = "sku,title,price,availability,url\n"
                (folder / f"{day(number)}.csv").write_text(header + "".join(lines))
        runs = ingest_files(workspace, shop, folder)
        assert all(run.status != "failed" for run in runs), [run.summary for run in runs]
    words = [Word(brand.lower(), "brand", means=brand) for brand in LINES]
    words += [Word(line.lower(), "model", brand) for brand in LINES for line in LINES[brand]]
    with workspace.write() as connection:
        record_answer(connection, "The invented brands", words=words, at=morning(-3))
    refresh(workspace, at=morning(LAST_DAY))
    with workspace.write() as connection:
        register_publisher(connection, "altavo.example", "maker", name="Altavo", brands=["Altavo"])
        register_publisher(connection, "lab.example", "tester", name="The Lab")
        register_publisher(connection, "magazine.example", "reviewer", name="The Magazine")


def article(title, *paragraphs, dated=None, head=""):
    if dated is not None:
        head += f'<meta property="article:published_time" content="{day(dated)}T05:00:00Z">'
    body = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    return (
        f"<html><head><title>{escape(title)}</title>{head}</head>"
        f"<body><article><h1>{escape(title)}</h1>{body}</article></body></html>"
    )


def review(name, dated=None, head=""):
    text = f"We played with the {name} for three weeks, and it is easy to handle at the net."
    return article(f"{name} review", text, dated=dated, head=head)


def launch(name, dated=None):
    text = f"The {name} is our new racket. Its shape is a teardrop, and its weight is 360 g."
    return article(name, text, dated=dated)


def sitemap(pages, tag="url"):
    """From {url: the number of the day it last changed, or None}."""
    root = "urlset" if tag == "url" else "sitemapindex"
    entries = "".join(
        f"<{tag}><loc>{escape(url)}</loc>"
        + ("" if changed is None else f"<lastmod>{day(changed)}</lastmod>")
        + f"</{tag}>"
        for url, changed in pages.items()
    )
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0"?><{root} xmlns="{namespace}">{entries}</{root}>'.encode()


def index(*urls):
    return sitemap(dict.fromkeys(urls), "sitemap")


def rss(posts):
    """From {url: (title, the number of the day it was published)}."""
    items = "".join(
        f"<item><title>{escape(title)}</title><link>{escape(url)}</link>"
        f"<pubDate>{format_datetime(morning(published) - timedelta(hours=2))}</pubDate></item>"
        for url, (title, published) in posts.items()
    )
    return f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'.encode()


@dataclass
class Watcher:
    """Runs the production command, with the invented web beneath its fetcher."""

    workspace: Workspace
    run: object
    web: Web = field(default_factory=Web)

    def watches(self, name, kind, url, more=""):
        section = f'[watch.inputs.{name}]\nformat = "{kind}"\nurl = "{url}"\n{more}'
        add_settings(self.workspace, section)

    def on(self, number):
        self.web.requests.clear()
        return self.run("watch", "--at", morning(number).isoformat())

    @property
    def fetched(self):
        return [url for url in self.web.requests if not url.endswith("/robots.txt")]

    def select(self, query, *parameters):
        return select(self.workspace, query, *parameters)

    def items(self, where="true"):
        return self.select(f"from watch.items where {where} order by item_id")

    def fates(self):
        """Each URL's latest rule, or what it was reported as."""
        pages = self.items(
            "lane = 'publishers' and url is not null and rule is distinct from 'listed_twice'"
        )
        return {item["url"]: item["rule"] or item["finding"] for item in pages}
