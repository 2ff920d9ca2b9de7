from typing import Annotated

import typer

from padelscout.options import WorkspaceOption


def notebook(
    port: Annotated[int, typer.Option(min=1, max=65535, help="On this machine only.")] = 8711,
    browser: Annotated[bool, typer.Option(help="Open the notebook in your browser.")] = True,
    folder: WorkspaceOption = None,
) -> None:
    """Open the notebook: charts of prices, and of the evidence down to each quote."""
    import os
    import shutil
    import sys

    from warehouse.dbt import PROJECT
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    # marimo keeps files beside a notebook, and the installed one may be read-only.
    workspace.cache.mkdir(exist_ok=True)
    copy = workspace.cache / "evidence_notebook.py"
    shutil.copyfile(PROJECT / "notebooks" / "evidence.py", copy)
    options = ["--port", str(port), "--token", "--no-sandbox"]
    if not (browser and sys.stdout.isatty()):
        options.append("--headless")
    os.execve(
        sys.executable,
        [sys.executable, "-P", "-m", "marimo", "run", str(copy), *options],
        os.environ
        | {"PADELSCOUT_WORKSPACE": str(workspace.root), "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"},
    )
