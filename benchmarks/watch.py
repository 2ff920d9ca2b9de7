"""The watch on a sitemap of 50,000 URLs, served from memory, with the default limits."""

import resource
import time
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import machine, table
from padelscout.demo.web import Web
from research.watch.digest import read_digest
from research.watch.morning import run_watch
from warehouse import clock, dbt
from warehouse.workspace import Workspace

SITE = "https://large.example"
PAGE = "<title>A test</title>" + "<p>We played with the Bullpadel Vertex 04 all month.</p>" * 100
# Each morning's folder, and the number of its first page.
MORNINGS = {
    "First read": ("old", 0),
    "Nothing changed": ("old", 0),
    "Five new pages": ("old", 5),
    "Every URL is new": ("new", 0),
    "The morning after": ("new", 0),
}


def main() -> None:
    results = []
    with TemporaryDirectory() as folder:
        workspace = Workspace.create(Path(folder))
        workspace.settings_file.write_text(
            f'[watch.inputs.large]\nformat = "sitemap"\nurl = "{SITE}/sitemap.xml"\n'
        )
        dbt.build(workspace)
        for days, (name, (path, first)) in enumerate(MORNINGS.items(), start=-len(MORNINGS)):
            urls = [f"{SITE}/{path}/{number}" for number in range(first, first + 50_000)]
            entries = "".join(f"<url><loc>{url}</loc></url>" for url in urls)
            web = Web(dict.fromkeys(urls, PAGE))
            web.pages[f"{SITE}/sitemap.xml"] = f"<urlset>{entries}</urlset>".encode()
            rows_before, began = _rows(workspace), time.process_time()
            run_watch(workspace, web.fetcher(), at=clock.now() + timedelta(days=days))
            with workspace.read() as connection:
                run = read_digest(connection).run
            seconds = time.process_time() - began
            counts = (run["fetches"], run["items_waiting"], _rows(workspace) - rows_before)
            results.append([name, *(f"{count:,}" for count in counts), f"{seconds:.1f}"])
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{machine()}. Peak memory: {peak_mb:.0f} MB.\n")
    table(["Morning", "Fetches", "Pages waiting", "Rows added", "CPU seconds"], results)


def _rows(workspace: Workspace) -> int:
    with workspace.read() as connection:
        [(count,)] = connection.execute(
            "select sum(estimated_size) from duckdb_tables() "
            "where schema_name = 'research' and table_name like 'watch_%'"
        ).fetchall()
    return int(count)


if __name__ == "__main__":
    main()
