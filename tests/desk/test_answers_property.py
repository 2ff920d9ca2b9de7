"""Random answers through the desk's routes, held against a plain model of what they mean."""

import os
import random
from collections import Counter, defaultdict

import pytest

from tests.desk.market import SETTINGS, Clerk, apply_now, copy_of, land, texts
from tests.desk.meaning import Shelf
from tests.desk.quick_build import build_and_publish
from warehouse._refresh import refresh

pytestmark = pytest.mark.slow

SEEDS = os.environ.get("PADELSCOUT_SEEDS", "1").split()
STEPS = 70
# Listings hang together by name, by barcode, and through one another.
LISTINGS = {
    "a-vertex": ("Pala Bullpadel Vertex 04 2025", 250, "8436567650037"),
    "b-vertex": ("Pala Bullpadel Vertex 04 25", 260, ""),
    "g-vertex": ("Pala de Tello", 255, "8436567650037"),
    "g-vertex-2": ("Bullpadel Vertex 04 2025", 255, ""),
    "a-radical-24": ("Pala Head Radical Pro 2024", 150, ""),
    "b-radical-24": ("Pala Head Radical Pro 2024", 155, "8436567650013"),
    "g-radical-24": ("Head Radical Pro", 150, "8436567650013"),
    "a-radical-25": ("Pala Head Radical Pro 2025", 240, ""),
    "g-radical-25": ("Head Radical Pro 2025", 245, ""),
    "a-nerbo": ("Pala Nox Nerbo 2025", 180, "8436567650020"),
    "b-nerbo": ("Pala Nox Nerbo 2025", 185, "8436567650020"),
    "b-bela": ("Pala Wilson Bela Pro 2024", 210, ""),
    "g-viper": ("Babolat Air Viper 2025", 300, ""),
    "g-fenix": ("Siux Fenix Pro 2024", 200, ""),
}


