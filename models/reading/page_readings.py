"""What the reader finds in each distinct page that research has stored."""

from typing import Any

from ingest._reader import stored


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="renewed")
    reader = stored.load_reader(
        dbt.ref("reader_words"), dbt.ref("name_words"), dbt.ref("specification_values")
    )
    texts = dbt.ref("page_texts")
    return stored.renewed(session, str(dbt.this), texts, reader, stored.page_readings)
