"""A year of daily runs: `python -m benchmarks.year --help`."""

import argparse
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.market import SHOPS, Market
from benchmarks.measure import Cost, machine, median, megabytes, padelscout, table
from desk.app import NAVIGATION
from tests.serve_desk import serve_desk
from warehouse import dbt
from warehouse.workspace import Workspace

_REPEATS = 9


@dataclass(frozen=True)
class Trial:
    label: str
    workspace: Workspace
    backfill: Cost
    daily: Cost
    # The morning before's.
    build: Cost
    publish: Cost
    rackets: int
    warehouse_mb: float
    workspace_mb: float


def run_trial(folder: Path, name: str, items: int, days: int) -> Trial:
    """Yesterday is built and published first, and dbt has parsed, as on any real morning."""
    workspace, backfill = Market(items).copy_prepared(folder, folder / name, days)
    where = ("--workspace", workspace.root)
    dbt.run(workspace, ["parse"])
    # Rebuilds make the file alternate between two sizes, so the larger one counts.
    costs, sizes = [], []
    for command in ("build", "publish", "daily"):
        costs.append(padelscout(command, *where))
        sizes.append((workspace.database.stat().st_size / 1e6, megabytes(workspace.root)))
    with workspace.read() as connection:
        [(rackets,)] = connection.execute("select count(*) from catalogue.rackets").fetchall()
    label = f"{len(SHOPS)} × {items:,} items, day {days + 1}"
    build, publish, daily = costs
    largest = map(max, zip(*sizes, strict=True))
    return Trial(label, workspace, backfill, daily, build, publish, rackets, *largest)


def measure_in_turn(folder: Path, items: int, days: int, rounds: int) -> tuple[Cost, Trial, Trial]:
    """The floor, day 30 and the last day. A machine's speed drifts, so they take turns.

    The floor is dbt's own time, with its parse cache warm as it is for `daily`.
    """
    empty = ("--workspace", Workspace.create(folder / "empty").root)
    padelscout("build", *empty)
    floors, months, years = [], [], []
    for _ in range(rounds):
        months.append(run_trial(folder, "month", items, 29))
        floors.append(padelscout("build", *empty))
        years.append(run_trial(folder, "year", items, days))
        floors.append(padelscout("build", *empty))
    return median(floors), _median_trial(months), _median_trial(years)


def _median_trial(trials: list[Trial]) -> Trial:
    return replace(
        trials[-1],
        daily=median([each.daily for each in trials]),
        build=median([each.build for each in trials]),
        publish=median([each.publish for each in trials]),
    )


def desk_milliseconds(workspace: Workspace) -> dict[str, float]:
    """Each page of the navigation, a racket, a question, and the saving of its answer."""
    with workspace.read() as connection:
        founders = connection.execute(
            "select racket_id, founder_listing_id from catalogue.rackets order by 1 limit ?",
            [_REPEATS + 1],
        ).fetchall()
    (other, other_founder), *asked = founders
    times = defaultdict(list)
    with serve_desk(workspace) as desk:
        form = {"token": desk.token, "verdict": "different", "founder": other_founder}
        for racket_id, founder in asked:
            question = f"/queue/{racket_id}"
            requests = {path: desk.build_request("GET", path) for _, path in NAVIGATION} | {
                "a racket": desk.build_request("GET", f"/rackets/{racket_id}"),
                "a question": desk.build_request("GET", question, params={"racket": other}),
                "an answer": desk.build_request(
                    "POST", question, data=form | {"listing": founder}, headers={"Origin": desk.url}
                ),
            }
            for name, request in requests.items():
                start = time.perf_counter()
                reply = desk.send(request, follow_redirects=False)
                times[name].append(1000 * (time.perf_counter() - start))
                if reply.is_error:
                    raise SystemExit(f"The desk refused {name}:\n{reply.text}")
    return {name: statistics.median(each) for name, each in times.items()}


def report(floor: Cost, month: Trial, year: Trial, larger: Trial | None, times: int) -> None:
    trials = [month, year, *([larger] if larger else [])]
    costs = {"build, empty workspace": floor} | {
        f"{work}, {trial.label}": getattr(trial, work)
        for trial in trials
        for work in ("daily", "build", "publish", "backfill")
    }
    table(
        ["Work", "Seconds", "CPU seconds", "Peak MB"],
        [
            (work, f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.peak_mb:,.0f}")
            for work, cost in costs.items()
        ],
    )
    table(
        ["Market", "Rackets", "Warehouse MB", "Workspace MB"],
        [
            (t.label, f"{t.rackets:,}", f"{t.warehouse_mb:,.0f}", f"{t.workspace_mb:,.0f}")
            for t in trials
        ],
    )
    help_seconds = statistics.median(padelscout("--help").seconds for _ in range(5))
    desk = desk_milliseconds(year.workspace)
    table(["At the desk", "Milliseconds"], [(name, f"{ms:.0f}") for name, ms in desk.items()])
    slowest = max(desk, key=desk.__getitem__)
    targets = [
        _ratio("`daily` against the empty build", year.daily, floor, 2.5),
        _ratio("`daily` at the end against day 30", year.daily, month.daily, 1.5),
        _ratio("the backfill against `daily`", year.backfill, year.daily, 10),
        _ratio("`publish` against `build`", year.publish, year.build, 1),
        _figure(f"the slowest at the desk ({slowest})", desk[slowest], 200, "ms"),
        _figure("`padelscout --help`", 1000 * help_seconds, 300, "ms"),
        _figure("the workspace", year.workspace_mb, 300, "MB"),
    ]
    if larger:
        targets += [
            _ratio(f"`daily` at {times} times the items", larger.daily, year.daily, times),
            _figure("its memory", larger.daily.peak_mb, 4000, "MB"),
        ]
    table(["Measure", "Measured", "At most", "Met"], targets)


def _ratio(name: str, cost: Cost, base: Cost, limit: float) -> tuple[str, ...]:
    wall, cpu = cost.seconds / base.seconds, cost.cpu_seconds / base.cpu_seconds
    return name, f"{wall:.2f}× (CPU {cpu:.2f}×)", f"{limit}×", "yes" if wall <= limit else "no"


def _figure(name: str, value: float, limit: int, unit: str) -> tuple[str, ...]:
    return name, f"{value:,.0f} {unit}", f"{limit:,} {unit}", "yes" if value <= limit else "no"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the daily job on a generated market.")
    parser.add_argument("--items", type=int, default=2000, help="in each of the seven feeds")
    parser.add_argument("--days", type=int, default=365, help="of history")
    parser.add_argument("--times", type=int, default=10, help="the larger market; 1 skips it")
    parser.add_argument("--rounds", type=int, default=3, help="of the smaller market, for a median")
    parser.add_argument(
        "--keep", type=Path, help="a folder to work in; a later run reuses its backfills"
    )
    options = parser.parse_args()
    print(f"{machine()}\n", flush=True)
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        floor, month, year = measure_in_turn(folder, options.items, options.days, options.rounds)
        larger = None
        if options.times > 1:
            larger = run_trial(folder, "larger", options.items * options.times, options.days)
        report(floor, month, year, larger, options.times)


if __name__ == "__main__":
    main()
