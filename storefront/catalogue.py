"""The `public` schema, read into objects. It is all that the site knows."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from itertools import groupby, islice
from typing import Any, NamedTuple

import pyarrow

from storefront._measured import Analyst
from warehouse.connections import Connection, rows

# HTML frowns on these characters, and XML forbids them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
# Every page of a model lists its other years, so a feed of namesakes would fill them all.
_MOST_NAMESAKES = 4
_MOST_OTHER_YEARS = 8
# A card says when it could not compare one of these.
_ESSENTIALS = ("shape", "balance", "weight")


@dataclass(frozen=True)
class Edition:
    as_of: datetime
    shop_count: int
    verdict_days: int
    min_covered_days: int
    min_change_percent: int
    drop_days: int
    history_days: int


@dataclass(frozen=True)
class _Voucher:
    code: str
    text: str
    last_day: date
    min_spend: Decimal | None


@dataclass(frozen=True)
class Offer:
    shop: str
    title: str
    url: str | None
    price: Decimal
    shipping: Decimal | None
    in_stock: bool | None
    seen_at: datetime
    state: str
    is_best: bool
    is_compared: bool
    is_price_suspect: bool = False
    is_slip: bool = False
    # The feed's key, which a click reports.
    retailer: str = ""
    # The name of the same shop's feed that has the better offer, if another has.
    listed_under: str | None = None
    vouchers: Sequence[_Voucher] = ()


@dataclass(frozen=True)
class Statement:
    value: str
    sources: Sequence[str]


@dataclass(frozen=True)
class Specification:
    """`value` is None where the statements disagree."""

    attribute: str
    value: str | None
    statements: Sequence[Statement]
    min_grams: int | None = None
    max_grams: int | None = None
    is_verified: bool = False


@dataclass(frozen=True)
class Comparison:
    """The figures behind a verdict."""

    price: Decimal
    usual_price: Decimal
    lowest_price: Decimal
    highest_price: Decimal
    since_day: date
    covered_days: int
    shops: Sequence[str]
    # What a buyer usually paid with shipping, where shipping changes the comparison.
    usual_total: Decimal | None = None
    percent_under_usual: int = 0


@dataclass(frozen=True)
class _LowestSeen:
    """What a history says that is too sparse for a verdict."""

    price: Decimal
    shop: str
    day: date
    day_count: int
    since_day: date


class _Contrast(NamedTuple):
    shared: list[str]
    different: list[str]
    unknown: list[str]


@dataclass(frozen=True)
class Likeness:
    racket_id: str
    shared: Sequence[str]
    is_cheaper: bool
    different: Sequence[str] = ()

    def contrast(self, racket: "Racket", other: "Racket") -> _Contrast:
        """What a card may say. Research may have replaced a value that the build compared."""
        found = _Contrast([], [], [])
        for name in dict.fromkeys([*_ESSENTIALS, *self.shared, *self.different]):
            own, others = racket.specifications.get(name), other.specifications.get(name)
            if not (own and own.value and others and others.value):
                found.unknown.append(name)
            elif own.value == others.value or (
                name in self.shared and not (own.is_verified or others.is_verified)
            ):
                found.shared.append(name)
            else:
                found.different.append(name)
        return found


@dataclass(frozen=True)
class Racket:
    racket_id: str
    path: str
    brand: str
    brand_path: str
    name: str
    model_year: int | None
    model_id: str
    image_url: str | None
    is_ambiguous: bool
    availability: str
    shop_count: int
    verdict: str
    comparison: Comparison | None
    offers: Sequence[Offer]
    specifications: Mapping[str, Specification]
    likenesses: Sequence[Likeness]
    # Which of its specifications, "year" and "photo" are the operator's own word.
    operators_facts: Sequence[str] = ()
    lowest_seen: _LowestSeen | None = None
    players: Sequence[str] = ()
    aliases: Sequence[str] = ()
    # The colours that end its name, as the name has them.
    colours: Sequence[str] = ()
    audience: str = "adults"
    audience_reason: str = "not_stated"
    # By the word of any one shop, or of promoted research. Both can be true.
    is_for_beginners: bool = False
    is_for_experts: bool = False
    # Equal for the same model in any year and generation.
    series_id: str | None = None
    generation: float | None = None
    previous_racket_id: str | None = None
    next_racket_id: str | None = None
    # The attributes on which the sources of its promoted research disagree.
    disputed_by_research: Sequence[str] = ()

    @property
    def title(self) -> str:
        return " ".join(str(part) for part in (self.brand, self.name, self.model_year) if part)

    @property
    def slug(self) -> str:
        return self.path.split("/")[1]

    @property
    def best(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.is_best), None)


@dataclass(frozen=True)
class Drop:
    racket_id: str
    day: date
    shop: str
    price: Decimal
    previous_price: Decimal
    drop_share: Decimal
    percent: int
    # By how much the shop raised its shipping. The share and the percent count it.
    added_shipping: Decimal = Decimal(0)


class Span(NamedTuple):
    """Days on end at one price. There are millions, so days are ordinals and money is cents."""

    shop: str
    first_day: int
    last_day: int
    cents: int
    state: str


class Histories:
    """Price spans, kept in Arrow until a page asks for its own."""

    def __init__(self, connection: Connection, only: Sequence[str]) -> None:
        self._spans = connection.sql(
            f"""
            select racket_id, regexp_replace(shop, $unprintable, ' ', 'g') as shop,
                cast(first_day - date '0001-01-01' + 1 as integer) as first_day,
                cast(last_day - date '0001-01-01' + 1 as integer) as last_day,
                cast(price * 100 as bigint) as cents, state
            from public.price_spans where {_ONLY} order by racket_id, shop, first_day
            """,
            params={"only": only, "unprintable": r"[\x00-\x1f\x7f-\x9f]"},
        ).to_arrow_table()
        self._slices: dict[str, tuple[int, int]] = {}
        start = 0
        for group in self._spans["racket_id"].value_counts().to_pylist():
            self._slices[group["values"]] = (start, group["counts"])
            start += group["counts"]

    def of(self, racket_id: str) -> list[Span]:
        spans = self._spans.slice(*self._slices.get(racket_id, (0, 0)))
        return list(map(Span, *(spans[name].to_pylist() for name in Span._fields)))


@dataclass(frozen=True)
class Catalogue:
    edition: Edition
    # Those on sale at the most shops come first.
    rackets: Mapping[str, Racket]
    drops: Sequence[Drop]
    # A path that was once published, and where it leads now, if anywhere.
    old_addresses: Mapping[str, str | None]
    # The ids of the rackets whose pages this process writes, and their histories alone.
    share: Sequence[str]
    histories: Histories
    # The other tables of `public`, by name. Each is turned into rows when a page first asks.
    _tables: Mapping[str, pyarrow.Table] = field(default_factory=dict)
    _rows: dict[tuple[str, str | None], Any] = field(default_factory=dict)

    def rows(self, table: str) -> list[dict[str, Any]]:
        """In no sure order. A site of an earlier release may lack the table, and then has none."""
        if (table, None) not in self._rows:
            found = self._tables[table].to_pylist() if table in self._tables else []
            self._rows[table, None] = [_printable(row) for row in found]
        return list(self._rows[table, None])

    def rows_by(self, table: str, column: str) -> Mapping[Any, list[dict[str, Any]]]:
        if (table, column) not in self._rows:
            groups = defaultdict(list)
            for row in self.rows(table):
                groups[row[column]].append(row)
            self._rows[table, column] = dict(groups)
        grouped: Mapping[Any, list[dict[str, Any]]] = self._rows[table, column]
        return grouped

    @cached_property
    def brands(self) -> dict[str, list[Racket]]:
        """Rackets by the path of their brand's page."""
        return dict(sorted(self._grouped("brand_path").items()))

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self)

    def other_years(self, racket: Racket) -> list[Racket]:
        """The model's other years and generations that its page may offer, the newest first."""
        beside = (racket.next_racket_id, racket.previous_racket_id)
        neighbours = [self.rackets[key] for key in beside if key and key in self.rackets]
        offered = {
            other.racket_id: other
            for other in (*neighbours, *self._series[racket.series_id or racket.model_id])
            if _newest_first(other) != _newest_first(racket) and _may_offer(racket, other)
        }
        return sorted(islice(offered.values(), _MOST_OTHER_YEARS), key=_newest_first)

    @cached_property
    def _series(self) -> dict[str, list[Racket]]:
        """Each model's newest rackets, with only a few namesakes of any one year."""
        groups = defaultdict(list)
        for racket in sorted(self.rackets.values(), key=_newest_first):
            groups[racket.series_id or racket.model_id].append(racket)
        return {
            series_id: [
                racket
                for _, namesakes in islice(groupby(rackets, _newest_first), _MOST_OTHER_YEARS + 1)
                for racket in islice(namesakes, _MOST_NAMESAKES)
            ]
            for series_id, rackets in groups.items()
        }

    def are_alternatives(self, racket: Racket, other_id: str) -> bool:
        """False where the other is absent, or research has since set the two apart."""
        other = self.rackets.get(other_id)
        return other is not None and _go_together(racket, other)

    def _grouped(self, name: str) -> dict[str, list[Racket]]:
        groups = defaultdict(list)
        for racket in self.rackets.values():
            groups[getattr(racket, name)].append(racket)
        return groups


