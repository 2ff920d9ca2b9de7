"""Put a new site in place of the old one, and take it back.

public/site/ and public/storefront.duckdb are what is public. public/previous/ holds the pair
before them. Everything is made in public/.draft/, and only whole things are swapped.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

import duckdb

from storefront._addresses import Site, english_pages, read_addresses, record_addresses
from storefront._editorial import read_editorial, read_editorial_if_sound
from storefront._guides.naming import with_guide_addresses
from storefront._guides.publishing import copy_guides, taken_down_since
from storefront._withdrawn_pages import WithdrawnPage, describe, find_withdrawn
from storefront._written import read_written
from storefront.catalogue import Catalogue, read_catalogue
from storefront.database import DATABASE_FILE, _is_from_an_earlier_release, copy_public_schema
from storefront.release.documents import by_racket, read_promoted
from storefront.release.withdrawal import _on_site, withdraw_lapsed, withdrawn
from storefront.shares import _write_site, write_site_in_shares
from storefront.swap import recover, swap
from warehouse import clock, connections, dbt
from warehouse._appending import append
from warehouse._clock_check import require_sound_clock
from warehouse._currency import require_built_currency, require_recorded_currency
from warehouse.builds import require_passed_build
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.wording import counted
from warehouse.workspace import Workspace

SITE, PREVIOUS = "site", "previous"
OPERATORS_FILES = "static"
_PATIENCE_SECONDS = 900


@dataclass(frozen=True)
class Published:
    folder: Path
    racket_count: int
    as_of: datetime
    notes: list[str]
    _withdrawn: list[WithdrawnPage] = field(default_factory=list)

    @property
    def summary(self) -> str:
        rackets = counted(self.racket_count, "racket")
        return f"Published {rackets}, as of {self.as_of:%Y-%m-%d %H:%M} UTC, in {self.folder}"


def publish(workspace: Workspace) -> Published:
    """Refuses unless the last build passed, and has every run that the site has."""
    settings = workspace.settings()
    editorial = read_editorial(workspace.root, settings)
    require_sound_clock(workspace)
    with workspace.read() as connection:
        is_outdated = _is_from_an_earlier_release(connection)
    if is_outdated:
        # Pages whose tables are missing would say that there are no shops and no lists.
        dbt.build(workspace)
    with _draft(workspace) as draft:
        shown = _on_site(workspace.public)
        with workspace.write() as connection:
            require_recorded_currency(connection, settings.currency)
            require_passed_build(connection)
            require_built_currency(connection, settings.currency)
            _refuse_to_go_back(connection, workspace.public / DATABASE_FILE)
            standing = withdraw_lapsed(workspace, connection, at=clock.now(), shown=shown)
        with workspace.read() as connection:
            copy_public_schema(connection, draft / DATABASE_FILE, standing.releases)
            guide_notes = copy_guides(workspace, connection, draft / DATABASE_FILE)
            gone = find_withdrawn(connection, workspace.public)
            addresses = read_addresses(connection)
        catalogue, written = _write_site(workspace, draft / DATABASE_FILE, draft / SITE)
        _copy_files(workspace.root / OPERATORS_FILES, draft / SITE)
        editorial = with_guide_addresses(editorial, catalogue)
        remarks = editorial.remarks(catalogue) + editorial.finish(catalogue, settings, draft / SITE)
        remarks += editorial.relabelled(_first_language(workspace.public))
        Site(draft / SITE, written, catalogue).keep_answering(addresses, settings, editorial)
        # Before the swap: a kill may leave a redirect that nobody needs, but never a lost address.
        with workspace.write() as connection:
            _record_pages(connection)
            record_addresses(connection, written, catalogue, addresses)
        _go_public(draft, workspace.public)
        if (draft / SITE).exists():
            retired = draft / PREVIOUS
            retired.mkdir()
            for name in (SITE, DATABASE_FILE):
                if (draft / name).exists():
                    (draft / name).rename(retired / name)
            swap(retired, workspace.public / PREVIOUS)
    notes = [] if settings.site.url else ["The site has no sitemap until you set `url` in [site]."]
    notes = describe(gone, "Withdrew") + standing.notes + guide_notes + remarks + notes
    return replace(_published(workspace, catalogue, notes), _withdrawn=gone)


def roll_back(workspace: Workspace) -> Published:
    """Exchange the site with the one before it. Doing so again undoes it."""
    settings = workspace.settings()
    previous = workspace.public / PREVIOUS
    with _draft(workspace) as draft:
        if not all((previous / name).exists() for name in (SITE, DATABASE_FILE)):
            raise PadelScoutError(
                "There is no earlier site to go back to. One is kept from the second publish on."
            )
        # Going back may write pages again.
        with workspace.read() as connection:
            require_recorded_currency(connection, settings.currency)
            addresses = read_addresses(connection)
        editorial = read_editorial_if_sound(workspace.root, settings)
        notes = _withdraw_before_going_back(workspace)
        _keep_withdrawn_down(workspace, draft)
        earlier, later = _read(previous), _read(workspace.public)
        written = read_written(previous / DATABASE_FILE) or english_pages(earlier)
        # Pages that only the later site has were public too, so they must keep answering.
        site = Site(previous / SITE, written, earlier, _earlier_paths(earlier, later))
        site.keep_answering(addresses, settings, editorial)
        editorial.finish(later, settings, previous / SITE)
        with workspace.write() as connection:
            record_addresses(connection, written, earlier, addresses)
        _go_public(previous, workspace.public)
    return _published(workspace, earlier, notes)


@contextmanager
def _draft(workspace: Workspace) -> Iterator[Path]:
    """An empty folder beside the site. It holds the build's lock, so no table changes meanwhile."""
    draft = workspace.public / ".draft"
    with workspace.lock("build", patience=_PATIENCE_SECONDS):
        if draft.exists():
            shutil.rmtree(draft)
        draft.mkdir(parents=True)
        try:
            for name in (SITE, DATABASE_FILE, PREVIOUS):
                recover(workspace.public / name, bin_folder=draft)
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _refuse_to_go_back(connection: Connection, live: Path) -> None:
    """`build --at` is for looking back, and would take down pages that buyers have seen."""
    if not live.exists():
        return
    with connections.read(live) as published:
        [(live_as_of,)] = published.execute("select as_of from public.edition").fetchall()
    hidden = connection.execute(
        "select as_of from staging.stg_clock, raw.runs "
        "where status = 'landed' and looked_at > as_of and looked_at <= ? limit 1",
        [min(live_as_of, clock.now())],
    ).fetchall()
    if hidden:
        raise PadelScoutError(
            f"The last build was as of {hidden[0][0]:%Y-%m-%d %H:%M} UTC, and the site has newer "
            "prices. Nothing was published. Run `padelscout build` first."
        )


