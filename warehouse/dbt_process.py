"""dbt's command line, as a child of the process that holds the build lock."""

import gc

from warehouse.processes import collect_seldom, end_with_parent

if __name__ == "__main__":
    end_with_parent()
    collect_seldom()

    from dbt.cli.main import cli

    gc.freeze()
    cli(prog_name="dbt")
