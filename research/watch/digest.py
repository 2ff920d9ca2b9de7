"""What a finished run found, could not see and set aside, read from the record alone."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.wording import counted

HEADINGS = {
    "announcement": "Announced, and in no shop yet",
    "racket_page": "New about a known racket",
    "brand_dropped": "Brands dropped",
    "new_racket": "New in the shops",
    "price_drop": "Price drops",
    "burst": "Many pages at once",
    "other_page": "Other pages that name a brand",
}

# An item is in every run from the one that found it to the one that settled it.
RUN_ITEMS = """
select * replace (if(settled_run_id = $run, rule, 'waiting') as rule)
from watch.items
where listed_run_id <= $run and coalesce(settled_run_id, $run) >= $run
"""

_RUNS = """
select *
from research.watch_runs inner join research.watch_ends using (run_id)
order by run_id desc
"""

_SET_ASIDE = f"""
select rule, reason, count(*) as count
from ({RUN_ITEMS}) left join seeds.watch_rules using (rule)
where rule is not null
group by all
order by count desc, rule
"""

_FAILED_PAGES = """
select regexp_extract(item_key, '^[^/?]*') as site, count(*) as count, min(detail) as detail
from research.watch_pages as pages inner join research.watch_items using (item_id)
where pages.run_id = ? and not is_read
group by site
order by site
"""

_UNREAD_WORDS = """
select url from watch.items
where settled_run_id = ? and rule = 'unreadable' and fetch_failure is null
order by url
"""

_MAX_NAMES = 4


@dataclass(frozen=True)
class Change:
    """One row of watch.items, with its measured facts in words."""

    item: dict[str, Any]

    @property
    def title(self) -> str:
        return str(self.item["title"] or self.item["url"])

    @property
    def announced(self) -> list[str]:
        return [one["name"] for one in self.item["rackets"] if one["is_announced"]]

    @property
    def subjects(self) -> list[dict[str, Any]]:
        return [one for one in self.item["rackets"] if one["racket_id"] and one["is_subject"]]

    @property
    def age(self) -> str:
        """New to the world is one fact, and new to us another."""
        item = self.item
        if item["change"] == "new_words":
            return "A listed page, with new words."
        to_us = "New to us." if item["is_new_to_us"] else "We knew this page."
        own_date = item["own_date"] and _day(item["own_date"])
        to_the_world = {
            "new": f"Published {own_date}.",
            "undated": "Undated, so it may be old.",
            "doubtful": f"Dated {own_date} like the rest of its burst, so it may be old.",
            "old": f"First published {own_date}.",
        }.get(item["age"], "It has changed.")
        return f"{to_us} {to_the_world}"

    @property
    def facts(self) -> str:
        if not self.item["age"]:
            return self.item["excerpt"] or ""
        subjects = [
            one["name"] + " (the page gives no season)" * one["is_year_assumed"]
            for one in self.subjects
        ]
        brands = [] if subjects or self.announced else self.item["brands"]
        sentences = [
            f"{lead} {_some(names)}."
            for lead, names in (("No shop lists", self.announced), ("A lead for", subjects))
            if names
        ]
        sentences += [f"Names {_some(brands)}."] if brands else []
        sentences += ["Only its feed's summary could be read."] * bool(self.item["fetch_failure"])
        return " ".join([*sentences, self.age])


@dataclass(frozen=True)
class Digest:
    # A row of watch_runs with its watch_ends.
    run: dict[str, Any]
    changes: list[Change]
    parts: list[dict[str, Any]]
    unseen: list[str]
    set_aside: list[dict[str, Any]]

    @property
    def sections(self) -> list[tuple[str, list[Change]]]:
        found = groupby(self.changes, key=lambda change: change.item["finding"])
        return [(HEADINGS[finding], list(changes)) for finding, changes in found]

    @property
    def headline(self) -> str:
        if self.changes:
            return counted(len(self.changes), "change")
        if not any(part["status"] == "read" for part in self.parts):
            return "nothing could be seen"
        if all(part["compared_at"] is None for part in self.parts):
            return "a first look, which is the baseline"
        return "nothing to report" + " in what could be seen" * bool(self.unseen)

    @property
    def failed_parts(self) -> list[dict[str, Any]]:
        """A shop's feed that is down is the daily job's failure, not the watch's."""
        return [one for one in self.parts if one["status"] == "failed" and one["cause"] != "feed"]

    @property
    def account(self) -> str:
        run, read = self.run, [part for part in self.parts if part["status"] == "read"]
        entries = sum(part["entry_count"] or 0 for part in read)
        return (
            f"{counted(run['items_read'], 'item')} read: {run['items_reported']:,} reported, "
            f"{run['items_set_aside']:,} set aside. {counted(entries, 'entry', 'entries')} in "
            f"{counted(len(read), 'part')} compared, in {run['fetches']:,} of "
            f"{run['max_fetches']:,} fetches."
        )


def finished_runs(connection: Connection) -> list[dict[str, Any]]:
    """The latest first."""
    return rows(connection, _RUNS)


def read_digest(connection: Connection, run_id: int | None = None) -> Digest:
    runs = finished_runs(connection)
    if not runs:
        raise PadelScoutError("The watch has not run yet. Run `padelscout watch`.")
    run = next((run for run in runs if run_id in (None, run["run_id"])), None)
    if run is None:
        raise PadelScoutError(
            f"The watch has no finished run {run_id}. Its latest is {runs[0]['run_id']}."
        )
    parts = rows(
        connection,
        "from watch.part_tries where run_id = ? order by input, part_key",
        [run["run_id"]],
    )
    return Digest(
        run,
        reported(connection, run["run_id"], run["run_id"]),
        parts,
        _unseen(connection, run, parts),
        rows(connection, _SET_ASIDE, {"run": run["run_id"]}),
    )


def reported(connection: Connection, first_run_id: int, last_run_id: int) -> list[Change]:
    query = """
        from watch.items where is_reported and settled_run_id between ? and ?
        order by settled_run_id desc, weight, matters nulls last, title, item_id
    """
    return [Change(item) for item in rows(connection, query, [first_run_id, last_run_id])]


def _unseen(connection: Connection, run: dict[str, Any], parts: list[dict[str, Any]]) -> list[str]:
    alarms = [f"Alarm for {alarm['input']}: {alarm['message']}" for alarm in run["alarms"]]
    lines = alarms + [
        f"{part['url'] or 'The catalogue'}: {part['detail']}"
        for part in parts
        if part["status"] == "failed" and f" {part['url']} has not loaded" not in "".join(alarms)
    ]
    lines += [
        f"{counted(site['count'], 'page')} of {site['site']}: {site['detail']}"
        for site in rows(connection, _FAILED_PAGES, [run["run_id"]])
    ]
    lines += [
        f"{item['url']}: PadelScout could not read its words."
        for item in rows(connection, _UNREAD_WORDS, [run["run_id"]])
    ]
    lines += [
        f"{part['url']}: its dates change so often that {part['redated_count']:,} were ignored."
        for part in parts
        if part["is_restless"]
    ]
    waiting = [
        counted(count, noun)
        for count, noun in ((run["parts_waiting"], "sitemap file"), (run["items_waiting"], "page"))
        if count
    ]
    if waiting:
        lines.insert(0, f"Waiting for another morning: {' and '.join(waiting)}.")
    return lines


def _some(names: list[str]) -> str:
    more = len(names) - _MAX_NAMES
    return ", ".join(names[:_MAX_NAMES]) + (f" and {more:,} more" if more > 0 else "")


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
