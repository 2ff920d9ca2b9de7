"""A recorded price has no sign of its own, so a workspace with history keeps its currency."""

from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.feed_runs import RUNS
from warehouse.wording import counted

_NAMED = 5


def require_recorded_currency(connection: Connection, currency: str) -> None:
    if others := _in_other_currencies(connection, currency, RUNS):
        found, run_ids = others[0]
        named = ", ".join(map(str, run_ids[:_NAMED])) + (", …" if len(run_ids) > _NAMED else "")
        raise PadelScoutError(
            f'padelscout.toml has currency = "{currency}", but the record holds prices in {found}, '
            f'which would be shown as {currency}. Set currency = "{found}" again, and make a new '
            f"workspace for {currency} with `padelscout init DIR`. If those prices were a mistake, "
            f"`padelscout void` the {counted(len(run_ids), 'run')} that landed them ({named})."
        )


def require_built_currency(connection: Connection, currency: str) -> None:
    """A run that was voided since the last build is still in its tables."""
    if others := _in_other_currencies(connection, currency, "staging.stg_runs"):
        raise PadelScoutError(
            f"The last build holds prices in {others[0][0]}, and padelscout.toml has currency = "
            f'"{currency}". Run `padelscout build` first.'
        )


def _in_other_currencies(
    connection: Connection, currency: str, judged_runs: str
) -> list[tuple[str, list[int]]]:
    """A run of format 1 has no currency of its own, and takes the one that was then in force."""
    return connection.execute(
        f"""with landed as (
            select
                run_id,
                coalesce(
                    any_value(runs.currency),
                    arg_max(settings.currency, settings_id)
                        filter (settings.recorded_at <= runs.recorded_at),
                    arg_min(settings.currency, settings_id)
                ) as currency
            from raw.runs as runs
            left join operator.feed_settings as settings using (retailer)
            where run_id in (select sightings_run_id from {judged_runs} where is_good)
            group by run_id
        )
        select currency, list(run_id order by run_id) from landed
        where currency != ? group by currency order by max(run_id) desc""",
        [currency],
    ).fetchall()
