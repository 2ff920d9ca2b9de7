"""This code's daily job beside a release's: `python -m benchmarks._release --help`."""

import argparse
import compileall
import csv
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.market import SHOPS, Market
from benchmarks.measure import Cost, machine, median, padelscout, run, table
from tests.serve_desk import serve_desk
from warehouse import dbt
from warehouse.workspace import Workspace

_ONE_IN = 20
_PACKAGES = ("padelscout", "desk", "ingest", "research", "storefront", "warehouse")


@dataclass(frozen=True)
class Pair:
    """One record, in a workspace of each code."""

    code: Path
    theirs: Path
    ours: Path

    def dailies(self, change: Callable[[Path, int], None], rounds: int) -> tuple[Cost, Cost]:
        """A machine's speed drifts, so the two take turns. `change` brings a round's feeds."""
        theirs, ours = [], []
        for number in range(rounds):
            change(self.theirs, number)
            theirs.append(padelscout("daily", "--workspace", self.theirs, code=self.code))
            change(self.ours, number)
            ours.append(padelscout("daily", "--workspace", self.ours))
        return median(theirs), median(ours)


def _after_yesterday(code: Path, record: Path, folder: Path, languages: list[str]) -> Pair:
    """Each has built and published before, as on any real morning."""
    pair = Pair(code, folder / "theirs", folder / "ours")
    for root, source in ((pair.theirs, code), (pair.ours, None)):
        shutil.rmtree(root, ignore_errors=True)
        shutil.copytree(record, root)
        if not source and len(languages) > 1:
            settings = Workspace(root).settings_file
            listed = f"[site]\nlanguages = {languages}\n"
            settings.write_text(settings.read_text().replace("[site]\n", listed))
        for command in ("build", "publish"):
            padelscout(command, "--workspace", root, code=source)
    return pair


def _change_prices(root: Path, number: int) -> None:
    for feed in Workspace(root).settings().feeds.values():
        file = root / feed.location
        with file.open(encoding="utf-8", newline="") as lines:
            rows = list(csv.DictReader(lines))
        for row in rows[number % _ONE_IN :: _ONE_IN]:
            if row["price"]:
                row["price"] = f"{Decimal(row['price']) * Decimal('0.95'):.2f}"
        with file.open("w", encoding="utf-8", newline="") as lines:
            writer = csv.DictWriter(lines, rows[0])
            writer.writeheader()
            writer.writerows(rows)


def _shops(code: Path, shops: Path, folder: Path, rounds: int) -> tuple[Cost, Cost]:
    record = shutil.copytree(shops, folder / "shops", dirs_exist_ok=True)
    padelscout("init", record, code=code)
    padelscout("ingest", "--workspace", record, code=code)
    return _after_yesterday(code, record, folder, ["en"]).dailies(_change_prices, rounds)


def _year(code: Path, folder: Path, items: int, languages: list[str], rounds: int) -> list[Cost]:
    """Only a day's first `daily` has new prices, so each round starts from yesterday again."""
    record = folder / f"{items} items"
    if not (record / f"shop_{SHOPS[-1]}.csv").exists():
        Market(items, code).prepare(record, 365)
    costs = [
        _after_yesterday(code, record, folder, languages).dailies(lambda *_: None, 1)
        for _ in range(rounds)
    ]
    return [median(side) for side in zip(*costs, strict=True)]


def _one_model_build(folder: Path, rounds: int) -> Cost:
    (folder / "models").mkdir(parents=True, exist_ok=True)
    (folder / "models" / "one.sql").write_text("select 1 as one")
    flags = "flags: {send_anonymous_usage_stats: false}"
    (folder / "dbt_project.yml").write_text(f"name: one\nprofile: one\n{flags}")
    output = f"{{type: duckdb, path: '{folder / 'one.duckdb'}'}}"
    (folder / "profiles.yml").write_text(f"one: {{target: file, outputs: {{file: {output}}}}}")
    places = ["--project-dir", str(folder), "--profiles-dir", str(folder)]
    command = [str(Path(sys.executable).with_name("dbt")), "build", *places]
    # The first run parses.
    return median([run(command) for _ in range(rounds + 1)][1:])


def _apply_now(workspace: Workspace, rounds: int) -> float:
    """From the press of the button until the desk sends the operator back."""
    times = []
    with serve_desk(workspace) as desk:
        for _ in range(rounds):
            start = time.perf_counter()
            desk.post("/apply", data={"token": desk.token}, headers={"Origin": desk.url})
            while not (reply := desk.get("/apply", follow_redirects=False)).is_redirect:
                if "The build failed" in reply.text:
                    raise SystemExit(reply.text)
                time.sleep(0.25)
            times.append(time.perf_counter() - start)
    return sorted(times)[len(times) // 2]


def _unpack(release: str, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", release], cwd=dbt.PROJECT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    # Both start from bytecode, as an installed copy does, even under PYTHONDONTWRITEBYTECODE.
    for package in _PACKAGES:
        for checkout in (folder, dbt.PROJECT):
            compileall.compile_dir(checkout / package, quiet=1)
    return folder


def _report(work: str, theirs: Cost, ours: Cost) -> None:
    table(
        [work, "Seconds", "CPU seconds", "Peak MB", "Against the release"],
        [
            (name, *_figures(cost), f"{cost.seconds / theirs.seconds:.2f}×")
            for name, cost in (("the release", theirs), ("this code", ours))
        ],
    )


def _figures(cost: Cost) -> tuple[str, ...]:
    return f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.peak_mb:,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time `daily` beside a release's, in one run.")
    parser.add_argument("release", help="its commit")
    parser.add_argument(
        "--shops", type=Path, help="a folder with padelscout.toml and CSV feeds with a `price`"
    )
    parser.add_argument("--items", type=int, default=2000, help="in each of seven feeds; 0 skips")
    parser.add_argument("--times", type=int, default=10, help="the larger market; 1 skips it")
    parser.add_argument("--rounds", type=int, default=3, help="for a median; the larger has one")
    parser.add_argument("--keep", type=Path, help="a folder to work in, which keeps the backfills")
    options = parser.parse_args()
    print(f"{machine()}\n", flush=True)
    with TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        code = _unpack(options.release, folder / "release")
        if options.shops:
            _report("The shops", *_shops(code, options.shops, Path(scratch), options.rounds))
            floor = _one_model_build(Path(scratch) / "one", options.rounds)
            applied = _apply_now(Workspace(Path(scratch) / "ours"), options.rounds)
            rows = [("a one-model `dbt build`", floor.seconds), ('"Apply now"', applied)]
            table(["Work", "Seconds"], [(work, f"{seconds:.1f}") for work, seconds in rows])
        if options.items:
            costs = _year(code, folder, options.items, ["en", "es"], options.rounds)
            _report("Day 366, two languages against one", *costs)
        if options.items and options.times > 1:
            costs = _year(code, folder, options.items * options.times, ["en"], 1)
            _report(f"Day 366, {options.times} times the items", *costs)


if __name__ == "__main__":
    main()
