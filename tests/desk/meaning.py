"""A plain model of what an operator means: rackets are boxes, and answers are replayed on them."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Box:
    label: str
    own: set = field(default_factory=set)
    guests: set = field(default_factory=set)
    name: str | None = None
    merged_into: list = field(default_factory=list)

    @property
    def listings(self):
        return self.own | self.guests


class Shelf:
    """The catalogue after these answers. An answer names a box by the label that it had then."""

    def __init__(self, rackets, answers):
        self.boxes = {label: Box(label, set(listings)) for label, listings in rackets.items()}
        self.merges = []
        for number, (act, *details) in answers.items():
            getattr(self, f"_{act}")(number, *details)

    def rackets(self):
        """The box that gives each racket its name, with every listing of that racket."""
        found = {}
        for box in self._all():
            if listings := self.listings_of(box):
                found[self._kept(box)] = listings
        return found

    def listings_of(self, box):
        return frozenset().union(*(each.listings for each in self._joined(box)))

    def _all(self):
        return list(dict.fromkeys(self.boxes.values()))

    def _joined(self, box):
        joined = {box}
        for _ in self.merges:
            joined |= {each for pair in self.merges if joined & set(pair) for each in pair}
        return joined

    def _kept(self, box):
        def claim(box):
            last = max((n for n, pair in enumerate(self.merges) if box in pair), default=0)
            return all(box is not merged for merged, _ in self.merges), last

        return max((each for each in self._joined(box) if each.listings), key=claim)

    def _merge(self, _, merged, kept):
        if self.boxes[merged] is not self.boxes[kept]:
            self.merges.append((self.boxes[merged], self.boxes[kept]))

    def _rename(self, _, label, name):
        self.boxes[label].name = name

    def _turn_down(self, *_):
        """It moves nothing that has a place already."""

    def _dismiss(self, _, listings):
        for box in self._all():
            box.own -= listings
            box.guests -= listings

    def _move(self, number, listings, label):
        self._take_out(number, listings, self.boxes[label])
        self.boxes[label].guests |= listings

    def _split(self, number, listings):
        new = Box(f"new {number}")
        for name in self._take_out(number, listings, new):
            new.name = name[1] if name[1] else new.name
        new.own |= listings
        self.boxes[new.label] = new

    def _take_out(self, number, listings, destination):
        """A racket whose own listings all leave has gone with them. Its guests stay behind."""
        names = []
        for box in self._all():
            if box.own and box.own <= listings:
                names.append((box.label, box.name))
                self.boxes |= {k: destination for k, v in self.boxes.items() if v is box}
                box.label, box.name = f"left {number} {box.label}", None
            self.boxes[f"left {number} {box.label.removeprefix(f'left {number} ')}"] = box
        self._dismiss(number, listings)
        return names
