"""The few lines that end the daily job."""

from collections import Counter

from desk._prices import count_price_questions
from padelscout.daily.steps import Morning
from padelscout.terminal import say
from warehouse.alarms import alarms
from warehouse.connections import Connection, rows

_EXAMPLES = 3

_NEW_RACKETS = """
select racket_title as racket
from catalogue.rackets, staging.stg_clock
where first_seen_at::date = as_of::date
order by racket
"""

_PRICE_MOVES = "from catalogue.price_moves order by price / previous_price, racket_title, retailer"

_COUNTS = """
select
    (select count(*) from catalogue.rackets) as rackets,
    (select count(*) from catalogue.offers where status = 'live') as offers,
    (select count(*) from identity.questions) as questions
"""


def show(morning: Morning, *, is_built: bool) -> None:
    say("Feeds", style="bold")
    for run in morning.runs:
        say("  " + run.summary.replace("\n", "\n    "), style="yellow" * (run.status == "failed"))
    if not morning.runs:
        say("  None ran.")
    with morning.workspace.read() as connection:
        lines = _catalogue(connection) if is_built else []
        troubles = alarms(morning.workspace, connection)
    if lines:
        say("Catalogue", style="bold")
    for line in [*(f"  {line}" for line in lines), *morning.notes]:
        say(line)
    if troubles:
        about = ", ".join(alarm.key for alarm in troubles)
        say(f"Needs you: {about}. `padelscout status` says more.", style="yellow")


def _catalogue(connection: Connection) -> list[str]:
    [counts] = rows(connection, _COUNTS)
    new = [row["racket"] for row in rows(connection, _NEW_RACKETS)]
    moves = rows(connection, _PRICE_MOVES)
    count = Counter(move["move"] for move in moves)
    falls = [move for move in moves if move["move"] == "down" and move["in_stock"] is not False]
    asked = count_price_questions(connection)
    named = ", ".join(new[:_EXAMPLES]) + (", …" if len(new) > _EXAMPLES else "")
    return [
        f"Rackets: {counts['rackets']:,}. Live offers: {counts['offers']:,}.",
        f"New rackets today: {len(new):,}" + (f" ({named})." if new else "."),
        f"Price moves today: {count['down']:,} down, {count['up']:,} up"
        + (f", {count['doubted']:,} held back until confirmed." if count["doubted"] else "."),
        *[
            "  {racket_title} at {retailer}: {previous_price} to {price}".format_map(fall)
            for fall in falls[:_EXAMPLES]
        ],
        *([f"Prices in doubt: {asked:,}. The desk asks about them."] if asked else []),
        f"Questions waiting: {counts['questions']:,}."
        + (" `padelscout desk` asks the most useful first." if counts["questions"] else ""),
    ]
