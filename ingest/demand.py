"""Page views, as Search Console, Plausible and GA4 export them."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import is_zipfile

from ingest import limits
from ingest.bodies import Body, is_workbook, open_member, open_zip
from ingest.decoding import opening
from ingest.tables import read_rows
from warehouse import clock
from warehouse.connections import append, rows
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

_COLUMNS = {
    "page": """page, top pages, page path and screen class, page path, page path + query string
        and screen class, page path + query string, landing page, landing page + query string,
        page location, url, path, pathname, páginas principales, página,
        ruta de página y clase de pantalla, pages les plus populaires, die häufigsten seiten,
        pagine principali, name""",
    # Search Console counts no views; its clicks are the nearest thing.
    "views": """views, pageviews, page views, vistas, vues, aufrufe, visualizzazioni, clicks, clics,
        klicks, clic, visitors, sessions""",
}
_PAGES_MEMBER = re.compile(r"(imported_)?(pages|p.{1,2}ginas|seiten|pagine)(_\d+)*\.csv", re.I)
# Views are whole numbers, so a mark before three digits can only part thousands.
_COUNT = re.compile(r"(\d{1,12}|\d{1,3}(?:[.,'’\s]\d{3}){1,3})(?:[.,]00?)?")
_GA4_END_DATE = re.compile(r"^\W*#\s*(?:End date|Fecha de finalización): *(\d{8})\b", re.M)


@dataclass(frozen=True)
class Demand:
    dated_at: datetime
    page_count: int
    views: int
    is_new: bool
    is_latest: bool


def load_demand(workspace: Workspace, file: Path, *, at: datetime | None = None) -> Demand:
    """The same figures are not loaded twice, so an old export cannot pass for a fresh one."""
    with _pages_table(file) as table:
        views = _read_views(table, file.name)
        dated_at = at or _own_date(table) or clock.now()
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
    return Demand(dated_at, len(views), views.total(), is_new, is_latest)


def _read_views(table: Path, name: str) -> Counter[str]:
    views: Counter[str] = Counter()
    for number, row in read_rows(table, columns=_COLUMNS, required=list(_COLUMNS)):
        page, count = row["page"] or "", row["views"] or ""
        # A total, "(not set)" or a comment.
        if "/" not in page or page.startswith("#"):
            continue
        if not (whole := _COUNT.fullmatch(count)):
            raise PadelScoutError(
                f"Row {number} of {name} has {count!r} for its views. Write a whole number there."
            )
        views[page] += int(re.sub(r"\D", "", whole[1]))
    if not views:
        raise PadelScoutError(
            f"{name} names no page by its path or URL. Export the report of pages, not of titles."
        )
    return views


def _own_date(table: Path) -> datetime | None:
    body = Body.of(table)
    if not body.is_workbook and (stated := _GA4_END_DATE.search(opening(body))):
        with suppress(ValueError):
            return datetime.strptime(stated[1], "%Y%m%d")
    return None


@contextmanager
def _pages_table(file: Path) -> Iterator[Path]:
    """Search Console and Plausible hand over a zip of many reports."""
    if not is_zipfile(file):
        yield file
        return
    with file.open("rb") as stream, open_zip(stream) as archive, TemporaryDirectory() as folder:
        reports = [
            member
            for member in archive.infolist()
            if _PAGES_MEMBER.fullmatch(PurePosixPath(member.filename).name)
        ]
        if (
            is_workbook(archive)
            or len(reports) != 1
            or reports[0].file_size > limits.UNPACKED_BYTES
        ):
            yield file
            return
        table = Path(folder) / PurePosixPath(reports[0].filename).name
        with open_member(archive, reports[0]) as member:
            table.write_bytes(member.read(reports[0].file_size))
        yield table
