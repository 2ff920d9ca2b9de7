"""Read pages as they land, with the words and the catalogue of the last build."""

from ingest._reader import stored
from warehouse.connections import Connection, append

_UNREAD = "from reading.page_texts anti join reading.page_readings using (reading_id)"
_HAS_NEW_NAMES = """
    from (select unnest(names, recursive := true) from landed) as names
    anti join reading.name_parts as known
        on names.title = known.title and names.brands = [known.brand_hint]
    where names.is_certain limit 1
"""


def read_new_pages(connection: Connection) -> None:
    """Adds to three derived tables the rows that the next build would give them."""
    if not stored.is_built(connection):
        return
    unread = connection.sql(_UNREAD).to_arrow_table()
    if not unread.num_rows:
        return
    reader = stored.built_reader(connection)
    connection.register("landed", stored.page_readings(reader, connection.from_arrow(unread)))
    append(connection, "reading.page_readings", "from landed")
    # The title rules take a while to plan, even for no name at all.
    if connection.execute(_HAS_NEW_NAMES).fetchall():
        append(connection, "reading.name_parts", "from reading.new_name_parts")
    connection.unregister("landed")
    append(
        connection,
        "reading.page_rackets",
        "from reading.page_racket_fits where reading_id in ?",
        [unread["reading_id"].to_pylist()],
    )
