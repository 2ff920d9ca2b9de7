"""Run `evidence gather`, and say what came of it."""

from collections import Counter

from padelscout.terminal import say, warn
from research._gathering import Gathered, gather
from research.fetcher import Fetcher
from warehouse.wording import counted
from warehouse.workspace import Workspace

_VERDICTS = """
    select verdict, count(*) from gates.claims
    where run_id in (
        select max(run_id) from research.runs
        where origin = 'gather' and racket_id in ? group by racket_id
    )
    group by verdict order by verdict
"""


def run_gather(workspace: Workspace, fetcher: Fetcher, limit: int | None = None) -> bool:
    """False if pages were asked for and none could be reached, which a schedule should notice."""
    gathered = gather(workspace, fetcher, limit=limit, on_progress=_show_progress)
    for host, reason in gathered.resting_hosts.items():
        warn(f"The rest of {host} waits for the next run. {reason}")
    if not gathered.racket_ids:
        say("There is nothing to read: every known page and feed has been read lately.")
        return True
    with workspace.read() as connection:
        found = connection.execute(_VERDICTS, [gathered.racket_ids]).fetchall()
    verdicts, fetched = Counter(dict(found)), gathered.fetched
    say(
        f"Took {counted(len(gathered.racket_ids), 'racket')}. "
        f"Fetched {counted(fetched.total(), 'page')}, of which {fetched['read']:,} could be read."
    )
    each = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items())
    say(f"Pages and feeds gave {counted(gathered.claim_count, 'claim')}{each and ': '}{each}.")
    if verdicts["waiting"]:
        say("Say whose pages the waiting claims are on, under Evidence at `padelscout desk`.")
    if gathered.rackets_left:
        say(f"Still to read: {counted(gathered.rackets_left, 'racket')}. Run it again to go on.")
    if gathered.claim_count:
        say("Buyers see none of it yet. Read it under Releases at `padelscout desk`.")
    if is_blind := 0 < gathered.unreached == fetched.total():
        warn("No page could be reached. Check this machine's connection; they are tried tomorrow.")
    return not is_blind


def _show_progress(gathered: Gathered) -> None:
    rackets, pages = len(gathered.racket_ids), gathered.fetched.total()
    say(f"{counted(rackets, 'racket')} and {counted(pages, 'page')} so far", style="dim")
