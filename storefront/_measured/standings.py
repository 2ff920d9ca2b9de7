"""Where a racket stands in its field, in words. `racket_standings` decides what is said."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from storefront._measured.lines import Line, Wording

if TYPE_CHECKING:
    from storefront.catalogue import Catalogue, Racket

_Row = Mapping[str, Any]


def standing_lines(
    catalogue: "Catalogue", racket: "Racket", shown: Mapping[str, str], wording: Wording
) -> Iterator[Line]:
    found = catalogue.rows_by("standings", "racket_id").get(racket.racket_id, ())
    rows = {row["kind"]: row for row in found}
    for kind, word in (("price", _price), ("weight", _weight), ("design", _design)):
        row = rows.get(kind)
        # Research may have replaced a value since the build counted it.
        if row and [shown.get(name) for name in row["attributes"]] == row["stated_values"]:
            text, proof = word(row, racket, wording)
            verdict = wording.say(f"verdicts.{row['verdict']}")
            yield Line("measured", kind, "standing", text, proof, verdict)


def _price(row: _Row, racket: "Racket", wording: Wording) -> tuple[str, list[str]]:
    price, median = wording.money(row["price"]), wording.money(row["median_price"])
    text = wording.say(
        "price.less" if row["verdict"] == "cheap" else "price.more",
        price=price,
        percent=row["percent"],
        field=_field(row, wording),
        median=median,
    )
    shop = racket.best.shop if racket.best else ""
    return text, [wording.say("price.proof", price=price, shop=shop, **_counts(row, wording))]


def _weight(row: _Row, racket: "Racket", wording: Wording) -> tuple[str, list[str]]:
    counts = _counts(row, wording)
    text = wording.say(
        f"weight.{row['verdict']}",
        weight=wording.value("weight", row["stated_values"][0]),
        median=wording.value("weight", str(row["median_grams"])),
        field=_field(row, wording),
        **counts,
    )
    return text, [wording.say("weight.proof", **counts), _whose_word(row, wording)]


def _design(row: _Row, racket: "Racket", wording: Wording) -> tuple[str, list[str]]:
    values = {
        name: wording.value(name, value)
        for name, value in zip(row["attributes"], row["stated_values"], strict=True)
    }
    text = wording.say(
        "design.said",
        n=row["alike_count"],
        field=_field(row, wording),
        design=wording.say(f"design.{'_and_'.join(values)}", **values),
    )
    proof = wording.say("design.proof", attributes=wording.attributes(values))
    return text, [proof, _whose_word(row, wording)]


def _field(row: _Row, wording: Wording) -> str:
    years = "of_year" if row["field_year"] else "of_any_year"
    return wording.say(
        f"field.{row['age_group']}.{years}", n=row["field_size"], year=row["field_year"]
    )


def _counts(row: _Row, wording: Wording) -> dict[str, str]:
    number = wording.language._count
    return {side: number(row[f"{side}_count"]) for side in ("below", "alike", "above")}


def _whose_word(row: _Row, wording: Wording) -> str:
    others = "word_with_editor" if row["has_operators_word"] else "word"
    return wording.say(f"field.{others}", sources=wording.sources(row["shops"]))
