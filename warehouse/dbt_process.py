"""dbt's command line, ending with the process that started it.

That process holds the build lock. A dbt that outlived it would go on replacing tables under the
next build, or under a site that is being published.
"""

import gc
import os
import threading


def _end_with_parent() -> None:
    # Only the parent holds the other end of standard input, and it never writes.
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Most of dbt's objects live to its end, so searching them for cycles is time lost.
    gc.set_threshold(100_000)

    from dbt.cli.main import cli

    gc.freeze()
    cli(prog_name="dbt")
