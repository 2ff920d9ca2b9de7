"""Lay URLs that a person found beside a run, and name the step that lost each one."""

from dataclasses import dataclass
from typing import Any

from research.watch.digest import RUN_ITEMS, Change, Digest
from research.watch.keys import page_key, site_of
from warehouse.connections import Connection, rows

REPORTED = "reported"
NEVER_READ = "never read"

# Of several items for one page, report the one that passed the most rules.
_FURTHEST = f"""
with until_then as (
    {RUN_ITEMS}
    union all
    from watch.items where settled_run_id < $run
),

spellings as (
    select item_id, item_key as page_key from until_then where lane = 'publishers'
    union
    select item_id, unnest([final_key, canonical_key]) from research.watch_pages
    where run_id <= $run
)

select page_key, items.*, rules.step, rules.reason
from until_then as items
inner join spellings using (item_id)
left join seeds.watch_rules as rules using (rule)
where page_key in (select unnest($keys::varchar[]))
qualify row_number() over (
    partition by page_key
    order by
        page_key != item_key, rule is not null, rule in ('listed_twice', 'seen_before'),
        change != 'new_url', finding is null, item_id
) = 1
"""


@dataclass(frozen=True)
class Trace:
    url: str
    step: str
    reason: str


@dataclass(frozen=True)
class HandCheck:
    traces: list[Trace]
    # Reported by the run, and not on the person's list.
    extra: list[Change]


def hand_check(connection: Connection, digest: Digest, urls: list[str]) -> HandCheck:
    wanted = {page_key(url): url for url in urls}
    run_id = digest.run["run_id"]
    found = rows(connection, _FURTHEST, {"run": run_id, "keys": list(wanted)})
    items = {item["page_key"]: item for item in found}
    items |= {page_key(one.item["url"]): one.item for one in digest.changes if one.item["url"]}
    traces = [
        _trace(url, items[key]) if key in items else Trace(url, NEVER_READ, _unlisted(url, digest))
        for key, url in wanted.items()
    ]
    matched = {items[key]["item_id"] for key in wanted if key in items}
    return HandCheck(traces, [one for one in digest.changes if one.item["item_id"] not in matched])


def _trace(url: str, item: dict[str, Any]) -> Trace:
    rule = item["rule"]
    if rule is None:
        return Trace(url, REPORTED, f"In run {item['settled_run_id']}.")
    details = {
        "old": item["own_date"] and f"It is dated {item['own_date']}.",
        "does_not_matter": f"It said: {item['why']}",
        "unreadable": item["fetch_failure"],
        "waiting": item["fetch_failure"],
    }
    reason = " ".join(filter(None, [item["reason"], details.get(rule)]))
    return Trace(url, f"{item['step']} ({rule})", reason)


def _unlisted(url: str, digest: Digest) -> str:
    site = site_of(url)
    parts = [part for part in digest.parts if part["url"] and _is_same_site(site, part["url"])]
    if not parts:
        return f"No input watches {site}. Add one under [watch.inputs]."
    if failed := [part for part in parts if part["status"] == "failed"]:
        return f"It may be in {failed[0]['url']}, which did not load. {failed[0]['detail']}"
    if digest.run["parts_waiting"]:
        return "No part that was read lists it, and some sitemap files still wait."
    return f"No sitemap, feed or page that is watched on {site} lists it."


def _is_same_site(site: str, url: str) -> bool:
    one, other = f".{site}", f".{site_of(url)}"
    return one.endswith(other) or other.endswith(one)
