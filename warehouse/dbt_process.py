"""dbt's command line, as a child that starts early and then waits for its one command."""

import gc
import os
import sys

from warehouse.processes import _await_message, reduce_garbage_collection

if __name__ == "__main__":
    message = _await_message()
    reduce_garbage_collection()

    from dbt.cli.main import cli, dbtRunner

    gc.freeze()
    manifest = None
    if "--parse" in sys.argv:
        # If it does not parse, the command will parse again and say why.
        silent = ["--log-level", "none", "--log-level-file", "none"]
        manifest = dbtRunner().invoke(["parse", "--no-write-json", *silent]).result
        gc.freeze()
    command = message.result()
    os.environ.update(command["environment"])
    try:
        cli(command["arguments"], prog_name="dbt", obj={"manifest": manifest})
    finally:
        # Python would search all of dbt's objects for cycles on its way out.
        gc.freeze()
