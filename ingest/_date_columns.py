"""Which of a table's columns date the sale, and which the offer.

There are too many ways to head a sale's dates to list, so they are known by their words. Words
mislead, so a header is only a `possible_` date until its cells agree. "Valid until" is a
`sale_or_offer_` date, and each row decides which.
"""

import re
from collections.abc import Mapping

import polars as pl

from ingest._dates import _is_like_a_date
from ingest._stock_words import words
from ingest.values import _is_no_date
from warehouse.settings.feeds import Columns

_SALE = re.compile(
    r"\b(?:sale|special|promo|discount|reduction|oferta|rebaj|descuento|especial|solde|offerta"
    r"|saldo|scont|desconto|angebot|aktion|sonderpreis|rabatt|actie|aanbieding|korting|rea\b"
    r"|reapris|kampanj|prezzo di vendita|offer|offre|deal(?!er)|campaign|campan|[ck]ampagn|erbjud)"
)
_ENGLISH = {"starts": r"start\w*|begin\w*|from|since", "ends": r"end(?:s|ing)?|to|until|expir\w+"}
_FOREIGN = {
    "starts": """desde inici\\w+ empieza comienz[ao] debut partenza inizio dal comeca von vom ab
        anfang beginnt? vanaf borjar fran partir""",
    "ends": """fin final finaliza\\w* hasta termin[aeo] caduc\\w+ vence vencimiento jusqu\\w* fine
        fino scade\\w* fim ate bis ende endet ablauf\\w* eind\\w* tot tm verloopt upphor till tom
        slut\\w* echeance""",
}
# Inside a compound, as in "Aktionsende", or as the last word, as in "Promo du".
_PARTS = {
    "starts": r"start|begin|\b(?:du|van|de|da)$",
    "ends": r"(?<!week)end(?:s|e|et|date|datum)?\b|slut|\b(?:au|al)$",
}
_EDGE_WORDS = {edge: "|".join([_ENGLISH[edge], *_FOREIGN[edge].split()]) for edge in _ENGLISH}
_EDGES = {edge: re.compile(rf"\b(?:{_EDGE_WORDS[edge]})\b|{_PARTS[edge]}") for edge in _ENGLISH}
_BARE = {
    "starts": re.compile(rf"{_EDGE_WORDS['starts']}|du|van|da"),
    "ends": re.compile(rf"{_EDGE_WORDS['ends']}|end(?:date|datum|time)|au|al|tot en met"),
}
# The words that add nothing to "from" or "until".
_FILLER = re.compile(
    r"\b(?:date|day|time|datetime|timestamp|utc|gmt|at|on|of|fecha|dia|data|datum|hora|dt|de|di|d"
    r"|el|le|il|a|am|zum|op|valid[oa]?|validity|validez|vigencia|valable|validite|validita"
    r"|validade|gultig|geldig|giltig|galler|effective|price|precio|prix|prezzo|preco|preis|prijs"
    r"|pris|[dmyaj]{2,4})\b|(?<=jusqu) au|(?<=fino) al|\|"
)
_SURELY_DATES = re.compile(r"\b(?:date|fecha|data)\b|datum|^sale (?:starts|ends)$")
_NOT_ENGLISH = re.compile(
    r"\b(?:fecha|oferta|rebaj\w+|descuento|valid[oa]|desde|hasta|inicio|fin|debut|valable|jusqu"
    r"|du|au|offre|soldes?|offerta|inizio|fine|dal|scadenza|fim|ate|promocao|promocion|gultig|von"
    r"|bis|ab|geldig|vanaf|tot|giltig|fran|caducidad)\b"
    r"|datum|angebot|aktion|actie|aanbieding|kampanj"
)


def _plain(header: str) -> str:
    """A header's words, with "t/m", "t.o.m." and "fr.o.m." each as one."""
    plain = re.sub(r"\bt (?:\| )?(?:o (?:\| )?)?m\b", "tm", words(header))
    return re.sub(r"\bfr? \| o \| m\b", "fran", plain).strip("| ")


def _find_dates(free: Mapping[int, str], *, has_sale_price: bool) -> dict[str, list[int]]:
    """The sale's dates among the columns that no field has taken."""
    names = {at: _plain(name) for at, name in free.items()}
    found = {}
    for edge, pattern in _EDGES.items():
        named = [at for at, name in names.items() if pattern.search(name) and _is_of_a_sale(name)]
        sure = [at for at in named if _is_plainly_a_date(names[at], edge)]
        bare = [at for at, name in names.items() if _BARE[edge].fullmatch(_bare(name))]
        found[f"sale_{edge}"] = sure
        found[f"possible_sale_{edge}"] = [at for at in named if at not in sure] + (
            bare if has_sale_price and not sure else []
        )
    return found


def _bare(name: str) -> str:
    return " ".join(_FILLER.sub(" ", name).split())


def _is_plainly_a_date(name: str, edge: str) -> bool:
    rest = " ".join(word for word in name.split() if not _SALE.match(word))
    return bool(_SURELY_DATES.search(name) and _BARE[edge].fullmatch(_bare(rest)))


def _is_of_a_sale(name: str) -> bool:
    is_a_final_price = re.search(r"\bfinal\b", name) and not re.search("dat[ae]|fecha", name)
    is_of_something_else = re.search(r"\b(?:creat|updat|modif)", name)
    return bool(_SALE.search(name)) and not is_a_final_price and not is_of_something_else


def _suggests_day_first(headers: Mapping[str, str]) -> bool:
    """Of the eight languages, only English is written with the month first."""
    dated = [names for field, names in headers.items() if re.search("sale_.*(starts|ends)", field)]
    return all(_NOT_ENGLISH.search(_plain(name)) for name in ", else ".join(dated).split(", else "))


def _only_dates(column: pl.Series) -> pl.Series:
    """A column that is mostly dates counts whole. Of any other, only the dates do."""
    texts = [text for text in column.drop_nulls().unique() if not _is_no_date(text)]
    others = [text for text in texts if not _is_like_a_date(text)]
    if len(others) * 2 <= len(texts):
        return column
    return column.set(column.is_in(others).fill_null(False), None)


def _with_dates_settled(batch: pl.DataFrame, chosen: Columns) -> pl.DataFrame:
    """Leaves each date in a field of the sale or of the offer. A setting has the last word."""

    def cell(field: str) -> pl.Expr:
        return pl.col(field) if field in batch else pl.lit(None, pl.String)

    has_sale = cell("sale_price").str.contains("[1-9]")
    for edge in _EDGES:
        sale, offer, either = f"sale_{edge}", f"offer_{edge}", f"sale_or_offer_{edge}"
        is_sale_open = getattr(chosen, sale) is None
        if is_sale_open and f"possible_{sale}" in batch:
            batch = batch.with_columns(pl.coalesce(cell(sale), f"possible_{sale}").alias(sale))
        if either not in batch:
            continue
        date = pl.when(pl.col(either).str.contains("[0-9]")).then(either)
        # Where the sale has another date of its own, this one is left for the offer.
        is_undated = cell("sale_price_effective_date").is_null() & (
            cell(sale).is_null() | (cell(sale) == date)
        )
        is_the_sales = has_sale & is_undated & pl.lit(is_sale_open)
        settled = {sale: pl.when(is_the_sales).then(date).otherwise(cell(sale))}
        if getattr(chosen, offer) is None:
            settled[offer] = pl.coalesce(
                cell(offer), pl.when(is_the_sales).then(None).otherwise(date)
            )
        batch = batch.with_columns(**settled)
    return batch
