"""The few lines that end the daily job."""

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

# Each offer against its own last believed price, so a new offer is not a move.
_PRICE_MOVES = """
with moved as (
    select
        listing_id,
        arg_max(price, valid_from) filter (valid_from < as_of::date and not is_price_suspect)
            as previous_price
    from catalogue.price_history, staging.stg_clock
    group by listing_id
    having bool_or(valid_from >= as_of::date)
)

select
    racket_title as racket,
    retailer, price, previous_price, is_price_suspect, in_stock
from moved
inner join catalogue.offers using (listing_id)
inner join catalogue.rackets using (racket_id)
where status = 'live' and price != previous_price
order by price / previous_price, racket, retailer
"""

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
    believed = [move for move in moves if not move["is_price_suspect"]]
    falls = [move for move in believed if move["price"] < move["previous_price"]]
    doubted = len(moves) - len(believed)
    asked = count_price_questions(connection)
    named = ", ".join(new[:_EXAMPLES]) + (", …" if len(new) > _EXAMPLES else "")
    return [
        f"Rackets: {counts['rackets']:,}. Live offers: {counts['offers']:,}.",
        f"New rackets today: {len(new):,}" + (f" ({named})." if new else "."),
        f"Price moves today: {len(falls):,} down, {len(believed) - len(falls):,} up"
        + (f", {doubted:,} held back until confirmed." if doubted else "."),
        *[
            f"  {fall['racket']} at {fall['retailer']}: {fall['previous_price']} to {fall['price']}"
            for fall in falls
            if fall["in_stock"] is not False
        ][:_EXAMPLES],
        *([f"Prices in doubt: {asked:,}. The desk asks about them."] if asked else []),
        f"Questions waiting: {counts['questions']:,}."
        + (" `padelscout desk` asks the most useful first." if counts["questions"] else ""),
    ]