class Operator:
    """Answers from what the last build showed, and keeps what each answer meant."""

    def __init__(self, clerk, seed):
        self.clerk, self.desk, self.random = clerk, clerk.desk, random.Random(seed)
        self.first = defaultdict(set)
        for sku, racket_id in clerk.racket.items():
            if racket_id:
                self.first[racket_id].add(sku)
        self.meant, self.undone, self.forms = {}, set(), {}
        self.published = defaultdict(list)
        self.done, self.story = Counter(), []
        self.build()

    def step(self):
        acts = {"merge": 3, "split": 3, "move": 3, "rename": 2, "dismiss": 1, "turn_down": 1}
        acts |= {"repeat": 2, "undo": 4, "redo": 2, "build": 6}
        [act] = self.random.choices(list(acts), list(acts.values()))
        self.done[act] += bool(getattr(self, act)())

    def build(self):
        build_and_publish(self.clerk.workspace)
        self.story.append("build")
        self.look()
        return True

    def look(self):
        shelf = Shelf(self.first, {n: m for n, m in self.meant.items() if n not in self.undone})
        self.shown = {
            frozenset(row["skus"]): row
            for row in self.clerk.select(
                """
                select racket_id, name, founder_listing_id, list(sku) as skus
                from catalogue.rackets join catalogue.listings using (racket_id) group by all
                """
            )
        }
        self.boxes = shelf.rackets()
        assert self.shown.keys() == self.boxes.keys(), self.story
        for skus, box in self.boxes.items():
            name = self.shown[skus]["name"]
            assert shelf.name(box) == (name if name.startswith("Named") else None), self.story
        self._check_addresses(shelf)

    def _check_addresses(self, shelf):
        skus_of = {row["racket_id"]: skus for skus, row in self.shown.items()}
        for page in self.clerk.select("from catalogue.page_addresses where kind = 'racket'"):
            found = skus_of.get(page["racket_id"], frozenset())
            meant = [
                found in shelf.leads_to(label)
                # The answer that made this page is undone, so its listings went back.
                if label in shelf.boxes
                else not found or bool(skus & found)
                for label, skus in self.published[page["path"]]
            ]
            is_free = not any(
                any(shelf.leads_to(label))
                for label, _ in self.published[page["path"]]
                if label in shelf.boxes
            )
            assert any(meant) or (is_free and page["state"] == "page"), (page, self.story)
            if page["state"] == "page":
                self.published[page["path"]].append((self.boxes[found].label, found))

    def merge(self):
        ours, theirs = self._racket(), self._racket()
        meant = "merge", self.boxes[ours].label, self.boxes[theirs].label
        return self._answer(meant, self.shown[ours]["racket_id"], "same", ours, theirs)

    def move(self):
        sku, theirs = self._listing(), self._racket()
        meant = "move", {sku}, self.boxes[theirs].label
        for ours, box in self.boxes.items():
            if sku in ours and ours - self._moving() <= {sku}:
                meant = "merge", box.label, self.boxes[theirs].label
        return self._answer(meant, self.clerk.listing[sku], "same", {sku}, theirs)

    def dismiss(self):
        sku = self._listing()
        return self._answer(("dismiss", {sku}), self.clerk.listing[sku], "not_racket", {sku})

    def turn_down(self):
        sku = self._listing()
        return self._answer(
            ("turn_down",), self.clerk.listing[sku], "different", {sku}, self._racket()
        )

    def split(self):
        sku = self._listing()
        ours = next((skus for skus in self.shown if sku in skus), None)
        if not ours:
            return self._answer(("split", {sku}), self.clerk.listing[sku], "new", {sku})
        leaving = {sku} | {each for each in sorted(ours) if self.random.random() < 0.25}
        path = f"/rackets/{self.shown[ours]['racket_id']}/split"
        return self._send(("split", leaving), path, listing=self._ids(leaving))

    def rename(self):
        ours, name = self._racket(), f"Named {len(self.story)}"
        path = f"/rackets/{self.shown[ours]['racket_id']}/rename"
        return self._send(("rename", self.boxes[ours].label, name), path, name=name)

    def repeat(self):
        if standing := sorted(self.meant.keys() - self.undone):
            path, form = self.forms[number := self.random.choice(standing)]
            self.story.append(("repeat", number))
            assert self.desk.submit(path, **form).status_code in (400, 404), self.story
            assert len(self.clerk.select("from operator.answers")) == len(self.meant)
        return standing

    def undo(self):
        return self._turn("undo", self.meant.keys() - self.undone)

    def redo(self):
        return self._turn("redo", self.undone)

    def _turn(self, way, numbers):
        if not numbers:
            return False
        number = self.random.choice(sorted(numbers))
        reply = self.desk.submit(f"/history/{number}/{way}")
        if reply.status_code == 400:
            assert " answer " in " ".join(texts(reply, "main")).partition("First")[2], self.story
            self.done[f"refused {way}"] += 1
            return False
        assert reply.status_code == 200
        self.story.append((way, number))
        self.undone ^= {number}
        return True

    def _moving(self):
        """Listings that an answer moves at the next build."""
        built = {row["answer_id"] for row in self.clerk.select("from identity.applied_answers")}
        waiting = (self.meant.keys() - self.undone) ^ built
        moves = [self.meant[n] for n in waiting if self.meant[n][0] in ("move", "split", "dismiss")]
        return set().union(*(move[1] for move in moves))

    def _racket(self):
        return self.random.choice(sorted(self.shown, key=sorted))

    def _listing(self):
        return self.random.choice(sorted(LISTINGS))

    def _ids(self, skus):
        return [self.clerk.listing[sku] for sku in sorted(skus)]

    def _answer(self, meant, about, verdict, skus, theirs=None):
        form = {"verdict": verdict, "listing": self._ids(skus)}
        if theirs:
            racket = self.shown[theirs]
            form |= {"founder": racket["founder_listing_id"], "beside": racket["racket_id"]}
        return self._send(meant, f"/queue/{about}", **form)

    def _send(self, meant, path, **form):
        form["seen"] = len(self.meant)
        reply = self.desk.submit(path, **form)
        assert reply.status_code in (200, 400), (reply.text, self.story)
        if reply.status_code == 200:
            number = len(self.meant) + 1
            self.meant[number], self.forms[number] = meant, (path, form)
            self.story.append((number, *meant))
        assert len(self.clerk.select("from operator.answers")) == len(self.meant)
        return reply.status_code == 200


@pytest.fixture
def market(made_once, new_workspace, tmp_path):
    def make(folder):
        workspace = new_workspace(folder)
        workspace.settings_file.write_text(SETTINGS)
        land(workspace, LISTINGS)
        refresh(workspace)

    return copy_of(made_once("answers market", make), tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_catalogue_is_what_the_answers_in_force_mean(market, open_desk, seed):
    operator = Operator(Clerk(market, open_desk(market)), seed)
    assert sorted(map(len, operator.shown)) == [1, 2, 2, 3, 4]
    for _ in range(STEPS):
        operator.step()
    apply_now(operator.desk)
    operator.look()
    assert all(operator.done[act] for act in ("merge", "split", "move", "repeat", "undo"))
