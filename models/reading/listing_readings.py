"""What the reader finds in each distinct listing of a feed that is trusted for specifications."""

from typing import Any

from ingest._reader import stored


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="renewed")
    # Names learnt from the catalogue change often, and each change would have every text read anew.
    name_words = dbt.ref("name_words").filter("not is_learnt")
    reader = stored.load_reader(
        dbt.ref("reader_words"), name_words, dbt.ref("specification_values")
    )
    texts = dbt.ref("listing_texts").project("reading_id, title, attributes, description")
    return stored.renewed(session, str(dbt.this), texts.distinct(), reader, stored.listing_readings)
