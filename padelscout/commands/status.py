from typing import TYPE_CHECKING, Annotated, Literal

import typer

from padelscout.options import WorkspaceOption

if TYPE_CHECKING:
    from warehouse.feed_states import FeedState

_BARS = "▁▂▃▄▅▆▇█"


def status(
    output_format: Annotated[
        Literal["table", "json"], typer.Option("--format", help="For people, or for a monitor.")
    ] = "table",
    test_notification: Annotated[
        bool, typer.Option("--test-notification", help="Only try each address in notify.urls.")
    ] = False,
    folder: WorkspaceOption = None,
) -> None:
    """Show each feed's health, and what needs a person. Exits non-zero if anything does."""
    import json
    from dataclasses import asdict

    from desk._prices import count_price_questions
    from padelscout.terminal import say, show_rows
    from storefront._withdrawn_pages import describe, find_withdrawn
    from storefront.publish import PREVIOUS
    from storefront.release._next_step import next_step
    from warehouse.alarms import alarms
    from warehouse.daily_events import last_daily_event
    from warehouse.feed_states import TREND_DAYS, feed_states
    from warehouse.notifications import send_test
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    settings = workspace.settings()
    if test_notification:
        send_test(settings.notify, settings.site.name)
        say("Every address took the test message.")
        return
    with workspace.read() as connection:
        feeds = feed_states(workspace, connection)
        troubles = alarms(workspace, connection, feeds)
        job = last_daily_event(connection)
        doubted = count_price_questions(connection)
        leaving = find_withdrawn(connection, workspace.public)
        earlier = find_withdrawn(connection, workspace.public / PREVIOUS)
    still_public = {page.path for page in leaving}
    gone = [page for page in earlier if page.path not in still_public]

    if output_format == "json":
        facts = {
            "alarms": [asdict(alarm) for alarm in troubles],
            "feeds": [asdict(feed) for feed in feeds],
            "daily": asdict(job) if job else None,
            "prices_in_doubt": doubted,
            "pages_withdrawn": [asdict(page) for page in gone],
            "pages_to_withdraw": [asdict(page) for page in leaving],
        }
        print(json.dumps(facts, default=lambda moment: f"{moment.isoformat()}Z", indent=1))
    else:
        show_rows(
            ["feed", "last good run (UTC)", "items", f"last {TREND_DAYS} days", "state"],
            [
                [
                    feed.retailer,
                    f"{feed.last_good_at:%Y-%m-%d %H:%M}" if feed.last_good_at else "never",
                    feed.item_count,
                    _sparkline(feed.trend),
                    _feed_state(feed),
                ]
                for feed in feeds
            ],
        )
        say()
        if job:
            say(f"The daily job {job.event} at {job.at:%Y-%m-%d %H:%M} UTC.")
        if doubted:
            say(f"Prices in doubt: {doubted:,}. `padelscout desk` asks about them, under Prices.")
        for line in describe(gone, "The last publish withdrew"):
            say(line)
        for line in describe(leaving, "The next publish withdraws"):
            say(line)
        if not settings.backups.folder:
            say("It keeps no backups. Set a folder under [backups] in padelscout.toml.")
        say("\nNeeds you" if troubles else "\nNothing needs you.", style="bold")
        for alarm in troubles:
            say("- " + alarm.message.replace("\n", "\n  "), style="yellow")
        if waiting := next_step(workspace):
            say(waiting)
    if troubles:
        raise typer.Exit(1)


def _feed_state(feed: "FeedState") -> str:
    if feed.is_unconfirmed:
        return "unconfirmed"
    return "partly read" if feed.is_partly_read else "failed" if feed.trouble else "ok"


def _sparkline(counts: list[int | None]) -> str:
    """A dot is a day with no good run."""
    top = max((count or 0 for count in counts), default=0) or 1
    return "".join("·" if n is None else _BARS[round(n / top * (len(_BARS) - 1))] for n in counts)
