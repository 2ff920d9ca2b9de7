"""Add an export to the record, or take one back."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from ingest._earnings.reading import Export, Hints, Transaction, read_export
from ingest.findings import quoted
from ingest.values import fold
from warehouse import clock
from warehouse._rules import macro_sql
from warehouse.connections import Connection, append, next_id, rows
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

_IN_FORCE = macro_sql("is_import_in_force", "import_id")


@dataclass(frozen=True)
class Imported:
    import_id: int
    is_new: bool
    export: Export


def import_export(
    workspace: Workspace, file: Path, hints: Hints, shops: Sequence[str], at: datetime | None
) -> Imported:
    """`at` is when the network made the export. Each of `shops` is FEED or ADVERTISER=FEED."""
    settings = workspace.settings()
    if at and at > clock.now():
        raise PadelScoutError(f"{at:%Y-%m-%d} is in the future. --at is when the export was made.")
    export = read_export(file, hints, settings.currency)
    if not export.transactions:
        raise PadelScoutError(f"{file.name} holds no transactions, so nothing was imported.")
    content = sorted(map(repr, export.transactions))
    content_hash = hashlib.sha256(repr(content).encode()).hexdigest()
    with workspace.write() as connection:
        recorded = connection.execute("select retailer from operator.feed_settings").fetchall()
        feeds = {*settings.feeds, *(key for (key,) in recorded)}
        chosen = _chosen_shops(export.transactions, shops, feeds)
        same = rows(
            connection,
            f"from raw.earnings_imports where content_hash = ? and {_IN_FORCE} order by import_id",
            [content_hash],
        )
        if same and not shops and at in (None, same[-1]["exported_at"]):
            return Imported(same[-1]["import_id"], False, export)
        key = {"import_id": next_id(connection, "raw.earnings_imports", "import_id")}
        described = {
            "file_name": file.name,
            "content_hash": content_hash,
            "exported_at": at or (same[-1]["exported_at"] if same else None),
            "recorded_at": clock.now(),
        }
        append(connection, "raw.earnings_imports", [key | described])
        stated = [key | _row(each, chosen.get(_advertiser(each))) for each in export.transactions]
        append(connection, "raw.earnings_rows", stated)
        _refuse_double_counting(connection, key["import_id"], file)
    return Imported(key["import_id"], True, export)


def undo_import(workspace: Workspace, import_id: int) -> str:
    """Says what it did. The import's rows stay in the record."""
    with workspace.write() as connection:
        query = (
            f"select *, {_IN_FORCE} as is_in_force from raw.earnings_imports where import_id = ?"
        )
        if not (found := rows(connection, query, [import_id])):
            raise PadelScoutError(
                f"There is no import {import_id}. `padelscout earnings imports` lists them."
            )
        name = f"Import {import_id} ({found[0]['file_name']})"
        if not found[0]["is_in_force"]:
            return f"{name} was taken back already."
        # The same file may have been imported again, to name its date or its shop.
        same = rows(
            connection,
            f"select import_id from raw.earnings_imports where content_hash = ? and {_IN_FORCE} "
            "and import_id != ? order by import_id",
            [found[0]["content_hash"], import_id],
        )
        undo = {"import_id": import_id, "recorded_at": clock.now()}
        append(connection, "operator.earnings_undos", [undo])
    if same:
        others = ", ".join(str(row["import_id"]) for row in same)
        return f"{name} is taken back. The same transactions still count through import {others}."
    return f"{name} is taken back. To restore it, import the file again."


def list_imports(workspace: Workspace) -> tuple[list[str], list[tuple[Any, ...]]]:
    with workspace.read() as connection:
        result = connection.execute(
            f"""select
                import_id, date_trunc('second', recorded_at) as imported_at, file_name,
                string_agg(distinct network, ', ' order by network) as network,
                count(*) as transactions, min(sold_at)::date as first_sale,
                max(sold_at)::date as last_sale, not ({_IN_FORCE}) as is_undone
            from raw.earnings_imports join raw.earnings_rows using (import_id)
            group by import_id, recorded_at, file_name
            order by import_id"""
        )
        return [column[0] for column in result.description], result.fetchall()


def _row(transaction: Transaction, shop: str | None) -> dict[str, object]:
    # Outside a network each shop numbers its own sales, so two shops may both have a sale 1.
    source = transaction.network or fold(transaction.advertiser or shop or "") or "unnamed"
    return vars(transaction) | {"source": source, "chosen_retailer": shop}


def _advertiser(transaction: Transaction) -> tuple[str, str]:
    return fold(transaction.advertiser or ""), fold(transaction.advertiser_id or "")


def _chosen_shops(
    transactions: Sequence[Transaction], shops: Sequence[str], feeds: Collection[str]
) -> dict[tuple[str, str], str]:
    names = {_advertiser(each): each.advertiser or each.advertiser_id for each in transactions}
    listed = ", ".join(quoted(name) for name in list(names.values())[:20] if name) or "not named"
    chosen: dict[tuple[str, str], str] = {}
    for choice in shops:
        name, _, feed = (part.strip() for part in choice.rpartition("="))
        if feed not in feeds:
            known = ", ".join(sorted(feeds)) or "none yet"
            raise PadelScoutError(f"--shop names no feed: {quoted(feed)}. The feeds are {known}.")
        meant = [each for each in names if not fold(name) or fold(name) in each]
        if not meant or (not fold(name) and len(meant) > 1):
            raise PadelScoutError(
                f"The file's advertisers are {listed}. Name the one that you mean, as --shop "
                f'"ADVERTISER={feed}".'
            )
        chosen |= dict.fromkeys(meant, feed)
    return chosen


def _refuse_double_counting(connection: Connection, import_id: int, file: Path) -> None:
    """Exported with other columns, a sale may seem another network's, or be split into parts."""
    twins = rows(
        connection,
        f"""select earlier.*, earlier.source = added.source as is_split
        from (from raw.earnings_rows where {_IN_FORCE} and import_id < $id) as earlier
        join (from raw.earnings_rows where import_id = $id) as added using (transaction_id)
        where if(
            earlier.source = added.source,
            starts_with(earlier.part, 'part ') != starts_with(added.part, 'part ')
                and (earlier.commission < 0) = (added.commission < 0),
            earlier.sold_at::date = added.sold_at::date
                and (lower(earlier.advertiser) = lower(added.advertiser)
                    or (earlier.commission, earlier.reference) is not distinct from
                        (added.commission, added.reference))
        )
        order by all limit 1""",
        {"id": import_id},
    )
    if not twins:
        return
    [twin] = twins
    mend = "Export it with the same columns"
    if twin["network"] and not twin["is_split"]:
        mend += f", or add --network {twin['network']}"
    raise PadelScoutError(
        f"Transaction {quoted(twin['transaction_id'])} of {file.name} seems to be in import "
        f"{twin['import_id']} already, in another form, and would count twice. Nothing was "
        f"imported. {mend}, or first run `padelscout earnings undo {twin['import_id']}`."
    )