def _newest_first(racket: Racket) -> tuple[int, float]:
    return -(racket.model_year or 0), -(racket.generation or 0)


def _may_offer(racket: Racket, other: Racket) -> bool:
    if other.audience == "children" and racket.audience != "children":
        return False
    return not (racket.is_for_beginners and other.is_for_experts)


def _go_together(one: Racket, other: Racket) -> bool:
    return _may_offer(one, other) and _may_offer(other, one)


_ONLY = "($only is null or racket_id in (select unnest(cast($only as varchar[]))))"
_ALL = slice(None)
_READ_INTO_OBJECTS = ("edition", "rackets", "offers", "price_spans", "price_drops", "old_addresses")


def read_catalogue(
    connection: Connection, *, only: Sequence[str] | None = None, share: slice = _ALL
) -> Catalogue:
    """From the warehouse or the public database. `only` limits it to some rackets."""

    def select(table: str, order: str) -> list[dict[str, Any]]:
        query = f"select * from public.{table} where {_ONLY} order by {order}"
        return [_printable(row) for row in rows(connection, query, {"only": only})]

    offers = defaultdict(list)
    for offer in select("offers", "position"):
        del offer["position"]
        vouchers = [_Voucher(**_printable(voucher)) for voucher in offer.pop("vouchers", ())]
        offers[offer.pop("racket_id")].append(Offer(**offer, vouchers=vouchers))
    rackets = select("rackets", "shop_count desc, model_year desc nulls last, path")
    own_ids = [row["racket_id"] for row in rackets[share]]
    by_id = {row["racket_id"]: _racket(row, offers[row["racket_id"]]) for row in rackets}
    tables = _public_tables(connection)
    return Catalogue(
        edition=Edition(**rows(connection, "from public.edition")[0]),
        # Only the public database has analyses. The warehouse has none.
        rackets=_with_research(connection, by_id) if "analyses" in tables else by_id,
        drops=[Drop(**row) for row in select("price_drops", "day desc, drop_share desc, 1")],
        old_addresses=dict(connection.execute("from public.old_addresses order by 1").fetchall()),
        share=own_ids,
        histories=Histories(connection, own_ids),
        _tables={
            table: connection.sql(f'from public."{table}"').to_arrow_table()
            for table in tables
            if table not in (*_READ_INTO_OBJECTS, "analyses")
        },
    )


