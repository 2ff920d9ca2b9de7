"""A generated market of any size: seven invented shops, with moving prices and churn.

The demo's market tells a story with each racket. This one needs only bulk, so DuckDB writes it.
"""

import json
import shutil
from dataclasses import asdict, dataclass
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.measure import Cost, padelscout
from warehouse import clock
from warehouse.workspace import Workspace

SHOPS = range(7)

_TRUSTED_SHOPS = 3
_ROWS_ON_DISK = 1_000_000
_FEED = (Path(__file__).parent / "market.sql").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Market:
    items: int
    # Another version's checkout, if that is to write the record.
    code: Path | None = None

    def write_day(self, shop: int, days_ago: int, path: Path) -> None:
        values = {"items": self.items, "shop": shop, "days_ago": days_ago, "year": clock.now().year}
        duckdb.execute(f"copy ({_FEED}) to $path (format csv)", values | {"path": str(path)})

    def prepare(self, folder: Path, days: int) -> tuple[Workspace, Cost]:
        """Backfills `days` up to yesterday, and leaves today's files for `daily`."""
        padelscout("init", folder, code=self.code)
        workspace = Workspace(folder.resolve())
        workspace.settings_file.write_text(
            '[site]\nurl = "https://padelscout.example/"\n'
            + "".join(
                f'[feeds.shop_{shop}]\nlocation = "shop_{shop}.csv"\n'
                f"may_create = {str(shop < _TRUSTED_SHOPS).lower()}\n"
                for shop in SHOPS
            )
        )
        past, batch = range(days, 0, -1), max(1, _ROWS_ON_DISK // self.items)
        cost = Cost()
        for shop in SHOPS:
            for start in range(0, days, batch):
                cost += self._backfill(workspace, shop, past[start : start + batch])
            self.write_day(shop, 0, folder / f"shop_{shop}.csv")
        return workspace, cost

    def copy_prepared(self, shelf: Path, folder: Path, days: int) -> tuple[Workspace, Cost]:
        """A backfill takes minutes, so today's is kept on the shelf with what it cost."""
        kept = shelf / f"{clock.now():%Y-%m-%d}, {self.items} items, {days} days"
        receipt = kept.with_suffix(".json")
        if not receipt.exists():
            shutil.rmtree(kept, ignore_errors=True)
            receipt.write_text(json.dumps(asdict(self.prepare(kept, days)[1])))
        shutil.rmtree(folder, ignore_errors=True)
        return Workspace(shutil.copytree(kept, folder)), Cost(**json.loads(receipt.read_text()))

    def _backfill(self, workspace: Workspace, shop: int, past: range) -> Cost:
        with TemporaryDirectory() as files:
            for days_ago in past:
                day = clock.now() - timedelta(days=days_ago)
                self.write_day(shop, days_ago, Path(files, f"{day:%Y-%m-%d}.csv"))
            return padelscout(
                "ingest",
                f"shop_{shop}",
                "--file",
                files,
                "--workspace",
                workspace.root,
                code=self.code,
            )