def _first_language(public: Path) -> str | None:
    """That of the live site. One from before there were languages was English."""
    if not (live := public / DATABASE_FILE).exists():
        return None
    return next((page.language for page in read_written(live) if not page.address), "en")


def _earlier_paths(earlier: Catalogue, later: Catalogue) -> dict[str, str]:
    """From each path that a racket has or had on the later site, to its path on the earlier."""
    paths = {
        later.rackets[racket_id].path: racket.path
        for racket_id, racket in earlier.rackets.items()
        if racket_id in later.rackets
    }
    return paths | {old: paths[new] for old, new in later.old_addresses.items() if new in paths}


def _withdraw_before_going_back(workspace: Workspace) -> list[str]:
    """Going back is the way out of a bad build, so it goes on where the gates cannot be asked."""
    shown = _on_site(workspace.public / PREVIOUS)
    if not shown:
        return []
    try:
        with workspace.write() as connection:
            require_passed_build(connection)
            _refuse_to_go_back(connection, workspace.public / DATABASE_FILE)
            return withdraw_lapsed(workspace, connection, at=clock.now(), shown=shown).notes
    except (PadelScoutError, duckdb.CatalogException, duckdb.BinderException):
        return [
            "Its research could not be checked again, so only what was withdrawn before is left "
            "out. `padelscout daily` checks it."
        ]


def _keep_withdrawn_down(workspace: Workspace, draft: Path) -> None:
    """Writes the earlier site anew, if it shows research or a guide that was taken down since."""
    previous = workspace.public / PREVIOUS
    with workspace.read() as connection:
        gone = withdrawn(connection)
    shown = _on_site(previous)
    # A damaged file cannot say what was cleared, and must not close the way back.
    with suppress(PadelScoutError):
        promoted = by_racket(read_promoted(workspace))
        gone |= {key for key, analysis in shown.items() if analysis.racket_id not in promoted}
    dropped = taken_down_since(workspace, previous / DATABASE_FILE)
    if dropped or gone & shown.keys():
        shutil.copyfile(previous / DATABASE_FILE, draft / DATABASE_FILE)
        with connections.write(draft / DATABASE_FILE) as connection:
            connection.execute("delete from public.analyses where release_id in ?", [list(gone)])
            if dropped:
                connection.execute("delete from public.guides where filter in ?", [dropped])
        write_site_in_shares(workspace, draft / DATABASE_FILE, draft / SITE)
        _copy_files(workspace.root / OPERATORS_FILES, draft / SITE)
        _go_public(draft, previous)


def _go_public(folder: Path, public: Path) -> None:
    for name in (SITE, DATABASE_FILE):
        swap(folder / name, public / name)


def _read(folder: Path) -> Catalogue:
    with connections.read(folder / DATABASE_FILE) as connection:
        return read_catalogue(connection)


def _copy_files(source: Path, site: Path) -> None:
    if source.is_dir():
        for file in source.rglob("*"):
            if file.is_file():
                copy = site / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)


def _record_pages(connection: Connection) -> None:
    append(
        connection,
        "raw.published_pages",
        """
        select ? as publication_id, path, kind, racket_id, founder_listing_id, ? as published_at
        from catalogue.page_addresses
        anti join raw.published_pages using (path, racket_id, founder_listing_id)
        where state = 'page'
        """,
        [connections.next_id(connection, "raw.published_pages", "publication_id"), clock.now()],
    )


def _published(workspace: Workspace, catalogue: Catalogue, notes: list[str]) -> Published:
    folder = workspace.public / SITE
    return Published(folder, len(catalogue.rackets), catalogue.edition.as_of, notes)