def _with_research(connection: Connection, rackets: dict[str, Racket]) -> dict[str, Racket]:
    """Research is promoted between builds, so its levels and disputes can only be heeded here."""
    analyses = connection.execute("select racket_id, document from public.analyses").fetchall()
    for racket_id, document in analyses:
        analysis = json.loads(document)
        said = {
            (fact["attribute"], fact["value"])
            for sentence in analysis["sentences"]
            for fact in sentence["facts"]
        }
        if racket := rackets.get(racket_id):
            for_experts = bool(said & {("level", "advanced"), ("not_for_level", "beginner")})
            rackets[racket_id] = replace(
                racket,
                is_for_beginners=racket.is_for_beginners or ("level", "beginner") in said,
                is_for_experts=racket.is_for_experts or for_experts,
                disputed_by_research=analysis["disputed"],
            )
    return {key: _without_unfit_likenesses(racket, rackets) for key, racket in rackets.items()}


def _without_unfit_likenesses(racket: Racket, rackets: Mapping[str, Racket]) -> Racket:
    kept = [
        likeness
        for likeness in racket.likenesses
        if not (other := rackets.get(likeness.racket_id)) or _go_together(racket, other)
    ]
    if len(kept) == len(racket.likenesses):
        return racket
    lead = next((likeness for likeness in kept if likeness.is_cheaper), None)
    return replace(racket, likenesses=sorted(kept, key=lambda likeness: likeness is not lead))


def _public_tables(connection: Connection) -> list[str]:
    query = "select table_name from information_schema.tables where table_schema = 'public'"
    return sorted(table for (table,) in connection.execute(query).fetchall())


def _printable(row: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _UNPRINTABLE.sub(" ", cell) if isinstance(cell, str) else cell
        for name, cell in row.items()
    }


def _racket(row: dict[str, Any], offers: list[Offer]) -> Racket:
    figures = {figure.name for figure in fields(Comparison)} & row.keys()
    comparison = Comparison(
        price=row.pop("compared_price"),
        shops=row.pop("compared_shops"),
        **{name: row.pop(name) for name in figures},
    )
    specifications = {}
    for found in row.pop("specifications"):
        statements = [Statement(said["value"], said["shops"]) for said in found.pop("statements")]
        specifications[found["attribute"]] = Specification(statements=statements, **found)
    lowest_seen = row.pop("lowest_seen", None)
    return Racket(
        lowest_seen=lowest_seen and _LowestSeen(**_printable(lowest_seen)),
        comparison=comparison if comparison.covered_days else None,
        offers=offers,
        specifications=specifications,
        likenesses=[Likeness(**likeness) for likeness in row.pop("similar_rackets")],
        **row,
    )
