"""Hard feeds at one size and at ten times it: python -m benchmarks._worst_cases [WORD]...

Each goes through `ingest`, `build`, `publish`, `status` and the desk's pages. Only the cases whose
names hold every WORD are run. The larger may take 15 times the smaller's time and memory.
"""

import json
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import measure
from benchmarks._hard_feeds import CASES, Feed, tiny
from desk.app import NAVIGATION
from tests.serve_desk import serve_desk
from warehouse.workspace import Workspace

_TIMES, _MOST_TIMES = 10, 15
# Two runs of one feed differ by about this much, so a smaller net cost is no base for a ratio.
_NOISE_SECONDS = 2.0
_COMMANDS = ("ingest", "build", "publish", "status")


@dataclass(frozen=True)
class _Run:
    costs: dict[str, measure.Cost]
    model_seconds: dict[str, float]
    page_seconds: dict[str, float]

    @property
    def total(self) -> measure.Cost:
        return sum(self.costs.values(), measure.Cost())


def _run(feeds: list[Feed], parsed: Path) -> _Run:
    """`parsed` keeps dbt's parse of the project from one run to the next."""
    with TemporaryDirectory() as folder:
        workspace = Workspace.create(Path(folder))
        shutil.copytree(parsed, workspace.cache, dirs_exist_ok=True)
        with workspace.settings_file.open("w", encoding="utf-8") as settings:
            for number, feed in enumerate(feeds):
                (workspace.root / f"{number}.csv").write_text(feed.text, encoding="utf-8")
                settings.write(f'[feeds.shop{number}]\nlocation = "{number}.csv"\n')
                settings.write(f"may_create = {json.dumps(feed.may_create)}\n")
        spill = workspace.root / f"{workspace.database.name}.tmp"
        costs = {
            # `status` objects that the daily job has never run.
            name: measure.padelscout(
                name, "--workspace", folder, spill=spill, may_fail=name == "status"
            )
            for name in _COMMANDS
        }
        shutil.copytree(workspace.cache, parsed, dirs_exist_ok=True)
        results = json.loads((workspace.cache / "target" / "run_results.json").read_bytes())
        models = {
            node["unique_id"].split(".")[2]: node["execution_time"] for node in results["results"]
        }
        return _Run(costs, models, _page_seconds(workspace))


def _page_seconds(workspace: Workspace) -> dict[str, float]:
    """The navigation's pages, and those of the racket and the question with the most listings."""
    with workspace.read() as connection:
        largest = connection.execute(
            """select '/rackets/' || mode(racket_id) from catalogue.listings
            union all
            select '/queue/' || arg_max(question_id, len(listing_ids)) from identity.questions"""
        ).fetchall()
    paths = {path: path for _, path in NAVIGATION}
    paths |= {f"{path.rpartition('/')[0]}/…": path for (path,) in largest if path}
    seconds = {}
    with serve_desk(workspace) as desk:
        for name, path in paths.items():
            start = time.perf_counter()
            desk.get(path).raise_for_status()
            seconds[name] = time.perf_counter() - start
    return seconds


def _compare(name: str, size: int, floor: _Run, few: _Run, many: _Run) -> tuple[list[str], bool]:
    small, large, fixed = few.total, many.total, floor.total.cpu_seconds
    net = max(large.cpu_seconds - fixed, 0) / max(small.cpu_seconds - fixed, _NOISE_SECONDS)
    memory = large.peak_mb / small.peak_mb
    holds = max(net, memory) <= _MOST_TIMES and large.spill_mb <= _MOST_TIMES * small.spill_mb
    growth = {
        command: many.costs[command].cpu_seconds - few.costs[command].cpu_seconds
        for command in _COMMANDS
    }
    command = max(growth, key=growth.__getitem__)
    model = max(many.model_seconds, key=many.model_seconds.__getitem__)
    page = max(many.page_seconds, key=many.page_seconds.__getitem__)
    return [
        name,
        f"{size:,}",
        f"{small.cpu_seconds:.0f} to {large.cpu_seconds:.0f}",
        f"{large.cpu_seconds / small.cpu_seconds:.1f}×",
        f"{net:.1f}×",
        f"{small.peak_mb:,.0f} to {large.peak_mb:,.0f}",
        f"{memory:.1f}×",
        f"{small.spill_mb:,.0f} to {large.spill_mb:,.0f}",
        f"`{command}` +{growth[command]:.1f}",
        f"`{model}` {few.model_seconds[model]:.1f} to {many.model_seconds[model]:.1f}",
        f"{page} {many.page_seconds[page]:.1f}",
        "yes" if holds else "no",
    ], holds


def main() -> None:
    cases = {name: case for name, case in CASES.items() if all(w in name for w in sys.argv[1:])}
    if not cases:
        raise SystemExit("No case has those words. The cases:\n" + "\n".join(CASES))
    print(measure.machine(), end="\n\n", flush=True)
    compared = []
    with TemporaryDirectory() as parsed:
        # The first run pays for the parse.
        _, floor = (_run(tiny(), Path(parsed)) for _ in range(2))
        for name, case in cases.items():
            few, many = (_run(case.feeds(case.size * n), Path(parsed)) for n in (1, _TIMES))
            compared.append(_compare(name, case.size, floor, few, many))
            print(*compared[-1][0], sep=" | ", file=sys.stderr, flush=True)
    total = floor.total
    print(f"A tiny feed takes {total.cpu_seconds:.0f} CPU seconds and {total.peak_mb:,.0f} MB.\n")
    header = ["Feed", "Size", "CPU s", "Ratio", "Net ratio", "Peak MB", "Ratio", "Spill MB"]
    header += ["Grew most, CPU s", "Slowest model, s", "Slowest desk page, s", "Met"]
    measure.table(header, (row for row, _ in compared))
    if not all(holds for _, holds in compared):
        raise SystemExit(f"A feed took more than {_MOST_TIMES} times the time, memory or disk.")


if __name__ == "__main__":
    main()
