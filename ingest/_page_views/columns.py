"""Which column of a report holds what, in any interface language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ingest._written_dates import WrittenDates
from ingest.values import fold


def _headers(listed: str) -> list[str]:
    return [fold(header) for header in listed.split(",")]


_VIEWS = _headers(
    """views, pageviews, page views, screen page views, vistas, visualizaciones, visualitzacions,
    vues, aufrufe, seitenaufrufe, visualizzazioni, visualizações, exibições, weergaven,
    paginaweergaven, visningar, sidvisningar, visninger, sidevisninger, näyttökerrat, katselukerrat,
    wyświetlenia, odsłony, zobrazení, zobrazenia, megtekintések, afișări, vizualizări, görüntüleme,
    görüntüleme sayısı, προβολές, просмотры, перегляди, tampilan,
    表示回数, 조회수, 浏览次数, 觀看次數"""
)
_CLICKS = _headers(
    """clicks, clics, klicks, clic, cliques, klikken, aantal klikken, klikkene, klick, klik, klikk,
    klikkaukset, kliknięcia, prokliky, kliknutí, kliknutia, kattintások, clicuri, tıklamalar, κλικ,
    клики, кліки, クリック数, 클릭수, 点击次数, 點擊"""
)
_VISITS = _headers(
    """visitors, sessions, sesiones, sitzungen, sessioni, sessões, sessies, sessioner, økter,
    istunnot, sesje"""
)
_IMPRESSIONS = _headers(
    """impressions, impresiones, impressionen, impressioni, impressões, vertoningen, exponeringar,
    eksponeringer, visningar, visninger, näyttökerrat, wyświetlenia, zobrazení, gösterimler,
    показы"""
)
_POSITIONS = _headers("position, posición, posició, posizione, posição, positie, pozycja, позиция")
_QUERIES = _headers(
    """query, queries, keyword, keywords, consulta, consultas, consultes, requête, requêtes,
    suchanfrage, suchanfragen, zoekopdracht, zoekopdrachten, sökfrågor, forespørgsler, søkeord,
    kyselyt, zapytania, dotazy, sorgular, запросы, запити, 上位のクエリ, 热门查询"""
)
_DAYS = _headers(
    "date, day, fecha, día, datum, tag, data, dia, jour, giorno, dag, dato, päivämäärä"
)
_PERIODS = _headers(
    """date range, date comparison, comparison, period, year month, periodo, intervalo de fechas,
    comparación, comparación de fechas, période, plage de dates, comparaison, comparaison de dates,
    zeitraum, vergleich, datumsvergleich, intervallo di date, confronto, confronto date,
    intervalo de datas, comparação, comparação de datas, vergelijking, datumvergelijking,
    datumintervall, jämförelse"""
)
_PATH = re.compile(r"(?:https?:)?/|[\w.-]{1,200}\.[a-z]{2,20}/|rackets/", re.IGNORECASE)
# These columns hold addresses too, but not of the page that was viewed.
_OTHER_PAGE = re.compile("refer|provenance|verweis|verwijz|hanvis|link|lien|enlace")
_FIRST_PAGE = re.compile("landing|entry|destin|zielseite|bestemming")
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\b20\d{6}\b|\b[A-Z][a-z]{2} \d\d?, 20\d\d")


def views_column(header: Sequence[str]) -> int | None:
    """None if the row is no header of a report of views."""
    names = [fold(name[:200]) for name in header]
    # Search Console counts no views, and its clicks are the nearest thing. Its columns keep their
    # order in every language. Its word for impressions is, in some, GA4's word for views.
    _, *rates = shape = _shape(header)
    by_place = {(5, 3): [1], (9, 5, 6): [1, 2]}.get(shape, [])
    clicks = _named(names, _CLICKS) or _compared(header, _CLICKS)
    views = _named(names, _VIEWS)
    found = (
        (rates and (clicks or by_place))
        or views
        or clicks
        or _named(names, _VISITS)
        or _compared(header, _VIEWS)
    )
    return found[latest_period([header[at] for at in found])] if found else None


@dataclass(frozen=True)
class QueryLayout:
    query: int
    clicks: int
    impressions: int
    position: int | None
    is_headed: bool
    is_compared: bool


def query_layout(header: Sequence[str]) -> QueryLayout | None:
    """None if the row is no header of a report of Search Console's."""
    words = [[fold(word) for word in re.split(r"[\s_]+", name[:200])] for name in header]
    query, *named = (
        [at for at, found in enumerate(words) if any(word in names for word in found)]
        for names in (_QUERIES, _CLICKS, _IMPRESSIONS, _POSITIONS)
    )
    by_place = {(5, 3): [[1], [2], [4]], (9, 5, 6): [[1, 2], [3, 4], [7, 8]]}
    clicks, impressions, position = by_place.get(_shape(header), named)
    # "Click through rate" and a line that is not parted at all have the words too.
    if not clicks or not impressions or clicks[0] in (impressions[0], *query[:1]):
        return None
    # A comparison has a column for each period, and may have a third for their difference.
    is_compared = len(impressions) > 1
    period = latest_period([header[at] for at in impressions[:2]]) if len(clicks) > 1 else 0
    return QueryLayout(
        query=query[0] if query else 0,
        clicks=clicks[period],
        impressions=impressions[period],
        position=position[period] if len(position) > period else None,
        is_headed=bool(query),
        is_compared=is_compared,
    )


def page_column(header: Sequence[str], row: Sequence[str]) -> int | None:
    """Known by its cells, as its header has several forms in each language."""
    found = [
        at
        for at, (name, cell) in enumerate(zip(header, row, strict=False))
        if is_page(cell) and not _OTHER_PAGE.search(fold(name[:200]))
    ]
    return min(found, key=lambda at: bool(_FIRST_PAGE.search(fold(header[at]))), default=None)


def day_column(header: Sequence[str]) -> int | None:
    return next((at for at, name in enumerate(header) if fold(name[:200]) in _DAYS), None)


def period_column(header: Sequence[str]) -> int | None:
    return next((at for at, name in enumerate(header) if fold(name[:200]) in _PERIODS), None)


def is_page(cell: str) -> bool:
    return bool(_PATH.match(cell))


def latest_period(labels: Sequence[str]) -> int:
    """Where the labels' dates do not tell, the first: reports put the compared period second."""
    if all(re.fullmatch(r"20\d\d-?\d\d", label) for label in labels):
        return labels.index(max(labels))
    written = [_DATE.findall(label[:200]) for label in labels]
    dates = WrittenDates(text for found in written for text in found)
    ends = [dates.readings(found[-1]) if found else set[datetime]() for found in written]
    return ends.index(max(ends, key=min)) if all(len(end) == 1 for end in ends) else 0


def _shape(header: Sequence[str]) -> tuple[int, ...]:
    """How many columns there are, and which hold a click-through rate."""
    rates = [at for at, name in enumerate(header) if re.search(r"\bctr\b|klickrate", name, re.I)]
    return sum(map(bool, header)), *rates


def _named(names: Sequence[str], headers: Sequence[str]) -> list[int]:
    return [names.index(header) for header in headers if header in names][:1]


def _compared(header: Sequence[str], metrics: Sequence[str]) -> list[int]:
    """A comparison heads a column for each period, as "Last 28 days Clicks"."""
    ends = [name[:200].split()[:1] + name[:200].split()[-1:] for name in header]
    found = [at for at, words in enumerate(ends) if any(fold(word) in metrics for word in words)]
    # One such column alone is another measure, as "Views per session".
    return found if len(found) > 1 else []
