"""Each measured line, worked out the slow way from the documented tables and docs/measured.md.

It shares no rule or wording with the product, so a fault in either shows as a difference.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import median_low

from storefront import words
from storefront.release.documents import by_racket, load_releases
from tests.small_shop import select
from warehouse import connections

BUILD = ("shape", "balance", "weight", "core", "face", "frame", "surface", "hardness")
NEEDED = ("shape", "balance", "core", "face")
VERDICTS = {
    "cheap": "At the cheap end.",
    "middling": "Mid-priced.",
    "dear": "At the expensive end.",
    "light": "On the light side.",
    "usual": "Its weight does not stand out.",
    "heavy": "On the heavy side.",
    "commonest": "The commonest design.",
    "common": "A familiar design.",
    "rare": "An unusual design.",
}


@dataclass(eq=False)
class Racket:
    racket_id: str
    title: str
    path: str
    year: int | None
    is_ambiguous: bool
    is_child: bool
    series_id: str
    previous_id: str | None
    next_id: str | None
    price: Decimal | None
    shipping: Decimal | None
    # Undisputed, by the shops or the operator; and as its page has them after research.
    known: dict = field(default_factory=dict)
    shown: dict = field(default_factory=dict)
    shops: dict = field(default_factory=dict)
    levels: set = field(default_factory=set)
    researched_levels: set = field(default_factory=set)

    @property
    def ends(self):
        ends = self.known["weight"].split("-")
        return float(ends[0]), float(ends[-1])

    @property
    def grams(self):
        return (math.floor(self.ends[0]) + math.ceil(self.ends[1])) // 2

    @property
    def is_comparable(self):
        is_too_light = "weight" in self.known and self.grams < 240 and not self.is_child
        return not self.is_ambiguous and not is_too_light


@dataclass
class Line:
    kind: str
    text: str
    # What its proof must hold.
    proof: list
    link: str | None = None


def read_rackets(workspace):
    found = select(
        workspace,
        """
        select racket_id, concat_ws(' ', brand, name, model_year) as title, path,
            model_year as year, is_ambiguous, audience = 'children' as is_child, series_id,
            previous_racket_id as previous_id, next_racket_id as next_id, price, shipping
        from catalogue.rackets
        join catalogue.racket_families using (racket_id)
        join catalogue.racket_audiences using (racket_id)
        join catalogue.best_prices using (racket_id)
        join catalogue.page_addresses using (racket_id)
        where kind = 'racket' and state = 'page'
        """,
    )
    rackets = {row["racket_id"]: Racket(**row) for row in found}
    with connections.read(workspace.public / "storefront.duckdb") as connection:
        research = by_racket(load_releases(connection, "public.analyses"))
    cells = select(workspace, "from catalogue.specifications")
    for cell in cells:
        racket, name, said = rackets[cell["racket_id"]], cell["attribute"], cell["statements"]
        if name == "level":
            racket.levels = {each["value"] for each in said}
        if not cell["is_disputed"]:
            racket.known[name] = racket.shown[name] = cell["value"]
            agreeing = [each for each in said if name == "weight" or each["value"] == cell["value"]]
            racket.shops[name] = {shop for each in agreeing for shop in each["shops"]}
    taken = {(cell["racket_id"], cell["attribute"]): cell["is_operators"] for cell in cells}
    for key, analysis in research.items():
        racket = rackets[key]
        changes = {f.attribute: f.value for f in analysis.stated if (key, f.attribute) not in taken}
        changes |= {name: cell.value for name, cell in analysis.specifications.items()}
        changes |= dict.fromkeys(analysis.disputed)
        racket.shown |= {name: now for name, now in changes.items() if not taken.get((key, name))}
        said = {(f.attribute, f.value) for sentence in analysis.sentences for f in sentence.facts}
        racket.researched_levels = {value for name, value in said if name == "level"}
        racket.researched_levels |= {"advanced"} if ("not_for_level", "beginner") in said else set()
    return rackets


def measured_lines(racket, rackets, currency):
    if not racket.known or not racket.is_comparable:
        return []
    peers = [r for r in rackets.values() if r.is_comparable and r.is_child == racket.is_child]
    on_sale = [peer for peer in peers if peer.price is not None]

    def money(amount):
        return words.money(amount, currency)

    lines = [
        _price(racket, on_sale, money),
        _weight(racket, on_sale),
        _design(racket, on_sale),
        _generation(racket, peers, money),
        _same_build(racket, on_sale, money),
    ]
    return [line for line in lines if line]


def _field(racket, on_sale, names):
    """Its rackets and its name, or none."""
    stating = [peer for peer in on_sale if all(name in peer.known for name in names)]
    of_year = [peer for peer in stating if racket.year and peer.year == racket.year]
    noun = "children’s rackets" if racket.is_child else "rackets"
    for peers, years in ((of_year, f"from {racket.year}"), (stating, "of all years")):
        if len(peers) >= 20 and all(name in racket.known for name in names):
            return peers, f"{len(peers):,} {noun} {years}"
    return None, None


def _price(racket, on_sale, money):
    peers, named = _field(racket, on_sale, [])
    if not peers or racket.price is None:
        return None
    below = sum(peer.price < racket.price for peer in peers)
    above = sum(peer.price > racket.price for peer in peers)
    less, more = above * 100 // len(peers), below * 100 // len(peers)
    verdict = "cheap" if less >= 67 else "dear" if more >= 67 else "middling"
    rank = f"less than {less}%" if verdict == "cheap" else f"more than {more}%"
    return Line(
        "price",
        f"{VERDICTS[verdict]} At {money(racket.price)} it costs {rank} of {named}, "
        f"whose median price is {money(median_low(peer.price for peer in peers))}.",
        [f"Cheaper: {below:,}.", f": {len(peers) - below - above:,}.", f"Dearer: {above:,}."],
    )


def _weight(racket, on_sale):
    peers, named = _field(racket, on_sale, ["weight"])
    if not peers or not _is_unchanged(racket, ["weight"]):
        return None
    below = sum(peer.ends[1] < racket.ends[0] for peer in peers)
    above = sum(peer.ends[0] > racket.ends[1] for peer in peers)
    alike, typical = len(peers) - below - above, median_low(peer.grams for peer in peers)
    listed = f"It is listed at {_value('weight', racket)}"
    apart = f"{listed}, where about {typical} g is typical, and is clearly"
    if racket.grams <= typical - 7 and (above - below) * 10 >= len(peers):
        text = f"{VERDICTS['light']} {apart} lighter than {above:,} of {named}."
    elif racket.grams >= typical + 7 and (below - above) * 10 >= len(peers):
        text = f"{VERDICTS['heavy']} {apart} heavier than {below:,} of {named}."
    else:
        text = f"{VERDICTS['usual']} {listed}, which overlaps the weight of {alike:,} "
        text += f"of {named}. About {typical} g is typical."
    counts = f"range: {below:,}. Overlapping: {alike:,}. Heavier: {above:,}."
    return Line("weight", text, [counts, *_shops(racket, ["weight"])])


def _design(racket, on_sale):
    for names in (["shape", "balance"], ["shape"], ["balance"]):
        peers, named = _field(racket, on_sale, names)
        if peers:
            break
    if not peers or not _is_unchanged(racket, names):
        return None
    counts = Counter(tuple(peer.known[name] for name in names) for peer in peers)
    count = counts.pop(tuple(racket.known[name] for name in names), 0)
    verdict = "rare" if count * 10 < len(peers) else "common"
    verdict = "commonest" if count > max(counts.values(), default=0) else verdict
    design = " and ".join(f"a {_value(name, racket)} {name}" for name in names)
    text = f"{VERDICTS[verdict]} Of {named}, {count:,} {'has' if count == 1 else 'have'} {design}."
    return Line("design", text, _shops(racket, names))


def _generation(racket, peers, money):
    by_id = {peer.racket_id: peer for peer in peers}
    for kind, key in (("previous", racket.previous_id), ("next", racket.next_id)):
        other = by_id.get(key)
        if other and not _are_opposites(racket.levels, other.levels):
            outcomes, saving = _outcomes(racket, other), _saving(racket, other)
            if saving is not None or {"same", "different"} & set(outcomes.values()):
                return _generation_line(kind, racket, other, money)
    return None


def _generation_line(kind, racket, other, money):
    outcomes = {
        name: outcome
        for name, outcome in _outcomes(racket, other).items()
        if _is_unchanged(racket, [name]) and _is_unchanged(other, [name])
    }
    old, new = (other, racket) if kind == "previous" else (racket, other)
    same, saving = _same(outcomes), _saving(racket, other)
    changes = words.series([
        f"{_label(name)} ({_value(name, old)} to {_value(name, new)})"
        for name, outcome in outcomes.items()
        if outcome == "different"
    ])  # fmt: skip
    if _are_set_apart(racket, other) or not (same or changes or saving is not None):
        return None
    changed, unchanged, unknown = {
        "previous": (
            f"Since the {other.title}, it has changed its {changes}.",
            f"On paper it has the same {same} as the earlier {other.title}.",
            f"It follows the {other.title}, but we cannot say what changed.",
        ),
        "next": (
            f"The later {other.title} changes the {changes}.",
            f"On paper, the later {other.title} has the same {same}.",
            f"The {other.title} follows it, but we cannot say what changed.",
        ),
    }[kind]
    text = changed if changes else unchanged if same else unknown
    text += f" It keeps the same {same}." if changes and same else ""
    unseen = words.series([name for name in NEEDED if name not in outcomes])
    text += f" We cannot compare their {unseen}." if same and unseen and not changes else ""
    if saving:
        text += f" The {'older' if other is old else 'newer'} racket costs {money(abs(saving))}"
        text += f" {'less' if saving > 0 else 'more'} today."
    elif saving is not None:
        text += " The two cost the same today."
    return _contrast(kind, text, racket, other, outcomes, money)


def _same_build(racket, on_sale, money):
    if racket.price is None or not all(name in racket.known for name in NEEDED):
        return None
    shelf = [
        peer
        for peer in sorted(on_sale, key=lambda peer: (peer.price, peer.racket_id))
        if all(peer.known.get(name) == racket.known[name] for name in NEEDED)
        and racket.price / 2 <= peer.price < racket.price
    ]
    fitting = [peer for peer in shelf[:40] if _has_its_build_for_less(racket, peer)]
    if not fitting:
        return None

    def merit(peer):
        count = list(_outcomes(racket, peer).values()).count("same")
        return -count, -_saving(racket, peer), peer.racket_id

    other = min(fitting, key=merit)
    outcomes = _outcomes(racket, other)
    for name in BUILD:
        now = racket.shown.get(name), other.shown.get(name)
        is_changed = now != (racket.known.get(name), other.known.get(name))
        if is_changed and (name in outcomes or (all(now) and now[0] != now[1])):
            return None
    if _are_set_apart(racket, other):
        return None
    text = f"On paper, the {other.title} has the same {_same(outcomes)}, "
    text += f"and costs {money(_saving(racket, other))} less."
    return _contrast("same_build", text, racket, other, outcomes, money)


def _has_its_build_for_less(racket, peer):
    is_gentle = (
        peer.levels or peer.is_child or peer.known["face"] in ("fibreglass", "carbon_and_glass")
    )
    outcomes = _outcomes(racket, peer)
    return (
        peer.series_id != racket.series_id
        and not (peer.year and racket.year and peer.year < racket.year - 2)
        and not _are_opposites(racket.levels, peer.levels)
        and (is_gentle or not _is_for_beginners(racket.levels))
        and "different" not in outcomes.values()
        and ("weight" not in outcomes or abs(racket.grams - peer.grams) <= 10)
        and _saving(racket, peer) * 10 >= racket.price
    )


def _contrast(kind, text, racket, other, outcomes, money):
    same = [name for name, outcome in outcomes.items() if outcome == "same"]
    proof = [f"{_label(name)} ({_value(name, racket)})" for name in same]
    proof += [*_shops(racket, outcomes), *_shops(other, outcomes)]
    if unknown := [_label(name) for name in BUILD if name not in outcomes]:
        proof.append(f"Could not compare: {words.series(unknown)}.")
    if _saving(racket, other) is not None:
        proof += [f"one is {money(racket.price)} ", f"the other, {money(other.price)} "]
        text += " That counts shipping." if _extra_shipping(racket, other) else ""
    return Line(kind, text, proof, other.path)


def _outcomes(one, other):
    """Of the attributes that can be compared."""
    found = {}
    for name in (name for name in BUILD if name in one.known and name in other.known):
        values = sorted((one.known[name], other.known[name]), key=len)
        if values[0] == values[1]:
            found[name] = "same"
        elif name == "weight":
            overlap = one.ends[0] <= other.ends[1] and other.ends[0] <= one.ends[1]
            found[name] = "close" if overlap or abs(one.grams - other.grams) <= 10 else "different"
        elif (values[0], values[1][-1]) not in (("eva", "a"), ("carbon", "k")):
            found[name] = "different"
    return found


def _saving(racket, other):
    if racket.price is None or other.price is None:
        return None
    return racket.price - other.price - _extra_shipping(racket, other)


def _extra_shipping(racket, other):
    return 0 if None in (racket.shipping, other.shipping) else other.shipping - racket.shipping


def _is_for_beginners(levels):
    return bool(levels & {"beginner", "beginner_to_intermediate"})


def _are_opposites(one, other):
    return any(_is_for_beginners(a) and "advanced" in b for a, b in ((one, other), (other, one)))


def _are_set_apart(one, other):
    return _are_opposites(*(each.levels | each.researched_levels for each in (one, other)))


def _is_unchanged(racket, names):
    return all(racket.shown.get(name) == racket.known[name] for name in names)


def _shops(racket, names):
    """A proof names at least three."""
    return sorted({shop for name in names for shop in racket.shops[name]})[:3]


def _same(outcomes):
    return words.series([_label(name) for name, outcome in outcomes.items() if outcome == "same"])


def _label(name):
    return words.attribute_label(name).lower()


def _value(name, racket):
    label = words.value_label(name, racket.known[name])
    return label if label == "EVA" else label[0].lower() + label[1:]
