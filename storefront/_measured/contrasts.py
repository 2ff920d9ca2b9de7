"""A racket against one other, in words. `racket_contrasts` decides what is said."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from storefront._measured.lines import Line, Wording, shown_values

if TYPE_CHECKING:
    from storefront.catalogue import Catalogue, Racket

_Row = Mapping[str, Any]


def contrast_lines(
    catalogue: "Catalogue", racket: "Racket", shown: Mapping[str, str], wording: Wording
) -> Iterator[Line]:
    found = catalogue.rows_by("contrasts", "racket_id").get(racket.racket_id, ())
    for row in sorted(found, key=lambda row: row["kind"]):
        if not catalogue.are_alternatives(racket, row["other_racket_id"]):
            continue
        other = catalogue.rackets[row["other_racket_id"]]
        cells = _still_shown(row, shown, shown_values(other))
        if cells is None:
            continue
        text = " ".join(_text(row, cells, wording.language.title(other), wording))
        proof = list(_proof(row, cells, racket, other, wording))
        yield Line("measured", row["kind"], row["kind"], text, proof, other=other)


def _still_shown(
    row: _Row, shown: Mapping[str, str], others: Mapping[str, str]
) -> list[_Row] | None:
    """The compared cells that research has not changed on either page. None if no line is left."""
    kept = []
    for cell in row["cells"]:
        now = shown.get(cell["attribute"]), others.get(cell["attribute"])
        was_compared = cell["outcome"] != "unknown"
        if now == (cell["value"], cell["other_value"]):
            kept += [cell] if was_compared else []
        elif row["kind"] == "same_build" and (was_compared or (all(now) and now[0] != now[1])):
            return None
    says_something = any(cell["outcome"] != "close" for cell in kept) or row["saving"] is not None
    return kept if says_something else None


def _text(row: _Row, cells: Sequence[_Row], title: str, wording: Wording) -> Iterator[str]:
    kind, saving = row["kind"], row["saving"]
    same = wording.attributes(cell["attribute"] for cell in cells if cell["outcome"] == "same")
    changes = [_change(cell, kind, wording) for cell in cells if cell["outcome"] == "different"]
    if kind == "same_build":
        yield wording.say("same_build", other=title, same=same, amount=wording.money(saving))
    elif changes:
        yield wording.say(f"{kind}.changed", other=title, changes=wording.language.series(changes))
        if same:
            yield wording.say("kept", same=same)
    elif same:
        yield wording.say(f"{kind}.same", other=title, same=same)
        # Or a reader would take it that nothing changed.
        compared = {cell["attribute"] for cell in cells}
        if unseen := [name for name in row["main_attributes"] if name not in compared]:
            yield wording.say("not_compared", attributes=wording.attributes(unseen))
    else:
        yield wording.say(f"{kind}.unknown", other=title)
    if kind != "same_build" and saving is not None:
        price = "less" if saving > 0 else "more" if saving < 0 else "level"
        yield wording.say(f"{kind}.{price}", amount=wording.money(abs(saving)))
    if row["counts_shipping"]:
        yield wording.say("with_shipping")


def _change(cell: _Row, kind: str, wording: Wording) -> str:
    name = cell["attribute"]
    own, others = wording.value(name, cell["value"]), wording.value(name, cell["other_value"])
    old, new = (others, own) if kind == "previous" else (own, others)
    return wording.say("change", attribute=wording.attribute(name), old=old, new=new)


def _proof(
    row: _Row, cells: Sequence[_Row], racket: "Racket", other: "Racket", wording: Wording
) -> Iterator[str]:
    same = [
        wording.say(
            "cell",
            attribute=wording.attribute(cell["attribute"]),
            value=wording.value(cell["attribute"], cell["value"]),
        )
        for cell in cells
        if cell["outcome"] == "same"
    ]
    if same:
        yield wording.say("proof.same", cells=", ".join(same))
    for cell in cells:
        if cell["outcome"] == "close":
            own, others = (wording.value("weight", cell[side]) for side in ("value", "other_value"))
            yield wording.say("proof.close", own=own, other=others)
    if unknown := [cell["attribute"] for cell in row["cells"] if cell not in cells]:
        yield wording.say("proof.unknown", attributes=wording.attributes(unknown))
    if cells:
        own, others = (
            wording.sources([cell[side] for cell in cells]) for side in ("shops", "other_shops")
        )
        yield wording.say(f"proof.{'one_word' if own == others else 'word'}", own=own, other=others)
    if racket.best and other.best:
        own, others = (
            wording.say(
                "proof.shipped_offer" if row["counts_shipping"] else "proof.offer",
                price=wording.money(offer.price),
                shipping=wording.money(offer.shipping or Decimal(0)),
                shop=offer.shop,
            )
            for offer in (racket.best, other.best)
        )
        prices = "shipped_prices" if row["counts_shipping"] else "prices"
        yield wording.say(f"proof.{prices}", own=own, other=others)
    if row["kind"] == "same_build":
        yield wording.say("proof.on_paper")
