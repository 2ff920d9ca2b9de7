"""Lets a plain `dbt build` work on a new or an older workspace, and refuse a lost record."""

import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.migrations import _open_record


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        if os.environ.get("PADELSCOUT_RECORD_IS_CHECKED"):
            return
        try:
            _open_record(Path(creds.path), is_thorough=True)
        except PadelScoutError as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_connection(self, conn: Connection) -> None:
        conn.execute("set global TimeZone = 'UTC'")
