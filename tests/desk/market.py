"""A few shops whose listings raise each kind of question, and a clerk who works the desk."""

import csv
import shutil
import time
from datetime import timedelta

from selectolax.lexbor import LexborHTMLParser

from ingest.runs import ingest_feeds
from tests.desk.quick_build import build_and_publish
from warehouse import clock
from warehouse._refresh import refresh
from warehouse.connections import rows
from warehouse.trial import trial
from warehouse.workspace import Workspace

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>\"'{{ 7*7 }}"
SETTINGS = """
[feeds.alpha]
location = "alpha.csv"
may_create = true

[feeds.beta]
location = "beta.csv"
may_create = true

[feeds.gamma]
location = "gamma.csv"
name = "Gamma <b>& Sons</b>"
"""
# The first letter of a SKU is its shop's.
LISTINGS = {
    "a-radical-24": ("Head Radical Pro 2024", 150, ""),
    "a-radical-25": ("Head Radical Pro 2025", 240, ""),
    "b-radical": ("Pala Head Radical Pro", 140, ""),
    "g-radical": ("HEAD RADICAL PRO", 145, ""),
    "a-gravity-24": ("Head Gravity Team 2024", 110, ""),
    "a-gravity-25": ("Head Gravity Team 2025", 190, ""),
    "b-gravity": ("Head Gravity Team", 115, ""),
    "g-dropped": ("Head Gravity Team", 120, ""),
    "a-equation-24": ("Nox Equation 2024", 100, ""),
    "a-equation-25": ("Nox Equation 2025", 130, ""),
    "b-equation-1": ("Nox Equation", 95, "8436567650013"),
    "b-equation-2": ("Nox Equation", 135, "8436567650020"),
    "a-speed": ("Head Graphene 360 Delta Elite 2023", 160, ""),
    "b-speed": ("Head Graphene 360+ Delta Elite 2023", 170, ""),
    "a-vertex": ("Bullpadel Vertex 04 2025", 250, "8436567650037"),
    "b-vertex": ("Pala Bullpadel Vertex 04 25", 260, "8436567650037"),
    "g-vertex": ("Bullpadel Vertex 04 2025", 255, ""),
    "a-hack": ("Bullpadel Hack 04 2025", 270, ""),
    "g-hack": ("Bullpadel Hack 04 2025 Zumzum", 265, ""),
    "g-unsold": ("Babolat Air Viper 2025", 300, ""),
    "a-markup": ("Bullpadel Hack 04 2024 2025", 280, ""),
    "=a-formula": ("Nox Nerbo Pádel 2025", 180, ""),
}


def land(workspace, listings, *, at=None):
    for shop in ("alpha", "beta", "gamma"):
        with (workspace.root / f"{shop}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["sku", "title", "price", "gtin"])
            writer.writerows([k, *v] for k, v in listings.items() if k.lstrip("=")[0] == shop[0])
    assert all(run.status != "failed" for run in ingest_feeds(workspace, at=at))


def build_market(workspace):
    workspace.settings_file.write_text(SETTINGS)
    dearer = {sku: (title, price + 10, code) for sku, (title, price, code) in LISTINGS.items()}
    land(workspace, dearer, at=clock.now() - timedelta(days=1))
    land(workspace, {sku: row for sku, row in LISTINGS.items() if sku != "g-dropped"})
    # Ingest would tidy these away, and the desk must not count on that.
    with workspace.write() as connection:
        connection.execute(
            """
            update raw.items
            set title = title || ' ' || ?, url = 'javascript:alert(3)', image_url = '" onload="x'
            where sku = 'a-markup'
            """,
            [MARKUP],
        )
    refresh(workspace)


def copy_of(built, tmp_path):
    unused = shutil.ignore_patterns("compiled", "run", "logs")
    return Workspace(shutil.copytree(built, tmp_path / "market", ignore=unused))


def apply_now(desk):
    page = desk.submit("/apply", back="/history")
    while texts(page, "h1") == ["Applying your answers"]:
        time.sleep(0.1)
        page = desk.get(page.url)
    assert texts(page, "h1") == ["History"], page.text


def texts(reply, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(reply.text).css(selector)]


class Clerk:
    """Works the desk by SKU, sending each form as its page gave it."""

    def __init__(self, workspace, desk):
        self.workspace, self.desk = workspace, desk
        self._look()

    def _look(self):
        listings = self.select("select sku, listing_id, racket_id from catalogue.listings")
        self.listing = {row["sku"]: row["listing_id"] for row in listings}
        self.racket = {row["sku"]: row["racket_id"] for row in listings}

    def select(self, query, *parameters):
        with self.workspace.read() as connection:
            return rows(connection, query, parameters)

    def question(self, sku):
        query = "select question_id from identity.questions where list_contains(listing_ids, ?)"
        return f"/queue/{self.select(query, self.listing[sku])[0]['question_id']}"

    def queue(self, **query):
        return texts(self.desk.get("/queue", params=query), "tbody td:first-child a")

    def answer(self, path, verdict, *, beside=None, **changes):
        return self.desk.submit(path, **self.form(path, verdict, beside=beside) | changes)

    def form(self, path, verdict, *, beside=None):
        page = self.desk.get(path, params={"racket": self.racket[beside]} if beside else None)
        form = {"verdict": verdict, "listing": []}
        for field in LexborHTMLParser(page.text).css("#answer input, input[name=listing]"):
            form.setdefault(field.attributes["name"], []).append(field.attributes["value"] or "")
        return form

    def merge(self, sku, into):
        self.answer(f"/queue/{self.racket[sku]}", "same", beside=into).raise_for_status()

    def split(self, *skus):
        self._submit(skus[0], "split", listing=[self.listing[sku] for sku in skus])

    def rename(self, sku, name):
        self._submit(sku, "rename", name=name)

    def state(self, sku, **facts):
        self._submit(sku, "facts", **facts)

    def _submit(self, sku, act, **form):
        self.desk.submit(f"/rackets/{self.racket[sku]}/{act}", **form).raise_for_status()

    def build(self):
        build_and_publish(self.workspace)
        self._look()

    def with_it(self, sku):
        assert self.racket[sku], f"{sku} has no racket"
        return {each for each, racket_id in self.racket.items() if racket_id == self.racket[sku]}

    def name(self, sku):
        query = "select name from catalogue.rackets where racket_id = ?"
        return self.select(query, self.racket[sku])[0]["name"]

    def led_to(self, path):
        query = "select racket_id from catalogue.page_addresses where path = ?"
        return self.select(query, path)[0]["racket_id"]

    def rackets_after_a_build(self):
        """SKU to racket, by the ladder's own SQL, without the cost of starting dbt."""
        with trial(self.workspace, ["resolutions"]) as connection:
            query = "select sku, racket_id from resolutions join listing_parts using (listing_id)"
            return dict(connection.execute(query).fetchall())
