"""The brief for guides as lines of plain text, each with its style for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from research._topics.brief import Brief, Row

Line = tuple[str, str]

_WIDTH = 100
_MOST_TO_WRITE = 10
_MOST_SET_ASIDE = 10
_MOST_WORDS = 4
_MOST_EXAMPLES = 3
_MOST_HEADINGS = 5
_LONGEST_QUOTE = 120
_POINTS = {
    "demand_points": "demand",
    "room_points": "room to rise",
    "choice_points": "choice",
    "research_points": "research",
    "listed_points": "has a list",
}
_DECLINED = {
    "health": "About health",
    "other_thing": "About other things",
    "one_racket": "One racket or line",
    "negation": "Negations",
    "no_filter": "No filter for it",
    "unknown_words": "Unknown words",
    "question": "Questions",
    "comparison": "Comparisons",
    "unclear": "Unclear",
    "no_sum": "A budget with no sum",
    "other_currency": "Another currency",
    "no_racket_word": "No word for a racket",
    "too_wide": "Any racket",
}


def brief_lines(brief: Brief, currency: str) -> Iterator[Line]:
    worthy = [each for each in brief.opportunities if each["verdict"] == "write"]
    others = brief.opportunities[len(worthy) :]
    shown = worthy[:_MOST_TO_WRITE] + others[:_MOST_SET_ASIDE]
    yield from _heading("The brief for guides")
    yield from _wrapped(_summary(brief, len(worthy)))
    yield from _heading("Opportunities, best first")
    for each in worthy[:_MOST_TO_WRITE]:
        yield from _opportunity(each)
    if not worthy:
        yield "No guide is worth writing yet.", ""
    for each in others[:_MOST_SET_ASIDE]:
        yield from _wrapped(f"Not now: {each['filter']}. {each['reason']}")
    if left := len(brief.opportunities) - len(shown):
        yield f"And {left:,} more, in topics.opportunities.", ""
    if shown:
        yield from _heading("What the catalogue can show (the owned lane)")
        yield from _lane(shown, currency)
    if brief.file and shown:
        yield from _heading("Readers' intents, in their own words")
        for each in shown:
            yield from _intent(each)
    yield from _heading("What result pages offer")
    yield from _results(brief)
    yield from _heading("Unsure or missing")
    yield from _doubts(brief)


def _summary(brief: Brief, worthy: int) -> str:
    if not brief.file:
        return "No queries are loaded, so this shows only what the catalogue could carry."
    grouped = sum(len(each["queries"]) for each in brief.opportunities)
    return (
        f"From {brief.file['file_name']} of {brief.file['dated_at']:%Y-%m-%d}. "
        f"Queries: {brief.file['query_count']:,}, of which {grouped:,} grouped and "
        f"{brief.file['query_count'] - grouped:,} declined. "
        f"Intents: {len(brief.opportunities):,}, of which {worthy:,} worth a guide."
    )


def _opportunity(each: Row) -> Iterator[Line]:
    yield f"{each['rank']:>2}. {_quoted(each['queries'][0])}  ({each['filter']})", "green"
    parts = ", ".join(f"{name} {each[column]}" for column, name in _POINTS.items() if each[column])
    yield from _wrapped(f"Score {each['score']}: {parts}.", 4)
    yield from _wrapped(each["reason"], 4)


def _lane(shown: Sequence[Row], currency: str) -> Iterator[Line]:
    table = [["filter", "fit", "stating", "on sale", "researched", currency, "its list"]]
    for each in shown:
        counts = ("racket_count", "stating_count", "on_sale_count", "researched_count")
        low, high = each["lowest_price"], each["highest_price"]
        prices = "" if low is None else f"{low:.0f} to {high:.0f}"
        path = each["list_path"] or ""
        table.append([each["filter"], *(f"{each[name]:,}" for name in counts), prices, path])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = [f"{cell:{side}{n}}" for cell, side, n in zip(row, "<>>>>><", widths, strict=True)]
        yield "  ".join(cells).rstrip(), ""
    yield '"Stating" counts the rackets on sale that state all that the filter asks about.', "dim"


def _intent(each: Row) -> Iterator[Line]:
    position = "" if each["position"] is None else f", position {each['position']}"
    figures = f"clicks {each['clicks']:,}, impressions {each['impressions']:,}{position}"
    yield f"{each['filter']}: {figures}", ""
    yield from _wrapped(_listed([_quoted(query) for query in each["queries"]], _MOST_WORDS), 4)


def _results(brief: Brief) -> Iterator[Line]:
    seen = [each for each in brief.opportunities if each["opportunity_id"] in brief.observations]
    if not seen:
        yield "No result page has been seen.", ""
        return
    yield "These are observations. No score, claim or guide's list rests on them.", "dim"
    for each in seen[:_MOST_TO_WRITE]:
        pages = brief.observations[each["opportunity_id"]]
        read = sum(page["state"] == "read" for page in pages)
        searched = f"{_quoted(pages[0]['query'])}, on {pages[0]['seen_at']:%Y-%m-%d}"
        yield f"{each['rank']:>2}. {searched}: {read} of {len(pages)} read", "green"
        offers = Counter(it["offer"].replace("_", " ") for page in pages for it in page["offers"])
        if offers:
            counted = ", ".join(f"{offer} ({count})" for offer, count in offers.most_common())
            yield from _wrapped(f"A model found, with quotes that were checked: {counted}.", 4)
        for page in pages:
            yield from _page(page)


def _page(page: Row) -> Iterator[Line]:
    dated = f", {page['page_date']}" if page["page_date"] else ""
    yield f"    {page['publisher']} ({page['publisher_role']}{dated})  {page['url']}", ""
    if page["reason"]:
        yield from _wrapped(page["reason"], 6)
        return
    if page["title"]:
        yield from _wrapped(f"Title: {_quoted(page['title'])}", 6)
    if headings := [_quoted(it) for it in page["headings"] if it != page["title"]]:
        yield from _wrapped(f"Headings: {_listed(headings, _MOST_HEADINGS)}", 6)
    if page["rackets_named"]:
        yield from _wrapped(f"Rackets: {_listed(page['rackets_named'], _MOST_HEADINGS)}", 6)
    for it in page["offers"]:
        yield from _wrapped(
            f"{it['offer'].replace('_', ' ').capitalize()}: {_quoted(it['quote'])}", 6
        )


def _doubts(brief: Brief) -> Iterator[Line]:
    for each in brief.missing:
        yield from _wrapped(f"{each['subject']}: {each['reason']}")
    for kind in brief.declined:
        figures = f"queries {kind['query_count']:,}, impressions {kind['impressions']:,}"
        yield f"{_DECLINED.get(kind['kind'], kind['kind'])}: {figures}", ""
        for each in kind["examples"][:_MOST_EXAMPLES]:
            yield from _wrapped(f"{_quoted(each['subject'])}: {each['reason']}", 4)
    if brief.declined:
        yield "topics.doubts lists every declined query.", "dim"
    elif not brief.missing:
        yield "Nothing.", ""


def _heading(title: str) -> Iterator[Line]:
    yield "", ""
    yield title, "bold"
    yield "-" * len(title), "dim"


def _wrapped(text: str, indent: int = 0) -> Iterator[Line]:
    margin = " " * indent
    for line in textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=margin,
        subsequent_indent=f"{margin}  ",
        break_long_words=False,
        break_on_hyphens=False,
    ):
        yield line, ""


def _quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'


def _listed(items: Sequence[str], most: int) -> str:
    return ", ".join(items[:most]) + (f", and {len(items) - most:,} more" * (len(items) > most))
