"""Each barcode that an item states, padded to 14 digits, or why it is no barcode."""

import re
from typing import Any

import polars as pl
from stdnum import ean


def model(dbt: Any, session: Any) -> pl.DataFrame:
    dbt.config(materialized="quick_table")
    stated = (
        dbt.ref("stg_items")
        .project("item_id, unnest(barcodes) as stated")
        .pl()
        .filter(pl.col("stated").is_not_null())
        .unique()
    )
    checked = {text: _checked(text) for text in stated["stated"].unique()}
    barcodes = pl.Series("barcode", [checked[text] for text in stated["stated"]], pl.String)
    return stated.with_columns(barcodes)


def _checked(stated: str) -> str | None:
    digits = re.sub(r"[\s-]", "", stated)
    # Eleven digits is a UPC whose leading zero a spreadsheet dropped.
    if not re.fullmatch(r"[0-9]{8}|[0-9]{11,14}", digits):
        return None
    padded = digits.zfill(14)
    return padded if ean.is_valid(padded) else None
