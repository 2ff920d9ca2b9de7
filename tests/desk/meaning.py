"""A plain model of what an operator means: rackets are boxes, and answers are replayed on them."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(eq=False)
class Box:
    label: str
    own: set = field(default_factory=set)
    guests: set = field(default_factory=set)

    @property
    def listings(self):
        return self.own | self.guests


class Shelf:
    """The catalogue after these answers. An answer names a box by the label that it had then."""

    def __init__(self, rackets, answers):
        self.boxes = {label: Box(label, set(listings)) for label, listings in rackets.items()}
        self.merges, self.names, self.moves = [], [], Counter()
        # The rackets whose own listings all left, with how often each of those had moved by then.
        self.gone = {}
        for number, (act, *details) in answers.items():
            getattr(self, f"_{act}")(number, *details)

    def rackets(self):
        """Each racket's listings, with the box that stays of those that were merged into it."""
        return {self._listings(box): self._kept(box) for box in self._all() if box.listings}

    def name(self, box):
        given = [name for label, name in self.names if self._is(label, box)]
        return given[-1] if given else None

    def leads_to(self, label):
        """The listings of each racket that this label may mean today."""
        if label not in self.gone:
            return {self._listings(self.boxes[label])}
        return {
            next((skus for skus in self.rackets() if sku in skus), frozenset())
            for sku in self._went_with(label)
        }

    def _is(self, label, box):
        if label in self.gone:
            return self._went_with(label) <= box.own
        return self.boxes[label] is box

    def _went_with(self, label):
        since = {sku: self.moves[sku] - moves for sku, moves in self.gone[label].items()}
        return {sku for sku in since if since[sku] == min(since.values())}

    def _all(self):
        return list(dict.fromkeys(self.boxes.values()))

    def _listings(self, box):
        return frozenset().union(*(each.listings for each in self._joined(box)))

    def _joined(self, box):
        joined = {box}
        for _ in self.merges:
            joined |= {each for pair in self.merges if joined & set(pair) for each in pair}
        return joined

    def _kept(self, box):
        def claim(box):
            away = [n for n, (merged, _) in enumerate(self.merges) if merged is box]
            gains = [n for n, (_, kept) in enumerate(self.merges) if kept is box]
            return not away, max(gains, default=-1), -min(away, default=0)

        return max((each for each in self._joined(box) if each.listings), key=claim)

    def _merge(self, _, merged, kept):
        if self.boxes[merged] is not self.boxes[kept]:
            self.merges.append((self.boxes[merged], self.boxes[kept]))

    def _rename(self, _, label, name):
        self.names.append((label, name))

    def _turn_down(self, *_):
        """It moves nothing that has a place already."""

    def _dismiss(self, _, listings):
        self.moves.update(listings)
        for box in self._all():
            box.own -= listings
            box.guests -= listings

    def _move(self, number, listings, label):
        self._take_out(number, listings)
        self.boxes[label].guests |= listings

    def _split(self, number, listings):
        self._take_out(number, listings)
        self.boxes[f"new {number}"] = Box(f"new {number}", set(listings))

    def _take_out(self, number, listings):
        """A racket whose own listings all leave has gone with them. Its guests stay behind."""
        for box in self._all():
            left = box.label.removesuffix(", guests") + ", guests"
            self.boxes[left] = box
            if box.own and box.own <= listings:
                self.gone[box.label] = {sku: self.moves[sku] for sku in box.own}
                box.label = left
        self._dismiss(number, listings)
