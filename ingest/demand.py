"""Page views, as Search Console, Plausible and GA4 export them."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ingest._page_views.files import read_export
from warehouse import clock
from warehouse.connections import append, rows
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class Demand:
    dated_at: datetime
    page_count: int
    views: int
    is_new: bool
    is_latest: bool
    # What the file holds beyond the period that was loaded, in words.
    left_out: str | None = None


def load_demand(workspace: Workspace, file: Path, *, at: datetime | None = None) -> Demand:
    """The same figures are not loaded twice, so an old export cannot pass for a fresh one."""
    report = read_export(file)
    views, dated_at = report.views, at or report.ends_on or clock.now()
    if dated_at > clock.now():
        raise PadelScoutError(f"{dated_at:%Y-%m-%d} is in the future. Give the date with --at.")
    views_hash = hashlib.sha256(repr(sorted(views.items())).encode()).hexdigest()
    with workspace.write() as connection:
        files = rows(connection, "from raw.demand_files order by dated_at, file_id")
        same = [known["dated_at"] for known in files if known["views_hash"] == views_hash]
        is_new = not same or (at is not None and at not in same)
        if is_new:
            key = {"file_id": len(files) + 1}
            described = {"file_name": file.name, "views_hash": views_hash, "dated_at": dated_at}
            append(connection, "raw.demand_files", [key | described | {"recorded_at": clock.now()}])
            counted = [key | {"page": page, "views": count} for page, count in views.items()]
            append(connection, "raw.page_views", counted)
    dated_at = dated_at if is_new else same[-1]
    is_latest = not files or dated_at >= files[-1]["dated_at"]
    return Demand(dated_at, len(views), views.total(), is_new, is_latest, report.left_out)
