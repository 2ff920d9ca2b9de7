"""One run of the watch, from the first fetch to the closed account."""

from datetime import datetime, timedelta

from research.fetcher import Fetcher
from research.llm.client import Model
from research.watch import record
from research.watch.fetching import Round
from research.watch.judge import Ruling, judge
from research.watch.record import Run
from warehouse import clock
from warehouse.builds import last_build
from warehouse.connections import Connection, append, rows
from warehouse.errors import PadelScoutError
from warehouse.settings.watch import CATALOGUE
from warehouse.workspace import Workspace

_UNRECORDED = "select {} from watch.{} anti join research.watch_items using (change, item_key)"

_OUTCOMES = """
select
    ? as run_id,
    item_id, finding, weight, own_date, age, is_new_to_us,
    if(judged.matters is false, 'does_not_matter', verdicts.rule) as rule,
    judged.matters,
    judged.why
from verdicts
left join (
    select unnest(?::bigint[]) as item_id, unnest(?::boolean[]) as matters,
        unnest(?::varchar[]) as why
) as judged using (item_id)
where verdicts.rule is distinct from 'waiting'
"""

# What was read is counted in the record, apart from the rules, so a rule that lost or doubled an
# item would break the table's check.
_ACCOUNT = """
select
    (
        select count(*) from research.watch_items
        where item_id not in (select item_id from research.watch_outcomes where run_id < $run)
    ) as items_read,
    count(*) filter (rule is null) as items_reported,
    count(rule) as items_set_aside,
    count(*) filter (rule = 'waiting') as items_waiting
from (
    select rule from research.watch_outcomes where run_id = $run
    union all
    select rule from verdicts where rule = 'waiting'
)
"""


def run_watch(workspace: Workspace, fetcher: Fetcher, *, at: datetime | None = None) -> int:
    """Returns the run's number. A part, a page or a model that fails is recorded, not raised."""
    settings = workspace.settings()
    if at and at > clock.now():
        raise PadelScoutError("--at is in the future, and no run could follow it until then.")
    with workspace.lock("watch"):
        with workspace.write() as connection:
            require_rules(connection)
            run = record.start_run(connection, settings, at or clock.now())
            _read_catalogue(connection, run, timedelta(hours=settings.daily.max_silent_hours))
        fetcher.keep_copies_in(workspace.cache / "web")
        fetching = Round(workspace, settings.watch, fetcher, run)
        fetching.read_parts()
        with workspace.write() as connection:
            record.add_items(connection, run, _UNRECORDED.format("*", "bursts"))
        fetching.read_pages()
        with workspace.read() as connection:
            verdicts = connection.sql("select * from watch.verdicts").to_arrow_table()
            connection.register("verdicts", verdicts)
            changes = rows(
                connection, "select * from verdicts where rule is null order by weight, item_id"
            )
        model = Model(workspace, f"watch/{run.run_id}", "watch", settings.models.of("watch"))
        ruling = judge(model, changes)
        with workspace.write() as connection:
            connection.register("verdicts", verdicts)
            _close(connection, fetching, ruling)
    return run.run_id


def require_rules(connection: Connection) -> None:
    if not rows(
        connection, "from duckdb_views() where (schema_name, view_name) = ('watch', 'verdicts')"
    ):
        raise PadelScoutError("The watch's rules have not been built. Run `padelscout build`.")


def _read_catalogue(connection: Connection, run: Run, max_age: timedelta) -> None:
    """A catalogue that is half built, or old, has not said that nothing changed."""
    build = last_build(connection)
    part = {"input": CATALOGUE, "part_key": CATALOGUE}
    trouble = None
    if build.state in ("started", "failed"):
        trouble = build.trouble
    elif build.at and run.at - build.at > max_age:
        trouble = f"It was last built on {build.at:%Y-%m-%d}. Run `padelscout daily` first."
    if trouble:
        failure = {"status": "failed", "cause": "unbuilt", "detail": trouble}
        record.record_parts(connection, run, part | failure)
        return
    record.add_items(connection, run, _UNRECORDED.format("* exclude (rule)", "catalogue_changes"))
    unseen = rows(
        connection,
        """
        select
            $input as input, $input || '/' || retailer as part_key, $input as index_key,
            'failed' as status, 'feed' as cause,
            retailer_name || ' has no fresh feed, so its changes are unknown.' as detail
        from catalogue.feed_health
        where is_configured and (is_unconfirmed or last_status = 'failed')
        """,
        {"input": CATALOGUE},
    )
    record.record_parts(connection, run, part | {"status": "read"})
    record.record_parts(connection, run, *unseen)


def _close(connection: Connection, fetching: Round, ruling: Ruling) -> None:
    run_id, judged = fetching.run.run_id, ruling.by_item.values()
    answers = [list(ruling.by_item), [one.matters for one in judged], [one.why for one in judged]]
    append(connection, "research.watch_outcomes", _OUTCOMES, [run_id, *answers])
    [account] = rows(connection, _ACCOUNT, {"run": run_id})
    end = {
        "run_id": run_id,
        "parts_waiting": len(fetching.waiting),
        "fetches": fetching.fetches,
        "unjudged_because": ruling.unjudged_because,
        "has_judge_failed": ruling.has_failed,
        "alarms": rows(connection, "select input, message from watch.alarms order by input"),
    }
    append(connection, "research.watch_ends", [account | end])
