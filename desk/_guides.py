"""The operator's choice of an angle for a guide. Only `padelscout promote` tells buyers."""

from desk.answers import record_rows
from storefront._guides.naming import operators_titles
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError


def choose_guide(
    connection: Connection, guide_filter: str, currency: str
) -> tuple[int | None, str]:
    """Returns the answer's id and its summary. The id is None if it was chosen already."""
    known = _standing(connection, guide_filter)
    # One that was chosen before may come back after the queries have changed.
    if known is None:
        query = "select verdict, reason from topics.opportunities where filter = ?"
        offered = rows(connection, query, [guide_filter])
        if not offered:
            raise PadelScoutError("The brief no longer has that angle. Open the page again.")
        if offered[0]["verdict"] != "write":
            raise PadelScoutError(f"That angle makes no guide. {offered[0]['reason']}")
    if known:
        return None, "You have chosen that guide already"
    return _record(connection, guide_filter, currency, is_chosen=True)


def drop_guide(connection: Connection, guide_filter: str, currency: str) -> tuple[int | None, str]:
    known = _standing(connection, guide_filter)
    if known is None:
        raise PadelScoutError("No such guide was ever chosen. Open the page again.")
    if not known:
        return None, "You have dropped that guide already"
    return _record(connection, guide_filter, currency, is_chosen=False)


def _standing(connection: Connection, guide_filter: str) -> bool | None:
    """Whether it is chosen now. None if it never was."""
    query = "select is_chosen from guides.choices where filter = ?"
    found = connection.execute(query, [guide_filter]).fetchall()
    return bool(found[0][0]) if found else None


def _record(
    connection: Connection, guide_filter: str, currency: str, *, is_chosen: bool
) -> tuple[int, str]:
    title = operators_titles(connection, [guide_filter], currency)[guide_filter]
    summary = f"{'Chose' if is_chosen else 'Dropped'} the guide “{title}”"
    choice = {"filter": guide_filter, "is_chosen": is_chosen}
    return record_rows(connection, summary, "guide_choices", "guide_choice_id", [choice], "desk")
