"""What an import changed, and what all imports come to."""

from collections import Counter
from typing import Any

from ingest._earnings.imports import Imported
from ingest.findings import quoted
from padelscout.terminal import say, show_rows, warn
from warehouse.builds import last_build
from warehouse.connections import Connection, rows
from warehouse.queries import select
from warehouse.wording import counted
from warehouse.workspace import Workspace

_EXAMPLES = 10
_TOTALS = """
select currency, status, count(*) as transactions, sum(commission) as commission,
    min(sold_at)::date as first_sale, max(sold_at)::date as last_sale
from earnings.transactions group by all order by all
"""
# For each gap: the transactions that have it, what to show of them, and what to say.
_GAPS = (
    (
        "status = 'unknown'",
        "status_word",
        "with a status that is not known, and so neither approved nor pending",
        'Write "pending", "approved" or "declined" there, and import the file again.',
    ),
    (
        "racket_id is null",
        "reference",
        "tied to no racket",
        "A click reference must hold the {racket} of a feed's link.",
    ),
    (
        "retailer is null",
        "advertiser",
        "tied to no shop",
        'Import the file again with --shop "ADVERTISER=FEED".',
    ),
)


def show_import(workspace: Workspace, imported: Imported) -> None:
    export = imported.export
    count = counted(len(export.transactions), "transaction")
    if not imported.is_new:
        say(f"Nothing changed. Import {imported.import_id} holds the same {count}.")
        return
    say(f"Import {imported.import_id} holds {count}.")
    if export.repeated_rows:
        say(f"Left out: {counted(export.repeated_rows, 'row')} that only repeated another.")
    if export.is_currency_assumed:
        say(
            f"Amounts with no clear currency were taken as {workspace.settings().currency}. "
            "If that is wrong, import the file again with --currency."
        )
    with workspace.read() as connection:
        if _is_built(connection):
            _show_changes(connection, imported.import_id)
    say()
    show_totals(workspace)


def show_totals(workspace: Workspace) -> None:
    with workspace.read() as connection:
        if not _is_built(connection):
            warn("Run `padelscout build`, and then `padelscout earnings` to see the totals.")
            return
        if trouble := last_build(connection).trouble:
            warn(trouble)
        header, totals = select(connection, _TOTALS)
        if not totals:
            say("No transactions are imported. `padelscout earnings import FILE` reads an export.")
            return
        show_rows(header, totals)
        for condition, column, what, mend in _GAPS:
            found = connection.execute(
                f"""select {column}, count(*) from earnings.transactions where {condition}
                group by all order by count(*) desc, {column}"""
            ).fetchall()
            if found:
                count = counted(sum(count for _, count in found), "transaction")
                named = ", ".join(quoted(text) if text else "(blank)" for text, _ in found[:5])
                say(f"{count} {what}: {named}{', …' if found[5:] else ''}. {mend}")


def _show_changes(connection: Connection, import_id: int) -> None:
    changes = rows(
        connection,
        # A change to a sale that was settled is the surprising kind, so those come first.
        """from earnings.import_changes where import_id = ?
        order by earlier_status = 'pending', transaction_id, part""",
        [import_id],
    )
    counts = Counter(row["change"] for row in changes)
    say(f"{counts['new']:,} new, {counts['changed']:,} changed, {counts['same']:,} as before.")
    for line in _examples(changes, "changed", "{id} was {earlier}, and is now {said}"):
        say(line)
    if counts["held_back"]:
        warn(
            f"{counted(counts['held_back'], 'transaction')} not changed, as this export seems "
            "older than one imported before. If it is the later one, import it again with --at "
            "and the time when it was made."
        )
        for line in _examples(changes, "held_back", "{id} stays {earlier}; this file has {said}"):
            warn(line)


def _examples(changes: list[dict[str, Any]], change: str, wording: str) -> list[str]:
    found = [row for row in changes if row["change"] == change]
    lines = [
        wording.format(
            id=f"  {row['transaction_id']}",
            said="{status} at {commission} {currency}".format_map(row),
            earlier="{earlier_status} at {earlier_commission} {earlier_currency}".format_map(row),
        )
        for row in found[:_EXAMPLES]
    ]
    return lines + (["  earnings.import_changes lists the rest."] if found[_EXAMPLES:] else [])


def _is_built(connection: Connection) -> bool:
    query = "from duckdb_views() where schema_name = 'earnings' and view_name = 'transactions'"
    return bool(connection.execute(query).fetchall())
