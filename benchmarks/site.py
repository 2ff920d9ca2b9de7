"""Rendering the site, its weight, and the finder's speed: `python -m benchmarks.site --help`."""

import argparse
import gzip
import re
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import _finder
from benchmarks.market import Market
from benchmarks.measure import machine, padelscout, table
from warehouse.workspace import Workspace

_LOADED = re.compile(r'(?:href|src)="[./]*(assets/[^"?]+)')


def page_files(site: Path, page: Path) -> list[bytes]:
    """A page with the styles, scripts and icon that it loads, but not its photos."""
    html = page.read_bytes()
    return [html, *((site / path).read_bytes() for path in set(_LOADED.findall(html.decode())))]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time `publish` and the finder, and weigh pages.")
    parser.add_argument("--items", type=int, default=2300, help="in each of the seven feeds")
    parser.add_argument("--days", type=int, default=365, help="of history")
    parser.add_argument("--keep", type=Path, help="leave the workspace in this new folder")
    parser.add_argument("--finder", type=Path, help="only measure this workspace's finder")
    options = parser.parse_args()
    print(f"{machine()}\n", flush=True)
    if options.finder:
        print(_finder.report(Workspace(options.finder)))
        return
    with TemporaryDirectory() as scratch:
        workspace, _ = Market(options.items).prepare(options.keep or Path(scratch), options.days)
        where = ("--workspace", workspace.root)
        # Yesterday's job leaves dbt's parse cache warm, and a site to replace.
        padelscout("daily", *where)
        build, publish = padelscout("build", *where), padelscout("publish", *where)
        site = workspace.public / "site"
        pages = [page_files(site, page) for page in site.glob("rackets/*/index.html")]
        finder = _finder.report(workspace)
    table(
        ["Work", "Seconds", "CPU seconds", "Peak MB"],
        [
            (name, f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.peak_mb:,.0f}")
            for name, cost in (("`build`", build), (f"`publish`, {len(pages):,} rackets", publish))
        ],
    )
    sizes = [sum(map(len, files)) / 1000 for files in pages]
    heaviest = pages[sizes.index(max(sizes))]
    packed = sum(len(gzip.compress(body)) for body in heaviest) / 1000
    print(
        f"`publish` takes {publish.seconds / build.seconds:.2f} times as long as `build` "
        f"(CPU {publish.cpu_seconds / build.cpu_seconds:.2f}).\n"
        f"A racket's page, with its styles and scripts: median {statistics.median(sizes):.0f} kB, "
        f"at most {max(sizes):.0f} kB ({packed:.0f} kB gzipped).\n{finder}"
    )


if __name__ == "__main__":
    main()
