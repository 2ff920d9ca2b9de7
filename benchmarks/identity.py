"""The identity models beside Splink, on one workspace's listings.

Run `python -m benchmarks.identity --help`. Both start from rows that are already in DuckDB and
end with a group for each listing. Neither pays for imports, nor the ladder for starting dbt.
"""

import argparse
import logging
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import splink.comparison_library as compare
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

from benchmarks.market import Market
from benchmarks.measure import Cost, machine, median, table
from warehouse.trial import trial
from warehouse.workspace import Workspace

_ROUNDS = 5
_LISTINGS = r"""
    select
        item_id as unique_id,
        lower(coalesce(brand, split_part(title, ' ', 1))) as brand,
        trim(regexp_replace(strip_accents(lower(title)), '\b(pala|de|padel|20\d\d)\b', '', 'g'))
            as name,
        nullif(regexp_extract(title, '20\d\d'), '') as year,
        barcodes[1] as barcode
    from raw.items
"""


def ladder(workspace: Workspace) -> int:
    """Loads the seeds, reads the titles and climbs the ladder."""
    with trial(workspace, ["resolutions"]) as connection:
        return int(connection.execute("select count(*) from resolutions").fetchall()[0][0])


def splink(workspace: Workspace) -> int:
    """Trains, predicts and clusters as Splink's quick start does, comparing within a brand."""
    with workspace.read() as connection:
        listings = connection.sql(_LISTINGS).to_arrow_table()
    settings = SettingsCreator(
        link_type="dedupe_only",
        comparisons=[
            compare.JaroWinklerAtThresholds("name", [0.95, 0.9]),
            compare.ExactMatch("year"),
            compare.ExactMatch("barcode"),
        ],
        blocking_rules_to_generate_predictions=[block_on("barcode"), block_on("brand")],
    )
    linker = Linker(DuckDBAPI().register(listings), settings)
    logging.getLogger("splink").setLevel(logging.ERROR)
    linker.training.estimate_probability_two_random_records_match([block_on("name")], recall=0.5)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6)
    for column in ("barcode", "name"):
        linker.training.estimate_parameters_using_expectation_maximisation(block_on(column))
    pairs = linker.inference.predict(threshold_match_probability=0.5)
    clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.95)
    return len(clusters.as_duckdbpyrelation())


def timed(work: Callable[[Workspace], int], workspace: Workspace) -> tuple[Cost, int]:
    start, cpu_start = time.perf_counter(), time.process_time()
    count = work(workspace)
    return Cost(time.perf_counter() - start, time.process_time() - cpu_start), count


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the identity models beside Splink.")
    parser.add_argument("workspace", type=Path, nargs="?", help="else a generated market's day")
    options = parser.parse_args()
    print(f"{machine()}\n", flush=True)
    with TemporaryDirectory() as scratch:
        if options.workspace:
            workspace = Workspace.find(options.workspace)
        else:
            workspace, _ = Market(640).prepare(Path(scratch), days=1)
        # The first round pays for imports and for compiling the models, and does not count.
        _, *rounds = [
            (timed(ladder, workspace), timed(splink, workspace)) for _ in range(_ROUNDS + 1)
        ]
    lines = []
    for name, runs in zip(("ours", "Splink"), zip(*rounds, strict=True), strict=True):
        costs, counts = zip(*runs, strict=True)
        cost = median(costs)
        lines.append((name, f"{cost.seconds:.2f}", f"{cost.cpu_seconds:.2f}", f"{counts[-1]:,}"))
    table(["Linker", f"Seconds, median of {_ROUNDS}", "CPU seconds", "Listings"], lines)


if __name__ == "__main__":
    main()
